//! What an audit as a whole left out, in words.

use super::limits::SITEMAPS;
use super::record::{Outcome, Step};
use super::robots::Robots;
use super::saved::AuditHeader;
use super::survey::Survey;
use crate::wording::count;

impl Survey<'_> {
    pub(super) fn not_checked(&self) -> Vec<String> {
        let AuditHeader { progress, settings, is_finished, .. } = *self.header;
        let mut notes = Vec::new();
        let mut cut = |name: &str, limit: u32, left: u32| {
            if is_finished && left > 0 {
                notes.push(format!(
                    "The {name} limit of {limit} cut the audit short, with at least {left} more to check."
                ));
            }
        };
        cut("page", settings.page_limit, progress.pages_left);
        cut("route", settings.route_limit, progress.screens_left);
        cut("sitemap", SITEMAPS as u32, progress.sitemaps_left);
        notes.extend((!is_finished).then(|| "The audit has not finished.".into()));

        let pages_that =
            |wanted| self.records.of(Step::Page).filter(|(_, outcome)| **outcome == wanted).count() as u64;
        for (pages, why) in [
            (pages_that(Outcome::Disallowed), "robots.txt disallows"),
            (pages_that(Outcome::Elsewhere), "Redirects lead off the site from"),
        ] {
            notes.extend(
                (pages > 0).then(|| format!("{why} {}, which unbang left out.", count(pages, "page"))),
            );
        }
        self.add_sitemap_notes(&mut notes);
        notes
    }

    fn add_sitemap_notes(&self, notes: &mut Vec<String>) {
        let mut foreign = 0;
        if let Some(Outcome::Robots(text)) = self.records.get(Step::Robots, "/robots.txt") {
            let named = Robots::parse(text)
                .sitemaps
                .into_iter()
                .filter_map(|address| self.site.start.join(&address).ok());
            foreign += named.filter(|url| self.site.document(url).is_none()).count() as u64;
        }
        for (address, outcome) in self.records.of(Step::Sitemap) {
            let why = match outcome {
                Outcome::Sitemap(listing) => {
                    foreign += u64::from(listing.foreign);
                    listing.is_damaged.then_some("Its XML is malformed or breaks off.")
                }
                // That one was only a guess.
                Outcome::Absent | Outcome::Disallowed if address == "/sitemap.xml" => None,
                Outcome::Absent => Some("It is missing, or is no sitemap."),
                _ => Some(outcome.reason()),
            };
            notes.extend(why.map(|why| format!("The sitemap {address} was not read in full. {why}")));
        }
        notes.extend(
            (foreign > 0)
                .then(|| format!("unbang did not ask for {} on another site.", count(foreign, "sitemap"))),
        );
    }
}
