//! What a page shows of the app behind it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::routers::Sign;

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
    /// The served HTML's title, or else the live page's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The name and content of the first `og:`, `twitter:` and `description` tags, from the same HTML.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub share_tags: Vec<(String, String)>,
}
