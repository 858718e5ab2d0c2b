//! Links that lead to nothing, with the pages and screens that hold them.

use super::{Map, Results, ScreenState};
use crate::address::document_of;
use crate::report::BrokenLink;
use crate::site::saved::{Outcome, Step};

impl Results<'_> {
    pub fn broken_links(&self) -> Vec<BrokenLink> {
        let missing = self.records.of(Step::Page).filter_map(|(address, outcome)| match outcome {
            Outcome::Broken(status) => Some((address, Some(*status))),
            _ => None,
        });
        let dead = self.screens.iter().filter(|(_, state)| **state == ScreenState::Dead);
        let mut broken: Map<_> = (missing.chain(dead.map(|(address, _)| (*address, None))))
            .map(|(address, status)| (address, (status, Map::<()>::default())))
            .collect();
        if broken.is_empty() {
            return Vec::new();
        }
        let linked =
            self.visits().into_iter().flat_map(|(from, visit)| visit.links.iter().map(move |to| (from, to)));
        let listings =
            self.records.of(Step::Sitemap).filter_map(|(from, outcome)| Some((from, outcome.listing()?)));
        let listed = listings.flat_map(|(from, listing)| listing.pages.iter().map(move |to| (from, &**to)));
        for (from, to) in linked.chain(listed).filter(|(from, to)| from != to) {
            let key = if broken.contains_key(to) { to } else { document_of(to) };
            broken.get_mut(key).map(|(_, sources)| sources.insert(from, ()));
        }
        // A not-found screen that nothing links to is only where the app sends dead routes.
        broken.retain(|_, (_, sources)| !sources.is_empty());
        let link = |(address, (status, sources)): (&str, (_, Map<()>))| BrokenLink {
            address: self.site.absolute(address),
            status,
            from: sources.keys().map(|from| self.site.absolute(from)).collect(),
        };
        broken.into_iter().map(link).collect()
    }
}
