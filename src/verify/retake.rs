//! Renders chosen addresses of a site that has not moved, to add to its audit.

use foldhash::HashSet;

use super::Verify;
use super::baseline::without_hosts;
use super::noise::ChangingContent;
use crate::address::has_route;
use crate::engine::scope::Site;
use crate::engine::{Answer, Engine, Halt, Job, Task};
use crate::map::RouteMap;
use crate::site::SiteAudit;
use crate::site::read::{self, sign_in};
use crate::site::saved::{Outcome, Record, Step};

pub struct Retake {
    site: Site,
    waiting: Vec<String>,
    pub records: Vec<Record>,
}

impl Retake {
    pub fn start(audit: &SiteAudit, mut addresses: Vec<String>) -> Engine<Self> {
        addresses.retain(|address| !(audit.header.walked_as_user && sign_in::signs_out(address)));
        addresses.reverse();
        Engine::new(
            Self { site: audit.site.clone(), waiting: addresses, records: Vec::new() },
            audit.header.settings.pace,
        )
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
        Ok(self.waiting.pop().map(|address| {
            let url = self.site.url(&address);
            (address, Task::Render { url, click: None })
        }))
    }

    fn take_answer(&mut self, address: String, answer: Answer) {
        let Answer::Rendered(rendering) = answer else { return };
        let visit = read::rendered(&self.site, &address, rendering);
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
