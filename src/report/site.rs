//! What a site audit adds to a report.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Verdict;
use crate::link::Confidence;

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
    /// Of the links on the drawn screen.
    pub verdict: Verdict,
    /// Why it was not drawn, or not in full.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub title: String,
    /// Where the app went from this route, if it did not stay.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub landed: Option<String>,
    /// The addresses on the site that the screen links to, routes included.
    pub links: Vec<String>,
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
