//! What the audit's tab shows at once. A page's findings and a route's two sides come on request.

use serde::Serialize;
use tsify::Tsify;

use super::drawing::Drawing;
use super::record::{Outcome, Step};
use super::repeats::Repeat;
use super::survey::Survey;
use crate::report::{LeftoverGroup, SiteRoute, Verdict};

#[derive(Debug, Serialize, Tsify)]
pub struct PageRow {
    pub address: String,
    pub title: String,
    pub verdict: Verdict,
    pub summary: String,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub verdict: Verdict,
    pub summary: String,
    #[tsify(type = "number | null")]
    pub score: Option<u32>,
    pub not_checked: Vec<String>,
    /// Why some screens could be drawn only in the user's session.
    #[tsify(type = "string | null")]
    pub needs_session: Option<String>,
    /// Whether going on, with higher limits, would check more.
    pub is_cut_short: bool,
    pub pages: Vec<PageRow>,
    pub repeats: Vec<Repeat>,
    pub routes: Vec<SiteRoute>,
    pub leftovers: Vec<LeftoverGroup>,
    pub drawing: Drawing,
}

impl Survey<'_> {
    pub fn overview(&self) -> Overview {
        let (verdict, summary) = self.conclusion();
        let rows = self.pages.iter().map(|(address, surveyed)| {
            let page = &surveyed.page;
            let summary = match (page.verdict, page.not_checked.last(), page.findings.len()) {
                (Verdict::Unknown, Some(reason), _) => reason.to_string(),
                (Verdict::Pass, _, notices @ 1..) => crate::wording::count(notices as u64, "notice"),
                _ => page.summary.clone(),
            };
            PageRow {
                address: address.to_string(),
                title: page.title.clone(),
                verdict: page.verdict,
                summary,
            }
        });
        Overview {
            verdict,
            summary,
            score: self.score(),
            not_checked: self.not_checked(),
            needs_session: self.records.of(Step::Screen).find_map(|(_, outcome)| match outcome {
                Outcome::NotIsolated(reason) => Some(reason.clone()),
                _ => None,
            }),
            is_cut_short: self.is_cut_short(),
            pages: rows.collect(),
            repeats: self.repeats(),
            routes: self.site_routes(),
            leftovers: LeftoverGroup::all(&self.leftovers()),
            drawing: self.drawing(),
        }
    }
}
