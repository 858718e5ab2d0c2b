//! What a site audit asks for next.
//!
//! Answers come in any order, but their links join the queues in the order that they were asked for.
//! So a limit always cuts an unchanged site at the same place.

mod follow;
mod queue;

use foldhash::{HashMap, HashSet};
use queue::Queue;

use super::read::robots::Robots;
use super::read::{self, sign_in};
use super::saved::file::ScreenCopy;
use super::saved::{BadSetting, Outcome, Progress, Record, Settings, Step, Visit};
use super::{SiteAudit, limits};
use crate::address::document_of;
use crate::engine::fingerprint::Fingerprint;
use crate::engine::reason::Reason;
use crate::engine::response::Body;
use crate::engine::{Answer, Engine, Halt, Job, Task};
use crate::limits::PAGE_BYTES;

#[derive(Debug)]
pub struct CrawlTask {
    step: Step,
    address: String,
    place: usize,
}

struct Sample {
    path: String,
    text: Option<Fingerprint>,
}

/// Served pages that run the same scripts.
enum Template {
    /// The first is rendered, and stands for the others.
    Sampled { first: Sample, others: Vec<String> },
    /// Its scripts add old links, so each of its pages is rendered.
    AddsLinks,
}

pub struct Crawl {
    pub audit: SiteAudit,
    /// Pages are rendered in the user's session.
    is_signed_in: bool,
    queues: [Queue; Step::ALL.len()],
    step: Step,
    robots: Result<Robots, Reason>,
    /// Each page counted against the limit, by where it landed.
    pages: HashSet<String>,
    /// From sitemaps. They wait until the start page's own links are in the queue.
    listed: Vec<String>,
    /// Each route found, within the limit or not.
    routes: HashSet<String>,
    templates: HashMap<u32, Template>,
    /// The documents that a made-up route has been tried on.
    apps: HashSet<String>,
    screens: u32,
    /// The records made since they were last taken, as JSON. A driver that saves as it goes sets this.
    pub unsaved: Option<Vec<String>>,
    /// Of the screens among them. The driver takes these.
    pub copies: Vec<ScreenCopy>,
}

impl Crawl {
    /// Starts a run, or goes on from what the audit's records hold.
    pub fn start(audit: SiteAudit, is_signed_in: bool) -> Engine<Self> {
        let (start, pace) = (audit.site.start_address().to_owned(), audit.header.settings.pace);
        let mut crawl = Self {
            audit,
            is_signed_in,
            queues: Default::default(),
            step: Step::Robots,
            robots: Ok(Robots::default()),
            pages: HashSet::default(),
            listed: Vec::new(),
            routes: HashSet::default(),
            templates: HashMap::default(),
            apps: HashSet::default(),
            screens: 0,
            unsaved: None,
            copies: Vec::new(),
        };
        crawl.queue(Step::Robots).add("/robots.txt");
        crawl.queue(Step::Page).add(document_of(&start));
        crawl.queue(Step::Screen).add(document_of(&start));
        crawl.follow(&start);
        Engine::new(crawl, pace)
    }

    /// Begins another run on the same audit. No task of the earlier one may be under way.
    pub fn restart(engine: &mut Engine<Self>, is_signed_in: bool) {
        let Self { audit: SiteAudit { header, site, records }, unsaved, copies, .. } = &mut engine.job;
        let audit =
            SiteAudit { header: header.clone(), site: site.clone(), records: std::mem::take(records) };
        let mut next = Self::start(audit, is_signed_in);
        (next.job.unsaved, next.job.copies) = (unsaved.take(), std::mem::take(copies));
        *engine = next.after(engine);
    }

    pub fn progress(&self) -> Progress {
        let left = |step| self.queues[step as usize].left() as u32;
        let past_limit = (self.routes.len() as u32).saturating_sub(self.settings().route_limit);
        Progress {
            pages: self.pages.len() as u32,
            pages_left: left(Step::Page),
            screens: self.screens,
            screens_left: if self.settings().walk { left(Step::Screen) + past_limit } else { 0 },
            sitemaps_left: left(Step::Sitemap),
        }
    }

