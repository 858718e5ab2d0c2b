//! Renders chosen addresses of a site that has not moved, to add to its audit.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::Verify;
use super::baseline::without_hosts;
use super::noise::ChangingContent;
use crate::address::{document_of, has_route};
use crate::engine::scope::Site;
use crate::engine::{Answer, Engine, Halt, Job, Task};
use crate::map::RouteMap;
use crate::site::SiteAudit;
use crate::site::read::{self, sign_in};
use crate::site::saved::{Outcome, Record, Step, Visit};

pub struct Retake {
    site: Site,
    is_signed_in: bool,
    waiting: VecDeque<String>,
    /// Screens that are recorded or waiting.
    known: HashSet<String>,
    /// The pages that the audit was allowed to read.
    pages: HashSet<String>,
    /// How many more routes the screens' links may add.
    room: usize,
    pub records: Vec<Record>,
}

impl Retake {
    /// Renders just these addresses.
    pub fn again(audit: &SiteAudit, addresses: Vec<String>) -> Engine<Self> {
        Self::of(audit).start(audit, addresses)
    }

    /// Renders the [unrecorded](Self::unrecorded) routes, and those that they lead to.
    pub fn unlinked(audit: &SiteAudit, map: &RouteMap) -> Engine<Self> {
        let addresses = Self::unrecorded(audit, map);
        let routes = audit.records.of(Step::Screen).filter(|(address, _)| has_route(address)).count();
        let room = (audit.header.settings.route_limit as usize).saturating_sub(routes + addresses.len());
        let screens = audit.records.of(Step::Screen).map(|(address, _)| address.to_owned());
        let pages = audit.records.of(Step::Page).filter(|(_, outcome)| outcome.visit().is_some());
        let pages = pages.map(|(address, _)| address.to_owned());
        Self { known: screens.collect(), pages: pages.collect(), room, ..Self::of(audit) }
            .start(audit, addresses)
    }

    /// One that follows no link.
    fn of(audit: &SiteAudit) -> Self {
        let (waiting, known, pages, room, records) = Default::default();
        let (site, is_signed_in) = (audit.site.clone(), audit.header.walked_as_user);
        Self { site, is_signed_in, waiting, known, pages, room, records }
    }

    fn start(mut self, audit: &SiteAudit, addresses: Vec<String>) -> Engine<Self> {
        addresses.into_iter().for_each(|address| self.add(address));
        Engine::new(self, audit.header.settings.pace)
    }

    fn add(&mut self, address: String) {
        self.known.insert(address.clone());
        if !(self.is_signed_in && sign_in::signs_out(&address)) {
            self.waiting.push_back(address);
        }
    }

    fn follow(&mut self, link: &str) {
        let is_new = has_route(link) && !self.known.contains(link);
        if self.room > 0 && is_new && self.pages.contains(document_of(link)) {
            self.room -= 1;
            self.add(link.into());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The map's routes that the audit did not come to, as no link leads there.
    pub fn unrecorded(audit: &SiteAudit, map: &RouteMap) -> Vec<String> {
        let recorded = audit.records.of(Step::Screen).filter(|(address, _)| has_route(address));
        let keys: HashSet<_> = recorded.filter_map(|(address, _)| map.key_for(address)).collect();
        let rows =
            map.rows().iter().filter(|row| row.is_used() && !row.is_pattern() && !keys.contains(&row.key));
        let allowed = rows.filter(|row| audit.records.visit(Step::Page, row.page()).is_some());
        let room = (audit.header.settings.route_limit as usize).saturating_sub(keys.len());
        allowed.map(|row| row.old.clone()).take(room).collect()
    }
}

impl Job for Retake {
    type Ticket = String;

    fn next_task(&mut self) -> Result<Option<(String, Task)>, Halt> {
        Ok(self.waiting.pop_front().map(|address| {
            let url = self.site.url(&address);
            (address, Task::Render { url, click: None })
        }))
    }

    fn take_answer(&mut self, address: String, answer: Answer) {
        let Answer::Rendered(rendering) = answer else { return };
        let visit = read::rendered(&self.site, &address, rendering);
        visit.iter().flat_map(Visit::leads_to).for_each(|link| self.follow(link));
        let outcome = visit.map_or_else(Outcome::Failed, |visit| Outcome::Visit(Box::new(visit)));
        self.records.push(Record { step: Step::Screen, address, outcome });
    }
}

impl Verify {
    /// The old addresses whose screens differ. Where the old site still runs, load them again for [`Self::add_old_load`].
    pub fn differing(&self) -> Vec<String> {
        self.cases
            .iter()
            .filter(|case| self.wants_another_load(case, 0))
            .map(|case| case.from.clone())
            .collect()
    }

    pub fn add_old_load(&mut self, Record { address, outcome, .. }: Record) {
        let (Some(baseline), Outcome::Visit(visit)) = (&mut self.baseline, outcome) else { return };
        let visit = without_hosts(*visit, &[&baseline.site, &self.site]);
        if let Some(old) = baseline.screens.get_mut(&address) {
            old.changing.add(&ChangingContent::among([&old.visit, &visit].into_iter()));
            self.changing.add(&old.changing);
        }
    }
}
