//! What Verify asks for: first the site's own files, then each route, then what those answers call for.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::Baseline;
use super::baseline::{OldScreen, robots_of};
use super::clicks::{Click, ClickTarget};
use super::limits::LOADS;
use super::noise::ChangingContent;
use super::page_load::never_settled;
use super::place::{is_at, plain_path};
use super::plan::{Case, plan};
use crate::address::from_path;
use crate::engine::pace::Pace;
use crate::engine::reason::Reason;
use crate::engine::rendering::Rendering;
use crate::engine::response::{Body, Fetched, Response};
use crate::engine::scope::{MADE_UP_ROUTE, Site};
use crate::engine::{Answer, Engine, Halt, Job, Task};
use crate::limits::PAGE_BYTES;
use crate::map::RouteMap;
use crate::site::read::robots::Robots;
use crate::site::read::{self, sign_in};
use crate::site::saved::{Outcome, Settings, Step};
use crate::site::{SiteAudit, limits};

/// A number is a place among the cases or the clicks.
#[derive(Debug)]
pub enum Purpose {
    /// Fetched and read as an audit would. With `as_link`, it is asked for as a navigation would.
    Address {
        step: Step,
        address: String,
        as_link: bool,
    },
    Answer(usize),
    Screen(usize),
    Arrival(usize),
    Click(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Site,
    Routes,
    Rest,
}

pub struct Verify {
    pub(super) site: Site,
    pub(super) map: RouteMap,
    pub(super) baseline: Option<Baseline>,
    pub(super) is_signed_in: bool,
    /// The plain paths of the documents that old addresses load.
    pub(super) app_pages: HashSet<String>,
    pub(super) cases: Vec<Case>,
    pub(super) clicks: Vec<Click>,
    pub(super) unclicked: usize,
    /// By step and address.
    pub(super) fetched: HashMap<(usize, String), Outcome>,
    /// The server's pages whose text differs, asked for again to learn what changes by itself.
    pub(super) refetched: HashMap<String, Outcome>,
    pub(super) robots: Robots,
    /// On any screen, before or after.
    pub(super) changing: ChangingContent,
    /// The case of the app's root.
    home: Option<usize>,
    stage: Stage,
    waiting: VecDeque<Purpose>,
    delay_seconds: f64,
    open: usize,
    answered: usize,
}

impl Verify {
    /// `site` is any address on the moved site. `before` is the baseline's audit.
    pub fn start(
        site: &str,
        map: RouteMap,
        before: Option<&SiteAudit>,
        pace: Pace,
        is_signed_in: bool,
    ) -> crate::Result<Engine<Self>> {
        let site = Site::new(site, Some(map.root().as_str()))?;
        let baseline = before.map(|audit| Baseline::new(audit, &site));
        let mut changing = ChangingContent::default();
        baseline
            .iter()
            .flat_map(|old| old.screens.values())
            .for_each(|screen| changing.add(&screen.changing));
        let mut cases = plan(&map, baseline.as_ref());
        for case in cases.iter_mut().filter(|case| is_signed_in && sign_in::signs_out(&case.from)) {
            case.obstacle = Some("It was left out, as it would sign you out.");
        }
        let app_pages = map.rows().iter().map(|row| plain_path(row.page())).collect();
        let (clicks, unclicked, fetched, robots, waiting, delay_seconds, open, answered) = Default::default();
        let (stage, home) = (Stage::Site, cases.iter().position(|case| case.to == map.root().as_str()));
        let mut verify = Self {
            site,
            map,
            baseline,
            is_signed_in,
            app_pages,
            cases,
            clicks,
            unclicked,
            fetched,
            refetched: HashMap::default(),
            robots,
            changing,
            home,
            stage,
            waiting,
            delay_seconds,
            open,
            answered,
        };
        verify.ask(Step::Robots, "/robots.txt".into(), false);
        verify.ask(Step::Page, verify.map.root().as_str().into(), true);
        Ok(Engine::new(verify, pace))
    }