    /// Brings the audit's header up to date, during the run or at its end.
    pub fn update_header(&mut self, is_finished: bool) {
        self.audit.header.progress = self.progress();
        self.audit.header.is_finished = is_finished;
        self.audit.header.walked_as_user |= self.is_signed_in;
        let results = is_finished.then(|| self.audit.results());
        let figures = results.map_or((None, None), |results| (results.score(), Some(results.reach())));
        (self.audit.header.score, self.audit.header.reach) = figures;
    }

    fn settings(&self) -> &Settings {
        &self.audit.header.settings
    }

    fn queue(&mut self, step: Step) -> &mut Queue {
        &mut self.queues[step as usize]
    }

    fn can_take(&self, step: Step) -> bool {
        let (queue, settings) = (&self.queues[step as usize], self.settings());
        queue.peek().is_some_and(|address| match step {
            Step::Sitemap => queue.taken() < limits::SITEMAPS,
            Step::Page => {
                self.pages.len() + queue.open() < settings.page_limit as usize
                    && queue.taken() < limits::requests(settings.page_limit)
            }
            Step::Screen => {
                !self.queues[Step::Page as usize].is_waiting(document_of(address))
                    || !self.can_take(Step::Page)
            }
            // Only a site that has routes to move needs a record of its other addresses.
            Step::Head => self.screens > 0 && !self.routes.is_empty() && queue.taken() < limits::HEADS,
            Step::Robots | Step::Text | Step::MadeUp => true,
        })
    }

    /// A step runs until it has nothing left, so that the order of the steps never depends on timing.
    fn take(&mut self) -> Option<CrawlTask> {
        if !self.can_take(self.step) && self.queue(self.step).open() == 0 {
            self.step = Step::ALL.into_iter().find(|&step| self.can_take(step))?;
        }
        // These two lead to nothing further, so they may fill the wait for the last screens.
        let fillers = [Step::MadeUp, Step::Text].into_iter().filter(|_| self.step == Step::Screen);
        let step = [self.step].into_iter().chain(fillers).find(|&step| self.can_take(step))?;
        let (place, address) = self.queue(step).take()?;
        Some(CrawlTask { step, address, place })
    }

    fn is_wanted(&self, CrawlTask { step, address, .. }: &CrawlTask) -> bool {
        let may_render = || match self.audit.records.get(Step::Page, document_of(address)) {
            Some(Outcome::Failed(reason)) => self.is_signed_in && reason.turns_guests_away(),
            // It may send guests to a sign-in on another site.
            Some(Outcome::Elsewhere) => {
                self.is_signed_in && document_of(address) == self.audit.site.start_document()
            }
            outcome => outcome.is_some_and(|outcome| outcome.visit().is_some()),
        };
        let is_settled = self.audit.records.get(*step, address).is_some_and(|outcome| match outcome {
            Outcome::Failed(_) | Outcome::Disallowed | Outcome::SignsOut => false,
            Outcome::Sitemap(listing) => {
                let has_foreign = listing.foreign > 0 || listing.foreign_pages.is_some();
                listing.left_out == 0 && !(has_foreign && self.settings().adopt_sitemaps)
            }
            Outcome::Visit(visit) => visit.doubt.is_none() && visit.unanswered().next().is_none(),
            _ => true,
        });
        !is_settled && (*step != Step::Screen || self.settings().walk && may_render())
    }

    fn refusal(&self, step: Step, address: &str) -> Option<Outcome> {
        match &self.robots {
            _ if self.is_signed_in && sign_in::signs_out(address) => Some(Outcome::SignsOut),
            _ if !self.settings().obey_robots || step == Step::Robots => None,
            Ok(robots) => (!robots.allows(document_of(address))).then_some(Outcome::Disallowed),
            Err(reason) => Some(Outcome::Failed(Reason::RobotsUnread(Box::new(reason.clone())))),
        }
    }

