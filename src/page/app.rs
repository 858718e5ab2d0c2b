//! Reads what a page shows of the app behind it.

use crate::address::{Document, is_section_link};
use crate::html::Html;
use crate::limits::ADDRESS_BYTES;
use crate::report::App;
use crate::routers;

/// Enough to show what to look for in the app's source.
const MOST_LISTED: usize = 50;
/// In bytes. Share previews show a few hundred.
const LONGEST_TAG: usize = 4096;

impl App {
    pub(crate) fn of(documents: &[Document<'_>]) -> Option<Self> {
        let mut app = None::<Self>;
        for document in documents.iter().filter(|document| document.frame.is_none()) {
            app.get_or_insert_with(|| Self::named_by(document.html)).add(document.html);
        }
        app
    }

    fn named_by(html: &Html<'_>) -> Self {
        let tags = html
            .outline
            .share_tags
            .iter()
            .filter(|[name, content]| name.len() + content.len() <= LONGEST_TAG);
        let tags = tags
            .take(MOST_LISTED)
            .map(|[name, content]| (html.value(name).into(), html.value(content).into()));
        let title = Some(html.whole_title()).filter(|title| !title.is_empty());
        Self { title, share_tags: tags.collect(), ..Self::default() }
    }

    fn add(&mut self, html: &Html<'_>) {
        self.has_script |= html.outline.has_script;
        routers::add_signs(&mut self.signs, html);
        self.base = self.base.take().or_else(|| Some(html.value(html.outline.base.as_ref()?).into()));
        for anchor in &html.outline.anchors {
            if self.section_links.len() < MOST_LISTED
                && matches!(html.bytes()[anchor.href.start..], [b'#', ..])
                && let href = html.value(&anchor.href)
                && is_section_link(&href)
            {
                list(&mut self.section_links, &href);
            }
        }
        for address in html.outline.assets.iter().map(|address| html.value(address)) {
            if is_relative(address.trim()) {
                list(&mut self.relative_assets, address.trim());
            }
        }
    }
}

/// Whether an address takes its folder from the page's.
pub(crate) fn is_relative(address: &str) -> bool {
    let first = address.split(['/', '?', '#']).next().unwrap_or_default();
    !first.is_empty() && !first.contains([':', '{'])
}

fn list(listed: &mut Vec<String>, text: &str) {
    if listed.len() < MOST_LISTED && text.len() <= ADDRESS_BYTES && !listed.iter().any(|seen| seen == text) {
        listed.push(text.into());
    }
}
