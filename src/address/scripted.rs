//! Routes that only a script goes to.

use crate::html::starts_with;

/// How far before a route its handler's name is looked for.
const LONGEST_HANDLER: usize = 4096;

/// Whether a page may have a route in a handler: a quick look that spares most pages the slow one.
pub fn may_be_in(page: &[u8]) -> bool {
    let mut searched = 0;
    route_marks(page).any(|mark| {
        let from = mark.saturating_sub(LONGEST_HANDLER).max(std::mem::replace(&mut searched, mark));
        memchr::memchr_iter(b'=', &page[from..mark]).any(|sign| {
            let (before, value) = (page[..from + sign].trim_ascii_end(), &page[from + sign + 1..mark]);
            let name = before.rsplit(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
            let code = &value[value.iter().take_while(|byte| !byte.is_ascii_alphabetic()).count()..];
            (starts_with(name, "on") || starts_with(code, "javascript:")) && is_one_value(value)
        })
    })
}

/// Whether the attribute value that starts this text is still open at its end.
fn is_one_value(text: &[u8]) -> bool {
    match text.trim_ascii_start() {
        [quote @ (b'"' | b'\''), rest @ ..] => !rest.contains(quote),
        unquoted => !unquoted.iter().any(u8::is_ascii_whitespace),
    }
}

/// Each `#!` before a route, and each `'!/…'` that could be assigned to `location.hash`.
fn route_marks(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'!', text).filter(|&at| is_route_mark(text, at))
}

fn is_route_mark(text: &[u8], at: usize) -> bool {
    match (text[..at].last(), text.get(at + 1)) {
        (Some(b'#'), Some(next)) => next.is_ascii_alphanumeric() || b"/'\"&$".contains(next),
        // `;` ends the character reference of a quote.
        (Some(b'\'' | b'"' | b'`' | b';'), Some(b'/')) => true,
        _ => false,
    }
}

/// The quoted addresses with a `#!` route in an inline handler.
pub fn addresses(code: &str) -> impl Iterator<Item = String> {
    let mut strings = code.split(['\'', '"', '`']).skip(1).peekable();
    std::iter::from_fn(move || {
        loop {
            let text = strings.next()?;
            let is_continued = strings.peek().is_some_and(|next| next.trim_start().starts_with('+'));
            if text.starts_with("!/") && code.contains("hash") {
                return Some(format!("#{text}"));
            } else if text.contains("#!") && (route_marks(text.as_bytes()).next().is_some() || is_continued) {
                return Some(text.to_owned());
            }
        }
    })
}
