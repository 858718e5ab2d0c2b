//! Byte offsets as the lines and columns of an editor.

use super::Html;

/// Reads forward, so that rising offsets cost one pass even on a one-line page.
pub struct Positions<'a> {
    html: &'a Html<'a>,
    offset: usize,
    line: u32,
    column: u32,
}

impl<'a> Positions<'a> {
    pub fn new(html: &'a Html<'a>) -> Self {
        Self { html, offset: 0, line: 1, column: 1 }
    }

    /// Line and column from 1, in characters. `offset` must not be before the last one asked for.
    pub fn at(&mut self, offset: usize) -> (u32, u32) {
        let (bytes, from) = (self.html.bytes(), self.offset);
        for end in memchr::memchr2_iter(b'\n', b'\r', &bytes[from..offset]).map(|at| from + at) {
            if !bytes[end..].starts_with(b"\r\n") {
                (self.offset, self.line, self.column) = (end + 1, self.line + 1, 1);
            }
        }
        self.column += self.html.written(&(self.offset..offset)).chars().count() as u32;
        self.offset = offset;
        (self.line, self.column)
    }
}
