//! What the audit's tab shows at once. A page's findings and a route's two sides come on request.

use serde::Serialize;
use tsify::Tsify;

use super::Results;
use super::graph_layout::GraphLayout;
use super::repeats::Repeat;
use crate::advice::Advice;
use crate::engine::reason::Remedy;
use crate::report::{BrokenLink, LeftoverGroup, Reach, SiteRoute, Verdict};

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PageRow {
    pub address: String,
    pub title: String,
    pub verdict: Verdict,
    /// It passes, but links to routes that a crawler cannot reach.
    pub hides_routes: bool,
    pub summary: String,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub advice: Advice,
    #[tsify(type = "number | null")]
    pub score: Option<u32>,
    pub reach: Reach,
    pub broken_links: Vec<BrokenLink>,
    pub not_checked: Vec<String>,
    pub remedies: Vec<Remedy>,
    /// Whether going on, with higher limits, would check more.
    pub is_cut_short: bool,
    pub pages: Vec<PageRow>,
    pub repeats: Vec<Repeat>,
    pub routes: Vec<SiteRoute>,
    pub leftovers: Vec<LeftoverGroup>,
    pub graph: GraphLayout,
}

impl Results<'_> {
    pub fn overview(&self) -> Overview {
        let report = self.report_without_graph();
        let rows = self.pages.iter().map(|(address, audited)| {
            let page = &audited.page;
            let summary = match (page.verdict, &audited.doubt, page.findings.len()) {
                (Verdict::Unknown, Some(doubt), _) => doubt.to_string(),
                (Verdict::Pass, _, notices @ 1..) => crate::wording::count(notices as u64, "notice"),
                _ => page.summary.clone(),
            };
            PageRow {
                address: address.to_string(),
                title: page.title.clone(),
                verdict: page.verdict,
                hides_routes: page.counts.contains_key(&crate::address::Class::HashRoute),
                summary,
            }
        });
        Overview {
            advice: Advice::of(&report),
            score: self.score(),
            not_checked: report.not_checked.unwrap_or_default(),
            remedies: self.remedies(),
            reach: self.reach(),
            broken_links: report.broken_links.unwrap_or_default(),
            is_cut_short: self.is_cut_short(),
            pages: rows.collect(),
            repeats: self.repeats(),
            routes: report.routes.unwrap_or_default(),
            leftovers: LeftoverGroup::all(&report.leftovers.unwrap_or_default()),
            graph: self.graph_layout(),
        }
    }
}
