//! The versioned result of every check.
//!
//! `docs/report.schema.json` is generated from these types. Fields may be added under one
//! version; none may be removed or change its meaning.

mod app;
mod note;
mod page;
mod site;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use app::App;
pub use note::Note;
pub use page::{Finding, Lens, Link, Page, Place, ServedFrom, Severity, Source};
pub use site::{BrokenLink, Leftover, LeftoverGroup, LeftoverKind, Outlinks, Reach, SiteRoute};

use crate::wording::count;

pub const VERSION: u32 = 1;

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Tsify,
)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    #[default]
    Unknown,
    Fail,
}

/// What unbang found on a page, in a folder or on a site.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub version: u32,
    /// The worst of the pages' verdicts.
    pub verdict: Verdict,
    pub summary: String,
    /// When the check or the audit began, in ISO 8601.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// In a site audit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reach: Option<Reach>,
    /// In a site audit, from 0 to 100: passing pages as a percentage. Unknown pages are left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    /// What a site audit as a whole left out, as sentences.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub not_checked: Option<Vec<String>>,
    pub pages: Vec<Page>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub routes: Option<Vec<SiteRoute>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leftovers: Option<Vec<Leftover>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub graph: Option<Vec<Outlinks>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub broken_links: Option<Vec<BrokenLink>>,
}

impl Report {
    pub fn new(pages: Vec<Page>) -> Self {
        let (verdict, summary) = conclude(&pages.iter().collect::<Vec<_>>());
        Self { version: VERSION, verdict, summary, pages, ..Self::default() }
    }
}

impl Page {
    /// Sets the verdict and the summary from the links.
    pub(crate) fn conclude(&mut self, is_incomplete: bool) {
        (self.verdict, self.summary) = match self.hash_bang_count() {
            0 if is_incomplete => {
                (Verdict::Unknown, "No hash-bang links found, but not everything could be checked".into())
            }
            0 => (Verdict::Pass, "No hash-bang links".into()),
            links => (Verdict::Fail, count(links, "hash-bang link")),
        };
    }
}

/// The verdict and the summary of a report with these pages.
pub(crate) fn conclude(pages: &[&Page]) -> (Verdict, String) {
    (pages.iter().map(|page| page.verdict).max().unwrap_or_default(), summarize(pages))
}

fn summarize(pages: &[&Page]) -> String {
    if let [page] = pages {
        return page.summary.clone();
    }
    let with = |verdict| pages.iter().filter(|page| page.verdict == verdict).count();
    let all = count(pages.len() as u64, "page");
    let links =
        count(pages.iter().map(|page| u64::from(page.hash_bang_count())).sum::<u64>(), "hash-bang link");
    match (with(Verdict::Fail), with(Verdict::Unknown)) {
        (0, 0) => format!("No hash-bang links in {all}"),
        (0, unknown) => {
            format!("No hash-bang links found, but {unknown} of {all} could not be fully checked")
        }
        (failed, 0) => format!("{links} in {failed} of {all}"),
        (failed, unknown) => format!("{links} in {failed} of {all}; {unknown} could not be fully checked"),
    }
}
