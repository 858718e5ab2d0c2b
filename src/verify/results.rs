//! What Verify found, as its JSON holds it. Fields may be added, but none may change its meaning.

use serde::Serialize;
use tsify::Tsify;

use super::SideBySide;
use crate::report::Verdict;

pub const VERSION: u32 = 1;

/// What is missing, in the order to mend it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum CureStep {
    Server,
    Assets,
    Router,
    Redirect,
    Links,
    Crawlers,
    Content,
}

impl CureStep {
    pub fn advice(self) -> &'static str {
        match self {
            Self::Server => {
                "Have the server answer each path, and leave its other addresses alone (step 1 of the guide)."
            }
            Self::Assets => "Make the page load from a deeper path (step 2 of the guide).",
            Self::Router => "Switch the router to real paths, and give it each route (step 3 of the guide).",
            Self::Redirect => "Load redirect.js before the router (step 3 of the guide).",
            Self::Links => "Update the links (step 4 of the guide).",
            Self::Crawlers => {
                "Let search engines in, and give each route its own canonical address (step 5 of the guide)."
            }
            Self::Content => {
                "Put back what the screen lost. If it was edited on purpose, record the old site again."
            }
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Check {
    pub name: &'static str,
    pub verdict: Verdict,
    pub evidence: String,
    /// For a failure, the step that is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<CureStep>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<&'static str>,
}

impl Check {
    pub(super) fn pass(evidence: impl Into<String>) -> Self {
        Self { verdict: Verdict::Pass, ..Self::unknown(evidence.into()) }
    }

    pub(super) fn unknown(evidence: impl ToString) -> Self {
        Self { name: "", verdict: Verdict::Unknown, evidence: evidence.to_string(), step: None, advice: None }
    }

    pub(super) fn fail(step: CureStep, evidence: impl Into<String>) -> Self {
        Self { verdict: Verdict::Fail, step: Some(step), advice: Some(step.advice()), ..Self::pass(evidence) }
    }

    pub(super) fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct RouteResult {
    pub old: String,
    pub path: String,
    /// The worst of the checks' verdicts.
    pub verdict: Verdict,
    pub checks: Vec<Check>,
    /// What changed, but is no fault.
    pub notes: Vec<String>,
    /// Where the old screen and the new one differ.
    pub sides: Vec<SideBySide>,
}

/// An address that is no route: an API call, a file, one of the server's pages, or a protected folder.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct AddressResult {
    pub address: String,
    pub check: Check,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct BaselineLabel {
    pub site: String,
    pub started: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Verification {
    pub version: u32,
    pub site: String,
    pub verdict: Verdict,
    pub summary: String,
    /// The steps that are missing, in the order to take them.
    pub missing: Vec<&'static str>,
    pub routes: Vec<RouteResult>,
    pub addresses: Vec<AddressResult>,
    pub notes: Vec<String>,
    #[tsify(type = "BaselineLabel | null")]
    pub baseline: Option<BaselineLabel>,
    /// Each old address still stays behind its `#`.
    pub is_unmoved: bool,
    /// A screen was seen in the user's session, so no file gets `sides`.
    #[serde(skip)]
    pub(super) is_private: bool,
    #[serde(skip)]
    pub remedies: Vec<crate::engine::reason::Remedy>,
}

impl Verification {
    /// As it may be saved or printed.
    pub fn shareable(mut self) -> Self {
        if self.is_private {
            self.routes.iter_mut().for_each(|route| route.sides.clear());
        }
        self
    }
}
