//! Follows one page from the start of its loading until it can be read.
//!
//! A driver looks at the page again and again. Each time it passes on [`Orders`], and brings back an [`Activity`].

use std::sync::{Arc, Mutex};

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use url::Url;

use super::content::is_waiting_line;
use super::limits::RENDER_SECONDS;
use super::rendering::{NotRendered, RenderedPage, Rendering, is_long_poll, is_tracker};
use super::writes::may_send;
use crate::address::is_internal;

const LOOK_AGAIN_MS: u32 = 15;
/// With no request or timer open, this much quiet ends the loading.
const QUIET_MS: f64 = 30.0;
/// For a page that also works where unbang cannot see: in a worker, a socket or a database.
const LONG_QUIET_MS: f64 = 400.0;
/// How long a page may stay blank or keep changing, not counting the time that it waits for requests.
const RESTLESS_MS: f64 = 3_000.0;
/// A request that stays open this long, on a page that shows its content, is a long poll.
const LONG_POLL_MS: f64 = 4_000.0;
/// So is one that is sent this many times.
const POLL_REPEATS: u32 = 3;

/// What a page is doing.
#[derive(Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Activity {
    pub is_loaded: bool,
    pub requests: Vec<OpenRequest>,
    /// New requests that wait for leave to go out.
    pub writes: Vec<Write>,
    /// Timers that will fire soon.
    pub timers: u32,
    /// Since the last change to the DOM, or the end of a request.
    pub quiet_ms: f64,
    pub has_unseen_work: bool,
    /// The start of the visible text, where the orders asked for it.
    #[tsify(type = "string | null")]
    pub text: Option<String>,
    /// The orders named a link that is not there.
    pub missed_click: bool,
}

#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OpenRequest {
    pub url: String,
    pub age_ms: f64,
    /// How many times the page has sent it.
    pub repeats: u32,
    /// The page is on its way there.
    #[serde(default)]
    pub is_navigation: bool,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct Write {
    pub id: u32,
    pub method: String,
    pub url: String,
    pub body: String,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Orders {
    /// The id and the address of each write that may go out.
    pub release: Vec<(u32, String)>,
    pub refuse: Vec<u32>,
    /// The href of a link to click.
    #[tsify(type = "string | null")]
    pub click: Option<String>,
    /// Reading the text lays the page out, so it is asked for only where it decides something.
    pub wants_text: bool,
}

#[derive(Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "do", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Move {
    Look { after_ms: u32, orders: Orders },
    Read,
    GiveUp { why: NotRendered },
}

/// What holds for every page of one run.
#[derive(Clone)]
pub struct RenderRules {
    site: Url,
    pub allows_posts: bool,
    /// Without their queries. The first page to show one spares the others the wait.
    long_polls: Arc<Mutex<HashSet<String>>>,
}

impl RenderRules {
    pub fn new(site: &Url, allows_posts: bool) -> Self {
        Self { site: site.clone(), allows_posts, long_polls: Arc::default() }
    }

    pub fn is_on_site(&self, url: &str) -> bool {
        Url::parse(url).is_ok_and(|url| is_internal(&self.site, &url))
    }

    /// Leave to send POSTs is for the site's data, and not for its trackers.
    pub fn may_send(&self, method: &str, url: &str, body: &str) -> bool {
        may_send(method, body, self.allows_posts && !is_tracker(url))
    }

    pub fn watch(&self, click: Option<String>, now: f64) -> Watch {
        let deadline = now + f64::from(RENDER_SECONDS) * 1000.0;
        Watch { rules: self.clone(), click, deadline, idle_since: None, idle_ms: 0.0, timed_out: false }
    }

    /// Whether the page may be waiting for it, were the page to show its content already.
    fn may_bring_content(&self, request: &OpenRequest) -> bool {
        if request.is_navigation {
            return true;
        }
        let address = request.url.split('?').next().unwrap_or_default();
        if self.is_on_site(address) && names_a_file(address) && request.repeats < POLL_REPEATS {
            return true;
        }
        let mut known = self.long_polls.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if request.age_ms > LONG_POLL_MS {
            known.insert(address.into());
        }
        !(known.contains(address) || request.repeats >= POLL_REPEATS || is_long_poll(address))
    }
}

pub struct Watch {
    rules: RenderRules,
    click: Option<String>,
    deadline: f64,
    /// The time of the last look, if the page was waiting for no request then.
    idle_since: Option<f64>,
    idle_ms: f64,
    timed_out: bool,
}

impl Watch {
    /// `activity` is `None` while no document answers.
    pub fn next(&mut self, activity: Option<Activity>, now: f64) -> Move {
        self.timed_out = now >= self.deadline;
        let Some(activity) = activity else {
            self.idle_since = None;
            return if self.timed_out {
                Move::GiveUp { why: NotRendered::TimedOut }
            } else {
                look(Orders::default())
            };
        };
        if activity.missed_click {
            return Move::GiveUp { why: NotRendered::NoSuchLink };
        } else if activity
            .requests
            .iter()
            .any(|request| request.is_navigation && !self.rules.is_on_site(&request.url))
        {
            return Move::GiveUp { why: NotRendered::NotLoaded };
        } else if self.timed_out {
            return Move::Read;
        }
        let mut orders = Orders::default();
        for Write { id, method, url, body } in &activity.writes {
            match self.rules.may_send(method, url, body) {
                true => orders.release.push((*id, url.clone())),
                false => orders.refuse.push(*id),
            }
        }
        let is_idle = activity.is_loaded
            && activity.writes.is_empty()
            && !activity.requests.iter().any(|request| self.rules.may_bring_content(request));
        let last_idle = std::mem::replace(&mut self.idle_since, is_idle.then_some(now));
        self.idle_ms += last_idle.filter(|_| is_idle).map_or(0.0, |last| now - last);

        let quiet = if activity.has_unseen_work { LONG_QUIET_MS } else { QUIET_MS };
        let is_restless = self.idle_ms > RESTLESS_MS;
        orders.wants_text = is_idle && (is_restless || activity.timers == 0);
        let is_calm = is_restless || activity.timers == 0 && activity.quiet_ms >= quiet;
        let Some(text) = activity.text.filter(|_| is_idle && is_calm) else { return look(orders) };
        let is_waiting = text.trim().is_empty() || text.lines().any(is_waiting_line);
        if is_waiting && !(is_restless && activity.requests.iter().all(|request| is_long_poll(&request.url)))
        {
            return look(orders);
        }
        match self.click.take() {
            None => Move::Read,
            click => {
                (self.idle_since, self.idle_ms) = (None, 0.0);
                look(Orders { click, ..Orders::default() })
            }
        }
    }

    pub fn finish(&self, page: RenderedPage) -> Rendering {
        match self.rules.is_on_site(&page.snapshot.url) {
            true => Ok(Box::new(RenderedPage { timed_out: self.timed_out, ..page })),
            false => Err(NotRendered::NotLoaded),
        }
    }
}

/// A file that is slow to come is no long poll.
fn names_a_file(address: &str) -> bool {
    address
        .rsplit_once('.')
        .is_some_and(|(_, ending)| ["css", "html", "js", "json", "md", "mjs"].contains(&ending))
}

fn look(orders: Orders) -> Move {
    Move::Look { after_ms: LOOK_AGAIN_MS, orders }
}
