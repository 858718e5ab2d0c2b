//! What a site audit adds to a report.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Verdict;
use crate::address::Confidence;

/// A screen that lives after `#`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
pub struct SiteRoute {
    pub address: String,
    /// The address without its fragment: what a crawler sees.
    pub target: String,
    /// The real address; null where none may be offered.
    #[tsify(type = "string | null")]
    pub suggested: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confidence: Option<Confidence>,
    /// Of the links on the rendered screen.
    pub verdict: Verdict,
    /// Why it was not rendered, or not in full.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The app shows its not-found screen here.
    #[serde(default, rename = "dead", skip_serializing_if = "std::ops::Not::not")]
    pub is_dead: bool,
    pub title: String,
    /// Where the app went from this route, if it did not stay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub landed: Option<String>,
    /// The addresses on the site that the screen links to, routes included.
    pub links: Vec<String>,
}

/// A link that leads to nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
pub struct BrokenLink {
    pub address: String,
    /// Absent for a dead route, where the app shows its not-found screen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
    /// The pages, screens and sitemaps that link to it.
    pub from: Vec<String>,
}

impl BrokenLink {
    pub fn problem(&self) -> String {
        self.status.map_or("Dead route: the app shows its not-found screen.".into(), |status| {
            format!("The server answers {status}.")
        })
    }
}

/// How much of a site a crawler gets to. An address that only forwards to a route is no screen of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
pub struct Reach {
    pub screens: u32,
    /// The screens that have an address with no fragment.
    pub reachable: u32,
}

/// One page's edges in the link graph. Each end is the address before `#`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
pub struct Outlinks {
    pub from: String,
    pub to: Vec<String>,
}

/// A remnant of the retired AJAX crawling scheme.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
pub struct Leftover {
    pub kind: LeftoverKind,
    pub address: String,
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum LeftoverKind {
    /// A `#!` or `_escaped_fragment_` address in a sitemap.
    InSitemap,
    /// An `_escaped_fragment_` address that answers with a snapshot.
    Answers,
    /// The same, where the snapshot differs much from what visitors see.
    Differs,
    /// One that answers as if the parameter were not there.
    Ignored,
    Unknown,
}

impl LeftoverKind {
    pub const ALL: [Self; 5] = [Self::Differs, Self::Answers, Self::InSitemap, Self::Unknown, Self::Ignored];

    /// A title, and advice.
    pub fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::InSitemap => ("Old addresses in sitemaps", "List the real paths in their place."),
            Self::Differs => (
                "Snapshots that differ much from what visitors see",
                "Showing crawlers other content than visitors risks being taken for cloaking. Redirect these to the real paths.",
            ),
            Self::Answers => (
                "_escaped_fragment_ addresses that still answer with a snapshot",
                "Google stopped asking for these in 2018. Redirect them to the real paths.",
            ),
            Self::Ignored => (
                "_escaped_fragment_ addresses that answer with the app’s usual HTML",
                "The server ignores the parameter. Redirect them only if they were once indexed.",
            ),
            Self::Unknown => {
                ("_escaped_fragment_ addresses that could not be checked", "They may still answer.")
            }
        }
    }
}

#[derive(Debug, Serialize, Tsify)]
pub struct LeftoverGroup {
    pub title: &'static str,
    pub advice: &'static str,
    pub leftovers: Vec<Leftover>,
}

impl LeftoverGroup {
    pub fn all(leftovers: &[Leftover]) -> Vec<Self> {
        let groups = LeftoverKind::ALL.into_iter().map(|kind| {
            let (title, advice) = kind.wording();
            Self {
                title,
                advice,
                leftovers: leftovers.iter().filter(|found| found.kind == kind).cloned().collect(),
            }
        });
        groups.filter(|group| !group.leftovers.is_empty()).collect()
    }
}