    /// How many questions are answered, and how many are known.
    pub fn progress(&self) -> [usize; 2] {
        let to_come =
            self.cases.iter().filter(|case| case.obstacle.is_none() && case.answer.is_none()).count();
        let unasked = if self.stage == Stage::Site { 3 } else { 2 } * to_come;
        [self.answered, self.answered + self.open + self.waiting.len() + unasked]
    }

    /// Until then a difference may still prove to be noise, and no link has been clicked.
    pub(super) fn has_seen_all_routes(&self) -> bool {
        self.stage == Stage::Rest
    }

    pub(super) fn before(&self, case: &Case) -> Option<&OldScreen> {
        Some(&self.baseline.as_ref()?.screens[case.before?])
    }

    pub(super) fn outcome(&self, step: Step, address: &str) -> Option<&Outcome> {
        self.fetched.get(&(step as usize, address.into()))
    }

    pub(super) fn made_up_path(&self) -> String {
        self.map.root().as_str().to_owned() + MADE_UP_ROUTE
    }

    pub(super) fn sitemap_addresses(&self) -> Vec<String> {
        let named = self.robots.sitemaps.iter().filter_map(|address| self.site.listed(address, true)).take(1);
        let usual = ["/", self.map.root().as_str()].map(|folder| format!("{folder}sitemap.xml"));
        named.map(|url| from_path(url.as_str()).into()).chain(usual).collect()
    }

    /// Whether it is the screen that the app opens with.
    pub(super) fn is_home(&self, case: &Case) -> bool {
        self.home().is_some_and(|home| is_at(&case.to, &home.to) || is_at(&case.to, &home.ends_at))
    }

    pub(super) fn home(&self) -> Option<&Case> {
        self.home.map(|index| &self.cases[index])
    }

    fn ask(&mut self, step: Step, address: String, as_link: bool) {
        let is_new = self.outcome(step, &address).is_none();
        if is_new && !(self.is_signed_in && sign_in::signs_out(&address)) {
            self.fetched.insert((step as usize, address.clone()), Outcome::Failed(Reason::NotReached));
            self.waiting.push_back(Purpose::Address { step, address, as_link });
        }
    }

    fn begin_routes(&mut self) {
        let wanted = self.cases.iter().enumerate().filter(|(_, case)| case.obstacle.is_none());
        self.waiting.extend(wanted.map(|(index, _)| Purpose::Answer(index)));
    }

    fn begin_rest(&mut self) {
        (self.clicks, self.unclicked) = self.choose_clicks();
        self.waiting.extend((0..self.clicks.len()).map(Purpose::Click));
        let answers = self.baseline.iter().flat_map(|baseline| baseline.answers.values());
        let mut wanted: Vec<_> = answers.map(|old| (old.step, old.address.clone(), old.is_linked)).collect();
        let moved = self.cases.iter().flat_map(|case| self.moved_files(case));
        let moved: indexmap::IndexSet<_> = moved.map(|file| &file.url).collect();
        wanted.extend(
            moved.into_iter().take(limits::HEADS).map(|address| (Step::Head, address.clone(), false)),
        );
        wanted.extend(self.sitemap_addresses().into_iter().map(|address| (Step::Head, address, false)));
        wanted.push((Step::Head, self.made_up_path(), true));
        wanted.into_iter().for_each(|(step, address, as_link)| self.ask(step, address, as_link));
    }

    fn task_for(&self, inquiry: &Purpose) -> Task {
        let fetch = |address: &str, body| Task::Fetch { url: self.site.url(address), body };
        let render = |address: &str, click| Task::Render { url: self.site.url(address), click };
        match inquiry {
            Purpose::Address { step: Step::Robots, address, .. } => {
                fetch(address, Body::Any(limits::ROBOTS_BYTES))
            }
            Purpose::Address { address, as_link: true, .. } => fetch(address, Body::Html(PAGE_BYTES)),
            Purpose::Address { address, .. } => fetch(address, Body::None),
            Purpose::Answer(index) => fetch(&self.cases[*index].to, Body::Html(PAGE_BYTES)),
            Purpose::Screen(index) => render(&self.cases[*index].to, None),
            Purpose::Arrival(index) => render(&self.cases[*index].old_with_queries(), None),
            Purpose::Click(index) => {
                let Click { case, link, .. } = &self.clicks[*index];
                render(&self.cases[*case].to, Some(link.href.clone()))
            }
        }
    }

