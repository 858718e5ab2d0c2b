//! What a visitor gets on a rendered page. A saved audit keeps it, so that a moved site can be compared with it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

const MOST_ITEMS: usize = 2_000;
const MOST_TEXT_BYTES: usize = 100_000;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Content {
    pub headings: Vec<String>,
    /// The visible text, a passage a line.
    pub lines: Vec<String>,
    pub links: Vec<ShownLink>,
    pub assets: Vec<Asset>,
    /// The type and the name of each form field that shows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<String>,
    /// How many rules each of the site's own style sheets has. The empty address is that of the `<style>` elements.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub style_rules: Vec<(String, u32)>,
    /// The start of each text in `lines` that nobody could read, as it is transparent or has no size.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub invisible: Vec<String>,
    /// Whether any `<img>` shows.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shows_images: bool,
    /// Whether a script stopped with an error that nothing caught.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_thrown: bool,
    /// As the page resolves it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub canonical: Option<String>,
    /// The content of its robots tags.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub robots: Option<String>,
    /// The script that the page tried to register. It is never run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub service_worker: Option<String>,
    /// The address that the document came from, which a router cannot change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loaded_from: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct ShownLink {
    pub text: String,
    /// The attribute's value.
    pub href: String,
    /// As the page resolves it.
    pub url: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub target: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Asset {
    pub kind: AssetKind,
    /// The attribute's value. Empty for what a style sheet or a script asked for.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub written: String,
    pub url: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_failed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum AssetKind {
    Script,
    Style,
    Image,
    Other,
}

impl Content {
    /// Takes its lines from the page's visible text, and keeps the start of what is too long.
    pub fn with_text(mut self, text: &str) -> Self {
        let text = &text[..text.floor_char_boundary(MOST_TEXT_BYTES)];
        let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        self.lines = lines.filter(|line| !line.is_empty()).collect();
        self.headings.truncate(MOST_ITEMS);
        self.links.truncate(MOST_ITEMS);
        self.assets.truncate(MOST_ITEMS);
        self.fields.truncate(MOST_ITEMS);
        self.style_rules.truncate(MOST_ITEMS);
        self
    }
}

/// Whether a line only says that something is on its way, as “Loading…” does.
pub fn is_waiting_line(line: &str) -> bool {
    let line = line.trim().to_lowercase();
    let is_bare = |word: &str| line.trim_end_matches(['.', '…', ' ']) == word;
    let trails_off = line.ends_with('…') || line.ends_with("...");
    let has = |word: &str| line.contains(word);
    ["loading", "please wait", "loading, please wait"].into_iter().any(is_bare)
        || trails_off
            && line.len() < 60
            && ["load", "wait", "fetching", "lad", "carg", "charg", "caric", "загруз", "加载", "読み込"]
                .into_iter()
                .any(has)
}
