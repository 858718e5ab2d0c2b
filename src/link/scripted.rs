//! Routes that only a script goes to.

/// Whether text holds `#!` before a route, or the `'!/…'` that is assigned to `location.hash`.
/// Quick enough to ask of a whole page before looking at its handlers.
pub fn mentions_route(text: &[u8]) -> bool {
    memchr::memchr_iter(b'!', text).any(|at| is_route_mark(text, at))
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
            } else if text.contains("#!") && (mentions_route(text.as_bytes()) || is_continued) {
                return Some(text.to_owned());
            }
        }
    })
}
