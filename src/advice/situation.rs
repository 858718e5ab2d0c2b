//! Which kind of site a report shows.

use schemars::JsonSchema;
use serde::Serialize;
use tsify::Tsify;

use super::tally::{LinkTotals, route_in};
use crate::address::Kind;
use crate::report::{LeftoverKind, Page, Report, Verdict};

/// Where several hold, the first of them is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Situation {
    /// A site audit found screens that live after `#`.
    OutOfReach,
    /// Links show and hide the panels of one page.
    Panels,
    /// Links lead to screens after `#!`.
    HashBangRoutes,
    /// Links lead to screens after `#/`.
    HashRoutes,
    /// No link shows a route, but the page's own address is one.
    HiddenScreen,
    /// The same, where that route is the app's root.
    FirstScreen,
    /// Only click handlers lead to routes.
    ScriptedRoutes,
    /// Only templates that are not shown yet have links to routes.
    TemplateRoutes,
    /// Nothing above was found, but not everything could be checked.
    Unknown,
    /// Links stand in for buttons, hold a widget's state, or work without their mark.
    NoMigration,
    /// Old addresses remain in links, metadata or sitemaps.
    Leftovers,
    /// There was no link to check. A site audit, which renders the page, knows that there is none.
    NoLinks,
    Clean,
}

impl Situation {
    /// Something shows that the site has hash routes, but there are no links to count.
    pub(super) fn is_only_a_sign(self) -> bool {
        use Situation::*;
        matches!(self, HiddenScreen | FirstScreen | ScriptedRoutes | TemplateRoutes | Leftovers)
    }

    pub(super) fn of(report: &Report, totals: &LinkTotals) -> Self {
        let raises =
            |rule| report.pages.iter().flat_map(|page| &page.findings).any(|found| found.rule == rule);
        let has_leftovers = || {
            totals.escaped > 0
                || raises("hash-bang-metadata")
                || report.leftovers.iter().flatten().any(|found| {
                    matches!(
                        found.kind,
                        LeftoverKind::InSitemap | LeftoverKind::Answers | LeftoverKind::Differs
                    )
                })
        };
        if report.reach.is_some_and(|reach| reach.reachable < reach.screens) {
            Self::OutOfReach
        } else if totals.are_mostly_panels() {
            Self::Panels
        } else if totals.hash_bang_routes > 0 {
            Self::HashBangRoutes
        } else if totals.hash_routes > 0 {
            Self::HashRoutes
        } else if let Some(situation) = report.pages.iter().find_map(Self::by_own_address) {
            situation
        } else if raises("scripted-hash-bang") {
            Self::ScriptedRoutes
        } else if raises("template-routes") {
            Self::TemplateRoutes
        } else if report.verdict == Verdict::Unknown {
            Self::Unknown
        } else if totals.listed > totals.escaped {
            Self::NoMigration
        } else if has_leftovers() {
            Self::Leftovers
        } else if report.routes.is_none() && report.pages.iter().all(|page| page.counts.is_empty()) {
            Self::NoLinks
        } else {
            Self::Clean
        }
    }

    fn by_own_address(page: &Page) -> Option<Self> {
        match page.address_kind? {
            Kind::Route if route_in(&page.url)?.safe_path().is_empty() => Some(Self::FirstScreen),
            Kind::Route | Kind::Query | Kind::Template => Some(Self::HiddenScreen),
            _ => None,
        }
    }
}
