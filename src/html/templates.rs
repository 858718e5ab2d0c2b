//! Links in `<script type="text/template">` and its kin, which a browser reads as text until the app renders them.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem;

use super::scan::scan;
use super::{Anchor, Form, Html, Interest, Outline, Tag, starts_with};

/// Parts of a script's type that name a template language.
const TYPES: [&str; 12] = [
    "template",
    "tmpl",
    "tpl",
    "html",
    "handlebars",
    "mustache",
    "ractive",
    "underscore",
    "jsrender",
    "ejs",
    "nunjucks",
    "twig",
];

/// The content of a script, if it is a template.
pub(super) fn content_of(script: &Tag<'_>, bytes: &[u8]) -> Option<Range<usize>> {
    let kind = String::from_utf8_lossy(script.bytes_at(script.attribute("type")?)).to_ascii_lowercase();
    TYPES.iter().any(|known| kind.contains(known)).then_some(())?;
    let rest = &bytes[script.range.end..];
    let end = memmem::find_iter(rest, "</").find(|&at| starts_with(&rest[at..], "</script"));
    Some(script.range.end..script.range.end + end.unwrap_or(rest.len()))
}

impl Outline {
    pub(super) fn add_template(&mut self, bytes: &[u8], content: Range<usize>) {
        static LINKS: LazyLock<Interest> = LazyLock::new(|| Interest::new("a,area"));
        let (markup, known) = (without_code(&bytes[content.clone()]), self.anchors.len());
        scan(&markup, Form::Source, &LINKS, &mut |tag| self.add(tag, &markup, Form::Source));
        for range in self.anchors[known..].iter_mut().flat_map(|anchor| [&mut anchor.href, &mut anchor.tag]) {
            *range = content.start + range.start..content.start + range.end;
        }
    }
}

impl Html<'_> {
    /// The links in a live page's template scripts.
    pub fn anchors_in_templates(&self) -> Vec<Anchor> {
        let mut found = Outline::default();
        for content in &self.outline.templates {
            found.add_template(self.bytes(), content.clone());
        }
        found.anchors
    }
}

/// Blanks each `<% … %>`, whose quotes and `>` would end the attribute or the tag that it stands in.
fn without_code(markup: &[u8]) -> Vec<u8> {
    let (mut blanked, mut from) = (markup.to_vec(), 0);
    while let Some(start) = memmem::find(&markup[from..], b"<%").map(|at| from + at)
        && let Some(length) = memmem::find(&markup[start..], b"%>")
    {
        from = start + length + 2;
        blanked[start..from].fill(b'_');
    }
    blanked
}
