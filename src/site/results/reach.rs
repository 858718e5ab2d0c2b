//! How many of a site's screens a crawler gets to.

use foldhash::HashSet;

use super::{Results, ScreenState};
use crate::address::{document_of, has_route};
use crate::report::Reach;
use crate::site::saved::{Step, Visit};

impl Results<'_> {
    pub fn reach(&self) -> Reach {
        let pages =
            self.pages.iter().filter(|(_, audited)| audited.served.is_some() || audited.doubt.is_none());
        let (mut reachable, mut shown_by_a_page) = (0, HashSet::default());
        for (_, audited) in pages {
            reachable += 1;
            let own = audited.screens.iter().filter(|address| !has_route(address));
            let Some(home) = own.filter_map(|address| self.records.visit(Step::Screen, address)).next()
            else {
                continue;
            };
            // The route that the page opens by itself is that page, and no second screen.
            let is_home = |visit: &&Visit| visit.screen.is_some() && visit.screen == home.screen;
            let mut alike = audited.screens.iter().filter(|address| has_route(address));
            let alike = alike.find_map(|address| self.records.visit(Step::Screen, address).filter(is_home));
            let forwarded = Some(home).filter(|home| has_route(&home.landed));
            shown_by_a_page.extend(forwarded.or(alike).map(|visit| self.screen_key(&visit.landed)));
        }
        let alive = self.routes.iter().filter(|route| self.state_of(route) != ScreenState::Dead);
        let landed = alive.map(|&route| match self.records.visit(Step::Screen, route) {
            Some(visit) if self.state_of(route) == ScreenState::Seen => &*visit.landed,
            _ => route,
        });
        let hidden: HashSet<_> = landed.filter(|at| has_route(at)).map(|at| self.screen_key(at)).collect();
        Reach { screens: reachable + hidden.difference(&shown_by_a_page).count() as u32, reachable }
    }

    /// The same for a route under `/app`, `/app/` and `/app/index.html`.
    fn screen_key<'a>(&self, address: &'a str) -> (&'a str, &'a str) {
        let (document, route) = address.split_at(document_of(address).len());
        (document.trim_end_matches("index.html").trim_end_matches('/'), route)
    }
}