    fn take_fetched(&mut self, inquiry: Purpose, fetched: Fetched) {
        match inquiry {
            Purpose::Address { step, address, .. } => {
                let outcome = read::fetched(&self.site, &Settings::default(), step, &address, &fetched);
                if let Outcome::Robots(text) = &outcome {
                    (self.robots, self.delay_seconds) =
                        (robots_of(&outcome), Robots::parse(text).delay_seconds());
                }
                let first = self.outcome(step, &address).and_then(Outcome::visit);
                if first.is_some() {
                    self.refetched.insert(address, outcome);
                    return;
                }
                self.fetched.insert((step as usize, address.clone()), outcome);
                if step == Step::Page && self.has_lost_text(&address) {
                    self.waiting.push_back(Purpose::Address { step, address, as_link: true });
                }
            }
            Purpose::Answer(index) => {
                self.waiting.push_front(Purpose::Arrival(index));
                if fetched.as_ref().is_ok_and(|answer| answer.is_ok() && answer.may_be_html()) {
                    self.waiting.push_front(Purpose::Screen(index));
                }
                self.cases[index].answer =
                    Some(fetched.map(|answer| Response { body: Vec::new(), ..answer }));
            }
            _ => {}
        }
    }

    fn take_rendering(&mut self, inquiry: &Purpose, rendering: Rendering) {
        match *inquiry {
            Purpose::Screen(index) => {
                let load = self.page_load(&self.cases[index].to, rendering);
                self.cases[index].loads.push(load);
                let case = &self.cases[index];
                if case.loads.len() > 1 {
                    self.changing.add(&ChangingContent::among(case.loads.iter().flatten()));
                }
                let was_slow = matches!(&*case.loads, [only] if never_settled(only));
                if was_slow || case.loads.len() < LOADS && self.wants_another_load(case, case.loads.len()) {
                    self.waiting.push_front(Purpose::Screen(index));
                }
            }
            Purpose::Arrival(index) => {
                let load = self.page_load(&self.cases[index].to, rendering);
                let case = &self.cases[index];
                if case.arrival.is_none() && self.may_be_too_soon(&load, Some(case), self.home()) {
                    self.waiting.push_front(Purpose::Arrival(index));
                }
                self.cases[index].arrival = Some(load);
            }
            Purpose::Click(index) => {
                let click = &self.clicks[index];
                let load = self.page_load(&click.link.url, rendering);
                let to = if let ClickTarget::Route(to) = click.target { Some(&self.cases[to]) } else { None };
                if click.load.is_none() && self.may_be_too_soon(&load, to, Some(&self.cases[click.case])) {
                    self.waiting.push_back(Purpose::Click(index));
                }
                self.clicks[index].load = Some(load);
            }
            _ => {}
        }
    }
}

impl Job for Verify {
    type Ticket = Purpose;

    fn next_task(&mut self) -> Result<Option<(Purpose, Task)>, Halt> {
        while self.waiting.is_empty() && self.open == 0 && self.stage != Stage::Rest {
            if self.stage == Stage::Site {
                self.stage = Stage::Routes;
                self.begin_routes();
            } else {
                self.stage = Stage::Rest;
                self.begin_rest();
            }
        }
        let Some(inquiry) = self.waiting.pop_front() else { return Ok(None) };
        self.open += 1;
        let task = self.task_for(&inquiry);
        Ok(Some((inquiry, task)))
    }

    fn take_answer(&mut self, inquiry: Purpose, answer: Answer) {
        (self.open, self.answered) = (self.open - 1, self.answered + 1);
        match answer {
            Answer::Fetched(fetched) => self.take_fetched(inquiry, fetched),
            Answer::Rendered(rendering) => self.take_rendering(&inquiry, rendering),
        }
    }

    fn delay_seconds(&self) -> f64 {
        let obeys = self.baseline.as_ref().is_none_or(|baseline| baseline.header.settings.obey_robots);
        if obeys { self.delay_seconds } else { 0.0 }
    }
}
