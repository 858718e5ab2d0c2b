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
        let passed = &bytes[from..offset];
        let is_line_end = |at: &usize| !bytes[from + at..].starts_with(b"\r\n");
        if let Some(last) = memchr::memchr2_iter(b'\n', b'\r', passed).rev().find(is_line_end) {
            // Counting is much quicker than stopping at each one.
            let ends = memchr::memchr_iter(b'\n', passed).count()
                + memchr::memchr_iter(b'\r', passed).filter(is_line_end).count();
            (self.offset, self.line, self.column) = (from + last + 1, self.line + ends as u32, 1);
        }
        self.column += self.html.written(&(self.offset..offset)).chars().count() as u32;
        self.offset = offset;
        (self.line, self.column)
    }
}
