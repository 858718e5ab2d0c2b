//! Input that was given as HTML and is something else.

use crate::address::TypedAddress;
use crate::html::Html;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NotHtml {
    #[error("This is empty, so there is nothing to check.")]
    Empty,
    /// Holds the first address, as it was typed.
    #[error("This is an address, not a page’s HTML.")]
    Address(String),
    #[error("This is plain text, not HTML: it has no tags.")]
    Text,
}

impl NotHtml {
    /// `None` for anything with a tag in it.
    pub fn of(html: &Html<'_>) -> Option<Self> {
        if html.has_tags() {
            return None;
        }
        let text = html.written(&(0..html.bytes().len()));
        let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
        let is_address = |line: &str| !line.contains(' ') && TypedAddress::parse(line).is_ok();
        Some(match lines().next() {
            None => Self::Empty,
            Some(first) if lines().all(is_address) => Self::Address(first.into()),
            Some(_) => Self::Text,
        })
    }
}
