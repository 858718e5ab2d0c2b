use std::collections::BTreeMap;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{App, Note, Verdict};
use crate::address::{Class, Confidence, Kind};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    /// A path alone, where a file was checked without its address.
    pub url: String,
    /// The file that the page was read from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub title: String,
    pub verdict: Verdict,
    pub summary: String,
    /// The root of the page's fragment-only routes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
    /// Where the page's own address has a route: what that is, judged like a link.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub address_kind: Option<Kind>,
    /// What the fix needs to know about the page's app.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub app: Option<App>,
    pub source: Source,
    /// What was left out or could not be read, as sentences.
    #[schemars(with = "Vec<String>")]
    #[tsify(type = "string[]")]
    pub not_checked: Vec<Note>,
    /// Every link, by class. A class with no links is left out.
    #[tsify(type = "Partial<Record<Class, number>>")]
    pub counts: BTreeMap<Class, u32>,
    pub findings: Vec<Finding>,
    /// The links that need attention, one entry a distinct link. Buttons that share an href differ by their text.
    pub links: Vec<Link>,
}

impl Page {
    /// A page that could not be checked at all.
    pub fn unknown(url: String, reason: String) -> Self {
        Self {
            url,
            summary: "The page could not be checked".into(),
            not_checked: vec![reason.into()],
            ..Self::default()
        }
    }

    /// All its notes as one text.
    pub fn notes(&self) -> String {
        self.not_checked.iter().map(Note::to_string).collect::<Vec<_>>().join(" ")
    }

    pub fn hash_bang_count(&self) -> u32 {
        self.counts.get(&Class::HashBang).copied().unwrap_or(0)
    }

    /// How people know this page: by its file, or else its address.
    pub fn name(&self) -> &str {
        self.file.as_deref().unwrap_or(&self.url)
    }
}

/// What was read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
pub struct Source {
    /// Absent where the served HTML was not read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub served: Option<ServedFrom>,
    /// Whether the live DOM was read.
    pub rendered: bool,
    pub description: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ServedFrom {
    /// The browser's cache, with no request.
    Cache,
    /// One GET with no cookies.
    Request,
    File,
    Pasted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Standard,
    Notice,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Lens {
    Crawlability,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    pub lens: Lens,
    /// Where links raise the finding, their class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
    pub title: String,
    pub advice: String,
    /// The sum, over the finding's hrefs, of the larger of each one's two counts.
    pub count: u32,
    pub served: u32,
    pub rendered: u32,
    /// The first five distinct hrefs, as written.
    pub samples: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
pub struct Link {
    /// As written in the served HTML, or else as the live page has it.
    pub href: String,
    /// The attribute's value, where character references make it differ from `href`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    pub text: String,
    pub class: Class,
    pub kind: Kind,
    /// The link resolved, fragment included.
    pub address: String,
    /// The address without its fragment: what a crawler sees.
    pub target: String,
    /// The real address; null where none may be offered.
    #[tsify(type = "string | null")]
    pub suggested: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confidence: Option<Confidence>,
    /// Why this is the real address, or why there is none.
    pub reason: String,
    pub served: u32,
    pub rendered: u32,
    /// The address of the frame that holds the link.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<String>,
    /// Each place in the served HTML.
    pub places: Vec<Place>,
    /// Where several listed links share this href: which of the live elements that have it are this
    /// link. They count from 0, in the order of the frame's document and then its shadow roots.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub indexes: Option<Vec<u32>>,
    /// Whether the real address is a guess only because another page's route would get it too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub clashes: bool,
}

impl Link {
    /// A link in both the served HTML and the live page is one link.
    pub fn count(&self) -> u32 {
        self.served.max(self.rendered)
    }

    /// What tells this link from others that have its href.
    pub fn button_text(&self) -> Option<&str> {
        matches!(self.kind, Kind::Placeholder | Kind::Button).then_some(&self.text)
    }

    pub fn seen_in(&self) -> &'static str {
        match (self.served, self.rendered) {
            (_, 0) => "served HTML",
            (0, _) => "live page",
            _ => "served HTML and live page",
        }
    }
}

/// Where an href's value starts. Both numbers count from 1; columns count characters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
pub struct Place {
    pub line: u32,
    pub column: u32,
    /// The value's range in `Html::bytes`.
    #[serde(skip)]
    pub bytes: Range<usize>,
}
