//! An audit's records, put together: its pages with their verdicts, its routes and its links.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::limits::SITEMAPS;
use super::merge::merge;
use super::record::{Outcome, Records, Step, Visit};
use super::robots::Robots;
use super::saved::AuditHeader;
use super::scope::{Site, document_of, is_route};
use crate::report::{Outlinks, Page, Report, Verdict, csv};
use crate::wording::count;

pub(super) type Map<'a, Value> = IndexMap<&'a str, Value, foldhash::fast::RandomState>;

pub struct Surveyed<'a> {
    pub page: Cow<'a, Page>,
    /// Everything that was wanted of it was read.
    pub is_whole: bool,
    served: Option<&'a Visit>,
    /// The addresses that should have been drawn from it.
    screens: Vec<&'a str>,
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
        let (mut drawn, mut notes, mut doubts) = (Vec::new(), Vec::<String>::new(), Map::<u64>::default());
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
            format!("{} of this page could not be checked. {why}", count(*screens, "screen"))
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
                visit.page.not_checked.last().filter(|_| !visit.is_whole).map(String::as_str)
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

    /// What the audit as a whole left out.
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

    pub fn report(&self) -> Report {
        let (verdict, summary) = self.conclusion();
        let mut graph = Map::<Map<()>>::default();
        for (from, visit) in self.visits() {
            graph
                .entry(document_of(from))
                .or_default()
                .extend(visit.links.lines().map(|to| (document_of(to), ())));
        }
        let outlinks = |(from, to): (&&str, &Map<()>)| Outlinks {
            from: self.site.absolute(from),
            to: to.keys().map(|to| self.site.absolute(to)).collect(),
        };
        Report {
            version: crate::report::VERSION,
            verdict,
            summary,
            score: self.score(),
            not_checked: Some(self.not_checked()),
            pages: self.pages.values().map(|surveyed| surveyed.page.clone().into_owned()).collect(),
            routes: Some(self.site_routes()),
            leftovers: Some(self.leftovers()),
            graph: Some(graph.iter().map(outlinks).collect()),
        }
    }

    /// A row for each link: its ends as a crawler sees them, then as a visitor does.
    pub fn graph_csv(&self) -> String {
        let mut seen = foldhash::HashSet::default();
        let links =
            self.visits().into_iter().flat_map(|(from, visit)| visit.links.lines().map(move |to| (from, to)));
        // A page that was drawn too would give its served links twice.
        let is_new = |link: &(&'a str, &'a str)| {
            self.pages.get(link.0).is_none_or(|page| page.screens.is_empty()) || seen.insert(*link)
        };
        let rows = links.filter(is_new).map(|(from, to)| {
            [document_of(from), document_of(to), from, to].map(|address| self.site.absolute(address))
        });
        csv::write(&["from", "to", "visitor from", "visitor to"], rows)
    }
}
