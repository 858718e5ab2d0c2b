//! What to ask for next.
//!
//! Answers come in any order, but their links join the queue in the order that they were asked for.
//! So a page limit always cuts an unchanged site at the same place.

mod follow;
mod lane;

use foldhash::HashSet;
use lane::Lane;

use super::limits;
use super::read;
use super::record::{Outcome, Record, Records, Step};
use super::robots::Robots;
use super::saved::{Progress, Settings};
use super::scope::{Site, document_of};
use crate::engine::limits::{ATTEMPTS, WAIT_SECONDS};
use crate::engine::pace::Pace;
use crate::engine::rendering::{NotDrawn, Rendering};
use crate::engine::response::{Failure, Fetched};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Task {
    pub step: Step,
    pub address: String,
    place: usize,
    attempt: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    Do(Task),
    /// Milliseconds, as the server or robots.txt asked.
    Wait(u32),
    /// Nothing can start until a task under way ends.
    Busy,
    /// With the reason. The audit can be resumed.
    Halt(String),
    Done,
}

pub struct Crawl {
    site: Site,
    settings: Settings,
    lanes: [Lane; Step::ALL.len()],
    robots: Result<Robots, String>,
    pace: Pace,
    under_way: usize,
    /// Taken from a lane, or turned away by the server, and waiting for their turn.
    ready: Vec<Task>,
    halt: Option<String>,
    /// Each page counted against the limit, by where it landed.
    pages: HashSet<String>,
    /// From sitemaps. They wait until the start page's own links are in the queue.
    listed: Vec<String>,
    /// Each route found, within the limit or not.
    routes: HashSet<String>,
    /// Drawn screens.
    screens: u32,
    unsaved: Vec<String>,
}

impl Crawl {
    pub fn new(site: Site, settings: Settings) -> Self {
        let start = site.start_address().to_owned();
        let mut crawl = Self {
            site,
            settings,
            lanes: Default::default(),
            robots: Ok(Robots::default()),
            pace: Pace::default(),
            under_way: 0,
            ready: Vec::new(),
            halt: None,
            pages: HashSet::default(),
            listed: Vec::new(),
            routes: HashSet::default(),
            screens: 0,
            unsaved: Vec::new(),
        };
        crawl.lane(Step::Robots).add("/robots.txt");
        crawl.lane(Step::Page).add(document_of(&start));
        crawl.lane(Step::Screen).add(document_of(&start));
        crawl.follow(&start);
        crawl
    }

    /// A wait that the server asked for outlasts a pause.
    pub fn after(self, earlier: &Self) -> Self {
        Self { pace: earlier.pace.clone(), ..self }
    }

    pub fn next(&mut self, records: &mut Records, now: f64) -> Next {
        if records.bytes > limits::RECORD_BYTES {
            let limit = limits::RECORD_BYTES / crate::limits::MB;
            self.halt(format!(
                "This audit’s findings have reached the limit of {limit} MB, so it cannot go on."
            ));
        }
        if let Some(reason) = &self.halt {
            return if self.under_way > 0 { Next::Busy } else { Next::Halt(reason.clone()) };
        }
        while self.ready.is_empty() {
            let Some(task) = self.take_task() else {
                return if self.under_way > 0 { Next::Busy } else { Next::Done };
            };
            if records.get(task.step, &task.address).is_some_and(Outcome::is_final)
                || !self.is_wanted(&task, records)
            {
                self.finish(&task, None, records);
            } else if let Some(refusal) = self.refusal(task.step, &task.address) {
                self.finish(&task, Some(refusal), records);
            } else {
                self.ready.push(task);
            }
        }
        if self.under_way >= self.pace.at_once {
            return Next::Busy;
        } else if let Some(wait) = self.pace.wait(now) {
            return Next::Wait(wait);
        }
        self.pace.started(now);
        self.under_way += 1;
        Next::Do(self.ready.remove(0))
    }

    pub fn fetched(&mut self, task: Task, fetched: &Fetched, records: &mut Records, now: f64) {
        self.under_way -= 1;
        let answer = fetched.as_ref().ok();
        let busy = answer.filter(|answer| answer.is_busy());
        if matches!(fetched, Err(Failure::Stopped))
            || busy.is_some_and(|answer| self.retry(&task, answer.retry_after_seconds, now))
        {
            return;
        }
        self.pace.answered();
        let mut outcome = read::fetched(&self.site, task.step, fetched, self.request_limit());
        if let Some(visit) = outcome.visit().filter(|visit| visit.landed != task.address) {
            outcome = self.refusal(task.step, &visit.landed).unwrap_or(outcome);
        }
        self.finish(&task, Some(outcome), records);
    }

