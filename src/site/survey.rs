//! An audit's records, put together: its pages with their verdicts, its routes and its links.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::merge::merge;
use super::record::{Outcome, Records, Step, Visit};
use super::saved::AuditHeader;
use super::scope::{Site, document_of, is_route};
use crate::report::{Page, Verdict};
use crate::wording::count;

pub(super) type Map<'a, Value> = IndexMap<&'a str, Value, foldhash::fast::RandomState>;

pub struct Surveyed<'a> {
    pub page: Cow<'a, Page>,
    /// Everything that was wanted of it was read.
    pub is_whole: bool,
    served: Option<&'a Visit>,
    /// The addresses that should have been drawn from it.
    pub(super) screens: Vec<&'a str>,
}

pub struct Survey<'a> {
    pub(super) header: &'a AuditHeader,
    pub(super) site: &'a Site,
    pub(super) records: &'a Records,
    /// By the address that each landed on; the start page comes first.
    pub(super) pages: Map<'a, Surveyed<'a>>,
    /// Each route, with the first page or screen that links to it.
    pub(super) routes: Map<'a, Option<&'a Visit>>,
}

impl<'a> Survey<'a> {
    pub fn new(header: &'a AuditHeader, site: &'a Site, records: &'a Records) -> Self {
        let mut survey = Self { header, site, records, pages: Map::default(), routes: Map::default() };
        let start = document_of(site.start_address());
        let first = records.get(Step::Page, start).map(|outcome| (start, outcome));
        first
            .into_iter()
            .chain(records.of(Step::Page))
            .for_each(|(address, outcome)| survey.add_page(address, outcome));
        survey.find_routes();

        let drawn = records.of(Step::Screen).map(|(address, _)| address).filter(|address| !is_route(address));
        let wanted = header.settings.walk.then_some(start).into_iter().chain(drawn);
        let routes: Vec<_> = survey.routes.keys().copied().filter(|_| header.settings.walk).collect();
        for address in wanted.chain(routes) {
            let document = survey.landing(document_of(address));
            if let Some(page) =
                survey.pages.get_mut(document).filter(|page| page.screens.last() != Some(&address))
            {
                page.screens.push(address);
            }
        }
        for index in 0..survey.pages.len() {
            survey.add_screens(index);
        }
        survey
    }

    fn add_page(&mut self, address: &'a str, outcome: &'a Outcome) {
        let (address, page) = match outcome {
            Outcome::Visit(visit) => (&*visit.landed, Cow::Borrowed(&visit.page)),
            Outcome::Failed(reason) => {
                (address, Cow::Owned(Page::unknown(self.site.absolute(address), reason.clone())))
            }
            _ => return,
        };
        let served = outcome.visit();
        self.pages.entry(address).or_insert(Surveyed {
            page,
            is_whole: served.is_some(),
            served,
            screens: Vec::new(),
        });
    }

    fn find_routes(&mut self) {
        for (_, visit) in self.visits() {
            for route in visit.leads_to().filter(|address| is_route(address)) {
                self.routes.entry(route).or_insert(Some(visit));
            }
        }
        let listed = self.records.of(Step::Sitemap).flat_map(|(_, outcome)| match outcome {
            Outcome::Sitemap(listing) => &listing.pages[..],
            _ => &[],
        });
        let drawn = self.records.of(Step::Screen).map(|(address, _)| address);
        for route in listed.map(String::as_str).chain(drawn).chain([self.site.start_address()]) {
            if is_route(route) {
                self.routes.entry(route).or_insert(None);
            }
        }
        self.routes.sort_unstable_keys();
    }

