//! What remains of the retired AJAX crawling scheme.

use super::Results;
use crate::address::document_of;
use crate::report::{Leftover, LeftoverKind};
use crate::site::saved::{Outcome, Step};

/// The share of text below which a snapshot is another page than the one that visitors see.
const ALIKE: u32 = 50;
/// The share above which two answers are one page, but for a date or the like.
const NEARLY_SAME: u32 = 90;

impl Results<'_> {
    pub fn leftovers(&self) -> Vec<Leftover> {
        let mut leftovers = Vec::new();
        for (sitemap, outcome) in self.records.of(Step::Sitemap) {
            let Outcome::Sitemap(listing) = outcome else { continue };
            leftovers.extend(listing.leftovers.iter().map(|address| Leftover {
                kind: LeftoverKind::InSitemap,
                address: address.clone(),
                detail: format!("Listed in {sitemap}."),
            }));
        }
        let opted_in = self
            .records
            .of(Step::Page)
            .filter(|(_, outcome)| outcome.visit().is_some_and(|visit| visit.has_meta_fragment()));
        for address in opted_in.map(|(address, _)| address).chain(self.routes.iter().copied()) {
            leftovers.extend(self.ugly_leftover(address));
        }
        leftovers
    }

    fn ugly_leftover(&self, address: &str) -> Option<Leftover> {
        let ugly = self.site.ugly(address)?;
        let leftover = |kind, detail| Some(Leftover { kind, address: self.site.absolute(&ugly), detail });
        let snapshot = match self.records.get(Step::Text, &ugly)? {
            Outcome::Text(snapshot) => snapshot,
            Outcome::Absent | Outcome::Elsewhere => return None,
            outcome => return leftover(LeftoverKind::Unknown, outcome.reason().to_string()),
        };
        let document = document_of(address);
        let served = self.records.get(Step::Text, document).and_then(Outcome::text);
        let rendered = self
            .records
            .visit(Step::Screen, address)
            .filter(|visit| visit.doubt.is_none())
            .and_then(|visit| visit.markup.as_ref());
        let is_shell = served.is_some_and(|served| {
            let is_nearer_to_rendered =
                rendered.is_some_and(|rendered| snapshot.is_nearer_to(rendered, served));
            snapshot.is_same(served) || snapshot.likeness(served) >= NEARLY_SAME && !is_nearer_to_rendered
        });
        match rendered.map(|rendered| snapshot.likeness(rendered)) {
            _ if is_shell => leftover(LeftoverKind::Ignored, String::new()),
            Some(share) => leftover(
                if share < ALIKE { LeftoverKind::Differs } else { LeftoverKind::Answers },
                format!("It shares {share}% of its text with what visitors see."),
            ),
            None => leftover(
                LeftoverKind::Answers,
                "The screen was not rendered, so the two were not compared.".into(),
            ),
        }
    }
}
