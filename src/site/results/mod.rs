//! An audit's records, put together. This file indexes them; each of the others derives one result.

mod broken;
pub mod compare;
mod export;
pub mod graph_layout;
mod leftovers;
mod merge;
mod omissions;
pub mod overview;
mod pages;
mod reach;
pub mod repeats;
pub mod routes;
mod screens;

use indexmap::{IndexMap, IndexSet};

use super::SiteAudit;
use super::saved::{AuditHeader, Records, Step, Visit};
use crate::address::has_route;
use crate::engine::scope::Site;
use pages::AuditedPage;
pub use screens::ScreenState;

type Map<'a, Value> = IndexMap<&'a str, Value, foldhash::fast::RandomState>;

pub struct Results<'a> {
    header: &'a AuditHeader,
    site: &'a Site,
    records: &'a Records,
    /// By the address that each landed on; the start page comes first.
    pages: Map<'a, AuditedPage<'a>>,
    /// In the order of their addresses, rendered or not.
    routes: IndexSet<&'a str, foldhash::fast::RandomState>,
    /// Of each address that rendering was tried on.
    screens: Map<'a, ScreenState>,
}

impl<'a> Results<'a> {
    pub(super) fn new(SiteAudit { header, site, records }: &'a SiteAudit) -> Self {
        let (pages, routes) = Default::default();
        let mut results = Self { header, site, records, pages, routes, screens: screens::states(records) };
        results.add_served_pages();
        results.find_routes();
        results.add_screens_to_pages();
        results
    }

    fn find_routes(&mut self) {
        let linked = self.visits().into_iter().flat_map(|(_, visit)| visit.leads_to());
        let listings = self.records.of(Step::Sitemap).filter_map(|(_, outcome)| outcome.listing());
        let listed = listings.flat_map(|listing| &listing.pages).map(String::as_str);
        let all = linked.chain(listed).chain(self.screens.keys().copied()).chain([self.site.start_address()]);
        self.routes = all.filter(|address| has_route(address)).collect();
        self.routes.sort_unstable();
    }

    /// Where a document's redirects end.
    fn landing(&self, document: &'a str) -> &'a str {
        if self.pages.contains_key(document) {
            return document;
        }
        self.records.visit(Step::Page, document).map_or(document, |visit| &visit.landed)
    }

    /// Each page as served, then each screen as rendered, with its address.
    fn visits(&self) -> Vec<(&'a str, &'a Visit)> {
        let mut visits: Vec<_> =
            self.pages.iter().filter_map(|(address, page)| Some((*address, page.served?))).collect();
        for (address, outcome) in self.records.of(Step::Screen) {
            visits.extend(outcome.visit().map(|visit| (self.landing(address), visit)));
        }
        visits
    }
}