    fn add_screens(&mut self, index: usize) {
        let surveyed = &self.pages[index];
        let Some(served) = surveyed.served else { return };
        let (mut drawn, mut notes, mut doubts) =
            (Vec::new(), Vec::<crate::report::Note>::new(), Map::<u64>::default());
        for address in &surveyed.screens {
            if let Some(visit) = self.records.visit(Step::Screen, address) {
                drawn.push(&visit.page);
                notes.extend(
                    visit
                        .page
                        .not_checked
                        .first()
                        .filter(|note| visit.is_whole && !notes.contains(note))
                        .cloned(),
                );
            }
            if let Some(doubt) = self.doubt_about(address) {
                *doubts.entry(doubt).or_default() += 1;
            }
        }
        if served.is_shell && surveyed.screens.is_empty() {
            doubts.insert(self.not_reached(), 1);
        }
        if drawn.is_empty() && doubts.is_empty() {
            return;
        }
        notes.extend(doubts.iter().map(|(why, screens)| {
            format!("{} of this page could not be checked. {why}", count(*screens, "screen")).into()
        }));
        let surveyed = &mut self.pages[index];
        let page = surveyed.page.to_mut();
        if !drawn.is_empty() {
            merge(page, &drawn);
        }
        page.not_checked.extend(notes);
        surveyed.is_whole = doubts.is_empty();
        page.conclude(!surveyed.is_whole);
    }

    /// Why a screen was not drawn, or not in full.
    pub(super) fn doubt_about(&self, address: &str) -> Option<&'a str> {
        let document = self.records.get(Step::Page, document_of(address));
        match self.records.get(Step::Screen, address).or(document.filter(|outcome| outcome.visit().is_none()))
        {
            Some(Outcome::Visit(visit)) => {
                visit.page.not_checked.last().filter(|_| !visit.is_whole).and_then(|note| {
                    if let crate::report::Note::Other(text) = note { Some(&**text) } else { None }
                })
            }
            Some(outcome) => Some(outcome.reason()),
            None => Some(self.not_reached()),
        }
    }

    fn not_reached(&self) -> &'static str {
        match (self.header.settings.walk, self.header.is_finished) {
            (false, _) => "Scripts may add links, and walking the routes was turned off.",
            (_, true) => "It lies past the audit’s limit.",
            (_, false) => "The audit stopped before it got there.",
        }
    }

    /// Where a document's redirects end.
    pub(super) fn landing(&self, document: &'a str) -> &'a str {
        if self.pages.contains_key(document) {
            return document;
        }
        self.records.visit(Step::Page, document).map_or(document, |visit| &visit.landed)
    }

    /// Each page as served, then each screen as drawn, with its address.
    pub(super) fn visits(&self) -> Vec<(&'a str, &'a Visit)> {
        let mut visits: Vec<_> =
            self.pages.iter().filter_map(|(address, page)| Some((*address, page.served?))).collect();
        for (address, outcome) in self.records.of(Step::Screen) {
            visits.extend(outcome.visit().map(|visit| (self.landing(address), visit)));
        }
        visits
    }

    pub fn page(&self, address: &str) -> Option<&Page> {
        Some(&self.pages.get(address)?.page)
    }

    pub(super) fn pages_with(&self, verdict: Verdict) -> u32 {
        self.pages.values().filter(|surveyed| surveyed.page.verdict == verdict).count() as u32
    }

    /// Unknown pages were not audited, so they stand beside the score and not in it.
    pub fn score(&self) -> Option<u32> {
        let passed = self.pages_with(Verdict::Pass);
        (passed * 100).checked_div(passed + self.pages_with(Verdict::Fail))
    }

    pub(super) fn is_cut_short(&self) -> bool {
        let left = self.header.progress;
        !self.header.is_finished || left.pages_left > 0 || left.screens_left > 0 || left.sitemaps_left > 0
    }

    /// An audit that left pages out cannot pass.
    pub(super) fn conclusion(&self) -> (Verdict, String) {
        let pages: Vec<&Page> = self.pages.values().map(|surveyed| &*surveyed.page).collect();
        match crate::report::conclude(&pages) {
            _ if pages.is_empty() => (Verdict::Unknown, "No page could be checked".into()),
            (Verdict::Pass, summary) if self.is_cut_short() => {
                (Verdict::Unknown, format!("{summary}, but the audit was cut short"))
            }
            conclusion => conclusion,
        }
    }
}
