//! Each page with the screens rendered from it, and the verdict and score that follow.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::Results;
use super::merge::merge;
use crate::address::{document_of, has_route};
use crate::engine::reason::Reason;
use crate::report::{Note, Page, Verdict};
use crate::site::saved::{Outcome, Step, Visit};
use crate::wording::count;

pub(super) struct AuditedPage<'a> {
    pub page: Cow<'a, Page>,
    /// Why something that was wanted of it was not read, for the first such thing.
    pub doubt: Option<Reason>,
    pub served: Option<&'a Visit>,
    /// The addresses that should have been rendered from it.
    pub screens: Vec<&'a str>,
}

impl<'a> Results<'a> {
    pub(super) fn add_served_pages(&mut self) {
        let start = self.site.start_document();
        let first = self.records.get(Step::Page, start).map(|outcome| (start, outcome));
        for (address, outcome) in first.into_iter().chain(self.records.of(Step::Page)) {
            let (address, page, doubt) = match outcome {
                Outcome::Visit(visit) => (&*visit.landed, Cow::Borrowed(&visit.page), None),
                _ if address == start || matches!(outcome, Outcome::Failed(_)) => {
                    let page = Page::unknown(self.site.absolute(address), outcome.reason().to_string());
                    (address, Cow::Owned(page), Some(outcome.reason()))
                }
                _ => continue,
            };
            let page = AuditedPage { page, doubt, served: outcome.visit(), screens: Vec::new() };
            self.pages.entry(address).or_insert(page);
        }
    }

    pub(super) fn add_screens_to_pages(&mut self) {
        let walks = self.header.settings.walk;
        let documents = self.screens.keys().copied().filter(|address| !has_route(address));
        let wanted = walks.then_some(self.site.start_document()).into_iter().chain(documents);
        for address in wanted.chain(self.routes.iter().copied().filter(|_| walks)).collect::<Vec<_>>() {
            let document = self.landing(document_of(address));
            if let Some(page) =
                self.pages.get_mut(document).filter(|page| page.screens.last() != Some(&address))
            {
                page.screens.push(address);
            }
        }
        (0..self.pages.len()).for_each(|index| self.add_screens(index));
    }

    fn add_screens(&mut self, index: usize) {
        let AuditedPage { served, screens, .. } = &self.pages[index];
        let visits = screens.iter().filter_map(|address| self.records.visit(Step::Screen, address));
        let rendered: Vec<_> = visits.map(|visit| &visit.page).collect();
        let mut doubts = IndexMap::<Reason, u64, foldhash::fast::RandomState>::default();
        for doubt in screens.iter().filter_map(|address| self.doubt_about(address)) {
            *doubts.entry(doubt).or_default() += 1;
        }
        // The audit's own notes name what was left out on purpose.
        doubts.shift_remove(&Reason::SignsOut);
        if screens.is_empty() && served.is_some_and(|served| served.is_shell) {
            doubts.insert(self.not_reached(), 1);
        }
        if rendered.is_empty() && (doubts.is_empty() || served.is_none()) {
            return;
        }
        let audited = &mut self.pages[index];
        let page = audited.page.to_mut();
        if audited.served.is_none() {
            // Only the user's session got past the server, so the screens are all that there is.
            page.not_checked.clear();
        }
        if !rendered.is_empty() {
            merge(page, &rendered);
        }
        page.not_checked.extend(doubts.iter().map(|(why, screens)| {
            Note::Other(format!("{} of this page could not be checked. {why}", count(*screens, "screen")))
        }));
        page.conclude(!doubts.is_empty());
        audited.doubt = doubts.into_keys().next();
    }

    pub fn page(&self, address: &str) -> Option<&Page> {
        Some(&self.pages.get(address)?.page)
    }

    /// Unknown pages were not audited, so they stand beside the score and not in it.
    pub fn score(&self) -> Option<u32> {
        let with = |verdict| self.pages.values().filter(|audited| audited.page.verdict == verdict).count();
        let passed = with(Verdict::Pass);
        Some((passed * 100).checked_div(passed + with(Verdict::Fail))? as u32)
    }

    pub fn is_cut_short(&self) -> bool {
        let left = self.header.progress;
        !self.header.is_finished || left.pages_left > 0 || left.screens_left > 0 || left.sitemaps_left > 0
    }

    /// An audit that left pages out cannot pass.
    pub(super) fn conclusion(&self) -> (Verdict, String) {
        let pages: Vec<&Page> = self.pages.values().map(|audited| &*audited.page).collect();
        match crate::report::conclude(&pages) {
            _ if pages.is_empty() => (Verdict::Unknown, "No page could be checked".into()),
            (Verdict::Pass, summary) if self.is_cut_short() => {
                (Verdict::Unknown, format!("{summary}, but the audit was cut short"))
            }
            conclusion => conclusion,
        }
    }
}
