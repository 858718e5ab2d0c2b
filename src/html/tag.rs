use std::ops::Range;

use super::tokenizer::{Attribute, Namespace, StartTag};

/// A start tag. Its ranges index the whole document.
pub struct Tag<'a> {
    bytes: &'a [u8],
    /// Where the tokenizer's own offsets start in `bytes`.
    origin: usize,
    attributes: &'a [Attribute<'a>],
    name: &'a [u8],
    namespace: Namespace,
    /// From `<` to just past `>`.
    pub range: Range<usize>,
}

impl<'a> Tag<'a> {
    pub(super) fn new(bytes: &'a [u8], origin: usize, token: &'a StartTag<'_>, namespace: Namespace) -> Self {
        let range = shift(token.source_location().bytes(), origin);
        let mut words =
            bytes[range.start + 1..range.end].split(|b| b.is_ascii_whitespace() || matches!(b, b'/' | b'>'));
        Self {
            bytes,
            origin,
            attributes: token.attributes(),
            name: words.next().unwrap_or_default(),
            namespace,
            range,
        }
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    pub fn is_html(&self) -> bool {
        self.namespace == Namespace::Html
    }

    pub fn is_svg(&self) -> bool {
        self.namespace == Namespace::Svg
    }

    /// Each attribute's name as written, and the range of its value without quotes.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a [u8], Range<usize>)> {
        self.attributes.iter().filter_map(|attribute| {
            let name = shift(attribute.name_source_location()?.bytes(), self.origin);
            let value = attribute.value_source_location().map(|value| shift(value.bytes(), self.origin));
            Some((&self.bytes[name.clone()], value.unwrap_or(name.end..name.end)))
        })
    }

    pub fn attribute(&self, name: &str) -> Option<Range<usize>> {
        self.attributes()
            .find(|(found, _)| found.eq_ignore_ascii_case(name.as_bytes()))
            .map(|(_, value)| value)
    }

    pub(super) fn bytes_at(&self, range: Range<usize>) -> &'a [u8] {
        &self.bytes[range]
    }

    /// Whether an attribute holds this keyword, alone or in a space-separated list.
    pub fn has_word(&self, attribute: &str, word: &str) -> bool {
        self.attribute(attribute).is_some_and(|value| {
            self.bytes[value]
                .split(u8::is_ascii_whitespace)
                .any(|found| found.eq_ignore_ascii_case(word.as_bytes()))
        })
    }
}

fn shift(range: Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}
