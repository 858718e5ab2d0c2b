//! How many of a site's screens a crawler gets to.

use foldhash::HashSet;

use super::{Results, ScreenState};
use crate::address::{document_of, has_route};
use crate::report::Reach;
use crate::site::saved::{Step, Visit};

impl<'a> Results<'a> {
    pub fn reach(&self) -> Reach {
        let is_a_screen =
            |audited: &&super::AuditedPage<'_>| audited.served.is_some() || audited.page.source.rendered;
        let reachable = self.pages.values().filter(is_a_screen).count() as u32;
        Reach { screens: reachable + self.hidden_screens().len() as u32, reachable }
    }

    /// One route for each screen that has no address without a fragment.
    pub(super) fn hidden_screens(&self) -> Vec<&'a str> {
        let opened = self.pages.values().filter_map(|audited| self.opened_by_itself(&audited.screens));
        let mut known: HashSet<_> = opened.map(screen_key).collect();
        let landings = self.routes.iter().filter_map(|&route| match self.state_of(route) {
            ScreenState::Dead => None,
            ScreenState::Seen => Some(&*self.records.visit(Step::Screen, route)?.landed),
            ScreenState::Unknown(_) => Some(route),
        });
        let is_new = |landed: &&'a str| {
            has_route(landed) && !self.only_adds_a_query(landed) && known.insert(screen_key(landed))
        };
        landings.filter(is_new).collect()
    }

    /// Whether the same route without its query shows the same screen.
    fn only_adds_a_query(&self, route: &str) -> bool {
        let screen = |address| self.records.visit(Step::Screen, address)?.screen.as_ref();
        let query = route.rfind('?').filter(|at| *at > document_of(route).len());
        query.is_some_and(|at| screen(route).is_some() && screen(route) == screen(&route[..at]))
    }

    /// Of one page's screens, the route that the page shows when it is opened with no fragment.
    fn opened_by_itself(&self, screens: &[&'a str]) -> Option<&'a str> {
        let visits = |is_route| {
            let addresses = screens.iter().filter(move |address| has_route(address) == is_route);
            addresses.filter_map(|address| self.records.visit(Step::Screen, address))
        };
        let home = visits(false).next()?;
        let is_alike = |visit: &&Visit| visit.screen.is_some() && visit.screen == home.screen;
        let shown = if has_route(&home.landed) { home } else { visits(true).find(is_alike)? };
        Some(&shown.landed)
    }
}

/// The same for a route under `/app`, `/app/` and `/app/index.html`.
fn screen_key(address: &str) -> (&str, &str) {
    let (document, route) = address.split_at(document_of(address).len());
    (document.trim_end_matches("index.html").trim_end_matches('/'), route)
}