    fn task_for(&self, CrawlTask { step, address, .. }: &CrawlTask) -> Task {
        let url = self.audit.site.url(address);
        let body = match step {
            Step::Screen | Step::MadeUp => return Task::Render { url, click: None },
            Step::Robots => Body::Any(limits::ROBOTS_BYTES),
            Step::Sitemap => Body::Any(limits::SITEMAP_BYTES),
            Step::Page | Step::Text => Body::Html(PAGE_BYTES),
            Step::Head => Body::None,
        };
        Task::Fetch { url, body }
    }

    fn finish(&mut self, CrawlTask { step, address, place }: CrawlTask, outcome: Option<Outcome>) {
        if let Some(outcome) = outcome {
            let record = Record { step, address, outcome };
            let json = record.to_json();
            self.audit.records.bytes += json.len();
            if let Some(unsaved) = &mut self.unsaved {
                unsaved.push(json);
            }
            self.audit.records.insert(record);
        }
        self.queue(step).finish(place);
        while let Some(address) = self.queue(step).close_next() {
            self.learn_from(step, &address);
        }
    }
}

/// Trying again must never put a failure in the place of a finding.
fn knows_more(earlier: &Outcome, later: &Outcome) -> bool {
    let is_doubtful = |visit: &Visit| visit.doubt.is_some() || visit.unanswered().next().is_some();
    match (earlier, later) {
        (Outcome::Visit(earlier), Outcome::Visit(later)) => {
            is_doubtful(later) && later.page.links.len() < earlier.page.links.len()
        }
        (Outcome::Visit(_) | Outcome::Sitemap(_), Outcome::Failed(_)) => true,
        _ => false,
    }
}

impl Job for Crawl {
    type Ticket = CrawlTask;

    // A saved audit is a baseline, in which one hiccup would leave a route unknown for good.
    const RETRIES_SLOW_PAGES: bool = true;

    fn next_task(&mut self) -> Result<Option<(CrawlTask, Task)>, Halt> {
        if self.audit.records.bytes > limits::RECORD_BYTES {
            return Err(Halt::TooMuchFound(limits::RECORD_BYTES));
        }
        while let Some(task) = self.take() {
            if !self.is_wanted(&task) {
                self.finish(task, None);
            } else if let Some(refusal) = self.refusal(task.step, &task.address) {
                let is_known = self.audit.records.visit(task.step, &task.address).is_some();
                self.finish(task, (!is_known).then_some(refusal));
            } else {
                let request = self.task_for(&task);
                return Ok(Some((task, request)));
            }
        }
        Ok(None)
    }

    fn take_answer(&mut self, task: CrawlTask, answer: Answer) {
        let (site, CrawlTask { step, address, .. }) = (&self.audit.site, &task);
        let mut copy = None;
        let outcome = match answer {
            Answer::Fetched(fetched) => {
                let outcome = read::fetched(site, self.settings(), *step, address, &fetched);
                let redirected = outcome.visit().filter(|visit| visit.landed != *address);
                redirected.and_then(|visit| self.refusal(*step, &visit.landed)).unwrap_or(outcome)
            }
            Answer::Rendered(mut rendering) => {
                copy = rendering
                    .as_mut()
                    .ok()
                    .and_then(|page| page.copy.take())
                    .filter(|_| *step == Step::Screen);
                let visit = read::rendered(site, address, rendering);
                visit.map_or_else(Outcome::Failed, |visit| Outcome::Visit(Box::new(visit)))
            }
        };
        if self.audit.records.get(*step, address).is_some_and(|earlier| knows_more(earlier, &outcome)) {
            return self.finish(task, None);
        }
        self.copies.extend(copy.filter(|_| outcome.visit().is_some()).map(|html| (address.clone(), html)));
        self.finish(task, Some(outcome));
    }

    fn delay_seconds(&self) -> f64 {
        self.robots.as_ref().ok().filter(|_| self.settings().obey_robots).map_or(0.0, Robots::delay_seconds)
    }
}

impl SiteAudit {
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), BadSetting> {
        self.header.settings = settings.checked()?;
        Ok(())
    }
}
