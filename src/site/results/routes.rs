//! Each route: where it should move to, and what it shows a crawler and a visitor.

use serde::Serialize;
use tsify::Tsify;

use super::{Map, Results, ScreenState};
use crate::address::{address_forms, document_of};
use crate::engine::fingerprint::Fingerprint;
use crate::report::{Link, SiteRoute, Verdict};
use crate::site::saved::{Outcome, Records, Step, Visit};

#[derive(Debug, Serialize, Tsify)]
pub struct RouteSide {
    /// Null where the text was not read.
    #[tsify(type = "Fingerprint | null")]
    pub screen: Option<Fingerprint>,
    pub title: String,
    pub links: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct RouteSides {
    #[tsify(type = "RouteSide | null")]
    pub served: Option<RouteSide>,
    #[tsify(type = "RouteSide | null")]
    pub rendered: Option<RouteSide>,
}

impl<'a> Results<'a> {
    pub fn site_routes(&self) -> Vec<SiteRoute> {
        let mut links = Map::<&Link>::default();
        for (_, visit) in self.visits() {
            for link in visit.page.links.iter().filter(|link| link.suggested.is_some()) {
                links.entry(crate::address::from_path(&link.address)).or_insert(link);
            }
        }
        self.routes.iter().map(|address| self.site_route(address, links.get(address).copied())).collect()
    }

    fn site_route(&self, address: &str, link: Option<&Link>) -> SiteRoute {
        let url = self.site.absolute(address);
        let visit = self.records.visit(Step::Screen, address);
        let reason = self.doubt_about(address);
        let unlinked = || address_forms(&url, self.header.root.as_deref()).ok()?.real;
        let suggested = link.map_or_else(unlinked, |link| link.suggested.clone());
        SiteRoute {
            target: document_of(&url).into(),
            confidence: link.and_then(|link| link.confidence),
            suggested,
            verdict: match visit.map(|visit| visit.page.verdict) {
                Some(verdict) if verdict == Verdict::Fail || reason.is_none() => verdict,
                _ => Verdict::Unknown,
            },
            reason: reason.map(|reason| reason.to_string()),
            is_dead: self.state_of(address) == ScreenState::Dead,
            title: visit.map(|visit| visit.page.title.clone()).unwrap_or_default(),
            landed: visit
                .filter(|visit| visit.landed != address)
                .map(|visit| self.site.absolute(&visit.landed)),
            links: visit
                .iter()
                .flat_map(|visit| visit.links.iter())
                .map(|to| self.site.absolute(to))
                .collect(),
            address: url,
        }
    }
}

/// The served HTML of a route's address, beside the screen that the route renders.
pub fn sides(records: &Records, address: &str) -> RouteSides {
    let side = |visit: &Visit, screen: Option<&Fingerprint>| RouteSide {
        screen: screen.cloned(),
        title: visit.page.title.clone(),
        links: visit.links.iter().map(Into::into).collect(),
    };
    let document = document_of(address);
    RouteSides {
        served: records
            .visit(Step::Page, document)
            .map(|visit| side(visit, records.get(Step::Text, document).and_then(Outcome::text))),
        rendered: records.visit(Step::Screen, address).map(|visit| side(visit, visit.screen.as_ref())),
    }
}
