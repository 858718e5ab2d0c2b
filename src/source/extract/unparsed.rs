//! Blanks the comments in languages that no parser here reads.

use super::mask::cover;

/// Python, Ruby, Java, Go, PHP and the like. What is unclear counts as a comment, and so stays as it is.
pub fn code(text: &str) -> String {
    const BLOCKS: [(&str, &str); 3] = [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''")];
    let (mut blanked, bytes, mut at) = (text.to_owned(), text.as_bytes(), 0);
    while let Some(skipped) = bytes[at..].iter().position(|byte| b"\"'`/#".contains(byte)) {
        at += skipped;
        let rest = &text[at..];
        let follows_space = at == 0 || bytes[at - 1].is_ascii_whitespace() || b";{}".contains(&bytes[at - 1]);
        let block =
            BLOCKS.iter().find(|(open, _)| rest.starts_with(open) && (follows_space || *open != "/*"));
        let length = if let Some((open, close)) = block {
            let length =
                rest[open.len()..].find(close).map_or(rest.len(), |end| open.len() + end + close.len());
            // Three quotes start a docstring only at the start of a line.
            if *open == "/*"
                || text[..at].trim_end_matches([' ', '\t']).bytes().last().is_none_or(|b| b == b'\n')
            {
                cover(&mut blanked, at..at + length, ' ');
            }
            length
        } else if follows_space
            && (rest.starts_with("//") || rest.starts_with('#') && !rest.starts_with("#{"))
        {
            let length = rest.find('\n').unwrap_or(rest.len());
            cover(&mut blanked, at..at + length, ' ');
            length
        } else {
            quoted_length(rest).unwrap_or(1)
        };
        at += length;
    }
    blanked
}

/// A string that starts here and ends on the same line.
fn quoted_length(text: &str) -> Option<usize> {
    let quote = text.bytes().next().filter(|byte| b"\"'`".contains(byte))?;
    let mut is_escaped = false;
    let mut inside = text.bytes().skip(1).take(2_000).take_while(|byte| *byte != b'\n');
    let length = inside.position(|byte| {
        let is_end = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    Some(length? + 2)
}

pub fn config(text: &str) -> String {
    let (mut blanked, mut start) = (text.to_owned(), 0);
    for line in text.split_inclusive('\n') {
        let is_comment = |&at: &usize| at == 0 || line.as_bytes()[at - 1].is_ascii_whitespace();
        if let Some(at) = memchr::memchr_iter(b'#', line.as_bytes()).find(is_comment) {
            cover(&mut blanked, start + at..start + line.trim_end_matches('\n').len(), ' ');
        }
        start += line.len();
    }
    blanked
}

/// XML, plain text, and what lies between HTML tags.
pub fn text(text: &str) -> String {
    without(text.to_owned(), "<!--", "-->")
}

pub fn without(mut text: String, open: &str, close: &str) -> String {
    let mut from = 0;
    while let Some(start) = text[from..].find(open).map(|at| from + at) {
        from = text[start..].find(close).map_or(text.len(), |end| start + end + close.len());
        cover(&mut text, start..from, ' ');
    }
    text
}