    pub fn rendered(&mut self, task: Task, rendering: &Rendering, records: &mut Records, now: f64) {
        self.under_way -= 1;
        match rendering {
            Rendering::NotDrawn(why @ NotDrawn::Interrupted) => self.halt = Some(why.to_string()),
            Rendering::Drawn(drawn) if matches!(drawn.status, 429 | 503) && self.retry(&task, None, now) => {}
            _ => self.finish(&task, Some(read::rendered(&self.site, rendering)), records),
        }
    }

    /// Starts nothing more.
    pub fn halt(&mut self, reason: String) {
        self.halt.get_or_insert(reason);
    }

    /// The records made since the last call, as JSON.
    pub fn take_unsaved(&mut self) -> Vec<String> {
        std::mem::take(&mut self.unsaved)
    }

    pub fn progress(&self) -> Progress {
        let left = |step| self.lanes[step as usize].left() as u32;
        let past_limit = (self.routes.len() as u32).saturating_sub(self.settings.route_limit);
        Progress {
            pages: self.pages.len() as u32,
            pages_left: left(Step::Page),
            screens: self.screens,
            screens_left: if self.settings.walk { left(Step::Screen) + past_limit } else { 0 },
            sitemaps_left: left(Step::Sitemap),
        }
    }

    fn lane(&mut self, step: Step) -> &mut Lane {
        &mut self.lanes[step as usize]
    }

    /// Redirects and files are no pages, but they are requests.
    fn request_limit(&self) -> usize {
        self.settings.page_limit as usize * 4 + 1000
    }

    /// A step starts only when those before it are idle, and a screen is drawn alone.
    fn take_task(&mut self) -> Option<Task> {
        let open = Step::ALL.into_iter().find(|&step| self.lanes[step as usize].open() > 0);
        let has_room = |&step: &Step| {
            let lane = &self.lanes[step as usize];
            let is_under_limit = match step {
                Step::Sitemap => lane.taken() < limits::SITEMAPS,
                Step::Page => {
                    self.pages.len() + lane.open() < self.settings.page_limit as usize
                        && lane.taken() < self.request_limit()
                }
                Step::Screen => lane.open() == 0,
                Step::Robots | Step::Text => true,
            };
            is_under_limit && lane.peek().is_some() && open.is_none_or(|open| open == step)
        };
        let step = Step::ALL.into_iter().find(has_room)?;
        let (place, address) = self.lane(step).take()?;
        Some(Task { step, address, place, attempt: 1 })
    }

    /// Only a document that was fetched as a page is drawn.
    fn is_wanted(&self, task: &Task, records: &Records) -> bool {
        task.step != Step::Screen
            || self.settings.walk && records.visit(Step::Page, document_of(&task.address)).is_some()
    }

    fn refusal(&self, step: Step, address: &str) -> Option<Outcome> {
        match &self.robots {
            _ if !self.settings.obey_robots || step == Step::Robots => None,
            Ok(robots) => (!robots.allows(document_of(address))).then_some(Outcome::Disallowed),
            Err(reason) => Some(Outcome::Failed(format!(
                "robots.txt could not be read, so nothing was asked for. {reason}"
            ))),
        }
    }

    /// Backs off, and says whether the task stays open.
    fn retry(&mut self, task: &Task, retry_after: Option<u32>, now: f64) -> bool {
        let seconds = retry_after.unwrap_or(1 << (task.attempt - 1));
        if seconds > WAIT_SECONDS {
            let wait = crate::wording::count(seconds.div_ceil(60), "minute");
            self.halt = Some(format!("The server asked unbang to wait {wait}. Resume the audit after that."));
            return true;
        }
        let goes_on = task.attempt < ATTEMPTS;
        self.pace.back_off(if goes_on || retry_after.is_some() { seconds } else { 1 }, now);
        self.ready.extend(goes_on.then(|| Task { attempt: task.attempt + 1, ..task.clone() }));
        goes_on
    }

    fn finish(&mut self, task: &Task, outcome: Option<Outcome>, records: &mut Records) {
        if let Some(outcome) = outcome {
            let record = Record { step: task.step, address: task.address.clone(), outcome };
            let json = record.to_json();
            records.bytes += json.len();
            self.unsaved.push(json);
            records.insert(record);
        }
        self.lane(task.step).finish(task.place);
        while let Some(address) = self.lane(task.step).close_next() {
            self.learn_from(task.step, &address, records);
        }
    }
}
