//! A quick look at a file's text, which tells whether it is worth parsing for addresses.

use super::{BareRoutes, ROUTE_WORDS, escaped, is_mark};
use crate::source::text::{before, start_of, words};
use crate::wording::is_among;

fn hashes(text: &str) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'#', text.as_bytes())
}

/// `host` is the site's.
pub fn may_be_in(text: &str, host: &str) -> bool {
    escaped::found_in(text, host).next().is_some()
        || hashes(text).any(|at| {
            let (lead, rest) = (&text[..at], &text[at + 1..]);
            let is_in_a_regex = rest.starts_with("\\/");
            let follows_a_page = lead.ends_with('/') && rest.starts_with(['"', '\'', '$', '{', '<']);
            is_mark(text, at) && at > 0
                || is_in_a_regex
                || follows_a_page
                || joins_a_route(rest)
                || is_for_the_location(lead)
        })
}

/// As in `"#" + item.path`.
fn joins_a_route(rest: &str) -> bool {
    let is_joined = ["\" +", "' +", "\"+", "'+", "${", "{"].iter().any(|joint| rest.starts_with(joint));
    is_joined && words(start_of(rest, 60)).iter().any(|word| is_among(ROUTE_WORDS, word))
}

/// As in `location.assign("#cart")`.
fn is_for_the_location(lead: &str) -> bool {
    let starts_a_string = lead.strip_suffix('/').unwrap_or(lead).ends_with(['"', '\'', '`']);
    starts_a_string && ["ocation", "State("].iter().any(|sign| before(lead, lead.len(), 80).contains(sign))
}

/// Whether a link may have a fragment like `#list`.
pub fn may_have_bare_route(text: &str) -> bool {
    hashes(text).filter(|at| text[at + 1..].starts_with(char::is_alphabetic)).any(|at| {
        let lead = before(text, at, 24);
        lead.ends_with('/')
            || ["href", "ink", "ocation", "open(", "](", "html"].iter().any(|sign| lead.contains(sign))
    })
}

impl BareRoutes {
    /// Whether one follows the `#` at `mark`.
    pub(super) fn is_at(&self, text: &str, mark: usize) -> bool {
        let mut segments =
            start_of(&text[mark + 1..], 100).split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
        segments.next().is_some_and(|first| self.starts.contains(first))
    }
}
