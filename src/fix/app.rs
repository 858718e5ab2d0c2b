//! What a page shows of the app behind it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::limits::ADDRESS_BYTES;
use super::router::{self, Sign};
use crate::audit::Document;
use crate::html::Html;

/// Enough to show what to look for in the app's source.
const MOST_LISTED: usize = 50;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct App {
    /// Signs of a router in the markup.
    pub signs: Vec<Sign>,
    pub has_script: bool,
    /// The first `<base href>`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    /// The first scripts, styles and images whose address depends on the page's own.
    pub relative_assets: Vec<String>,
    /// The first hrefs like `#top`, which a `<base>` sends to another page.
    pub section_links: Vec<String>,
}

impl App {
    pub(crate) fn of(documents: &[Document<'_>]) -> Option<Self> {
        let mut app = None::<Self>;
        for document in documents.iter().filter(|document| document.frame.is_none()) {
            app.get_or_insert_default().add(document.html);
        }
        app
    }

    fn add(&mut self, html: &Html<'_>) {
        self.has_script |= html.outline.has_script;
        router::add_signs(&mut self.signs, html);
        self.base = self.base.take().or_else(|| Some(html.value(html.outline.base.as_ref()?).into()));
        for anchor in &html.outline.anchors {
            if let [b'#', rest @ ..] = &html.bytes()[anchor.href.clone()]
                && !matches!(rest, [b'!' | b'/' | b'&', ..])
            {
                list(&mut self.section_links, &html.value(&anchor.href));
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
pub(super) fn is_relative(address: &str) -> bool {
    let first = address.split(['/', '?', '#']).next().unwrap_or_default();
    !first.is_empty() && !first.contains([':', '{'])
}

fn list(listed: &mut Vec<String>, text: &str) {
    if listed.len() < MOST_LISTED && text.len() <= ADDRESS_BYTES && !listed.iter().any(|seen| seen == text) {
        listed.push(text.into());
    }
}
