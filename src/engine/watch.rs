//! Follows one page from the start of its loading until it can be read.
//!
//! A driver looks at the page again and again. Each time it passes on [`Orders`], and brings back an [`Activity`].

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use url::Url;

use super::content::is_waiting_line;
use super::limits::{DOCUMENTS, RENDER_SECONDS};
use super::polls::Polls;
use super::rendering::{NotRendered, RenderedPage, Rendering, is_long_poll, is_tracker, is_tracking_pixel};
use super::writes::may_send;
use crate::address::is_internal;
use crate::page::shell::mount_selectors;

/// The longest time between looks. A page that comes to rest calls for one sooner.
const LOOK_AGAIN_MS: f64 = 100.0;
/// With no request or timer open, this much quiet ends the loading.
const QUIET_MS: f64 = 30.0;
/// For a page that also works where unbang cannot see: in a worker, a socket or a database.
const LONG_QUIET_MS: f64 = 400.0;
/// How long a page may stay blank or keep changing, not counting the time that it waits for requests.
const RESTLESS_MS: f64 = 3_000.0;
/// After this much quiet, a page that waits for nothing but a timer has its clock put forward.
const SKIP_QUIET_MS: f64 = 60.0;
/// A longer timer is a time-out or a slide show.
const SOON_MS: f64 = 2_500.0;
/// A timer that keeps setting itself is a clock or an animation.
const LONGEST_CHAIN: u32 = 8;
/// The longest pause between an animation's frames.
const FRAME_MS: f64 = 34.0;
/// Enough for a script to end a slide or a fade.
const ANIMATION_MS: u32 = 1_500;

/// What a page is doing.
#[derive(Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Activity {
    pub is_loaded: bool,
    pub requests: Vec<OpenRequest>,
    /// New requests that wait for leave to go out.
    pub writes: Vec<Write>,
    pub timers: Vec<Timer>,
    /// Since the last change to the DOM, or the end of a request.
    pub quiet_ms: f64,
    pub has_unseen_work: bool,
    /// The start of the visible text, where the orders asked for it.
    #[tsify(type = "string | null")]
    pub text: Option<String>,
    /// Along with the text: the element that the app renders into holds nothing.
    pub has_empty_mount: bool,
    /// The orders named a link that is not there.
    pub missed_click: bool,
}

impl Activity {
    /// Whether the clock may be put forward. A timer may be a time-out for work that is still under way.
    fn may_skip(&self) -> bool {
        !self.has_unseen_work && self.requests.is_empty()
    }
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

#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Timer {
    /// As it was set.
    pub delay_ms: f64,
    pub left_ms: f64,
    /// How many timers, each set by the one before, led to it.
    pub depth: u32,
    /// It is an interval, or an interval led to it.
    pub repeats: bool,
}

impl Timer {
    fn may_bring_content(&self) -> bool {
        !self.repeats && self.delay_ms <= SOON_MS && self.depth < LONGEST_CHAIN
    }

    fn animates(&self) -> bool {
        self.delay_ms <= FRAME_MS && !self.may_bring_content()
    }
}

/// A message through a WebSocket counts as a POST.
#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Write {
    pub id: u32,
    pub method: String,
    pub url: String,
    pub body: String,
    /// It is the GET of an image that is not on the page.
    #[serde(default)]
    #[tsify(optional)]
    pub is_image: bool,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Orders {
    /// The id of each write that may go out.
    pub release: Vec<u32>,
    /// The addresses of the POSTs among them.
    pub posts_to: Vec<String>,
    pub refuse: Vec<u32>,
    /// How far to put the page's clock forward.
    pub skip_ms: u32,
    /// The href of a link to click.
    #[tsify(type = "string | null")]
    pub click: Option<String>,
    /// Selectors for where the app may render, the likeliest first.
    pub mounts: Vec<&'static str>,
    /// Reading the text lays the page out, so it is asked for only where it decides something.
    pub wants_text: bool,
}

#[derive(Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(tag = "do", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Move {
    /// After this long at most, or as soon as the page says that it has come to rest.
    Look {
        after_ms: u32,
        orders: Orders,
    },
    Read,
    GiveUp {
        why: NotRendered,
    },
}

/// What holds for every page of one run.
#[derive(Clone)]
pub struct RenderRules {
    site: Url,
    pub allows_posts: bool,
    polls: Polls,
}

impl RenderRules {
    pub fn new(site: &Url, allows_posts: bool) -> Self {
        Self { site: site.clone(), allows_posts, polls: Polls::default() }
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
        Watch {
            rules: self.clone(),
            click,
            deadline,
            idle_since: None,
            idle_ms: 0.0,
            has_skipped_animation: false,
            timed_out: false,
        }
    }

    /// Whether the page may be waiting for it, were the page to show its content already.
    fn may_bring_content(&self, request: &OpenRequest) -> bool {
        request.is_navigation || !self.polls.is_one(request, self.is_on_site(&request.url))
    }

    fn orders_for(&self, writes: &[Write]) -> Orders {
        let mut orders = Orders::default();
        for Write { id, method, url, body, is_image } in writes {
            if !self.may_send(method, url, body) || *is_image && is_tracking_pixel(url) {
                orders.refuse.push(*id);
                continue;
            }
            orders.release.push(*id);
            orders.posts_to.extend((method == "POST" && url.starts_with("http")).then(|| url.clone()));
        }
        orders
    }
}

pub struct Watch {
    rules: RenderRules,
    click: Option<String>,
    deadline: f64,
    /// The time of the last look, if the page was waiting for no request then.
    idle_since: Option<f64>,
    idle_ms: f64,
    has_skipped_animation: bool,
    timed_out: bool,
}

impl Watch {
    /// `activity` is `None` while no document answers. `documents` is how many have begun to load so far.
    pub fn next(&mut self, activity: Option<Activity>, documents: u32, now: f64) -> Move {
        if documents > DOCUMENTS {
            return Move::GiveUp { why: NotRendered::Loops };
        }
        self.timed_out = now >= self.deadline;
        let Some(activity) = activity else {
            self.idle_since = None;
            return if self.timed_out {
                Move::GiveUp { why: NotRendered::TimedOut }
            } else {
                look(LOOK_AGAIN_MS, Orders::default())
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
        let is_idle = activity.is_loaded
            && activity.writes.is_empty()
            && !activity.requests.iter().any(|request| self.rules.may_bring_content(request));
        let last_idle = std::mem::replace(&mut self.idle_since, is_idle.then_some(now));
        self.idle_ms += last_idle.filter(|_| is_idle).map_or(0.0, |last| now - last);
        let awaited = activity.timers.iter().filter(|timer| timer.may_bring_content());
        let timer_ms = awaited.map(|timer| timer.left_ms).reduce(f64::min);
        if !activity.writes.is_empty() {
            return look(0.0, self.rules.orders_for(&activity.writes));
        } else if !is_idle {
            // A background tab's timers fire only when it is looked at.
            return look(timer_ms.unwrap_or(LOOK_AGAIN_MS), Orders::default());
        }
        let is_restless = self.idle_ms > RESTLESS_MS;
        match timer_ms.filter(|_| !is_restless) {
            Some(timer_ms) => self.wait_for_timer(timer_ms, &activity),
            None if !self.has_skipped_animation
                && activity.may_skip()
                && activity.timers.iter().any(Timer::animates) =>
            {
                self.has_skipped_animation = true;
                look(0.0, Orders { skip_ms: ANIMATION_MS, ..Orders::default() })
            }
            None => self.read_once_quiet(&activity, is_restless),
        }
    }

    fn wait_for_timer(&mut self, timer_ms: f64, activity: &Activity) -> Move {
        let until_skip = SKIP_QUIET_MS - activity.quiet_ms;
        if !activity.may_skip() || timer_ms < QUIET_MS {
            look(timer_ms, Orders::default())
        } else if until_skip > 0.0 {
            look(timer_ms.min(until_skip), Orders::default())
        } else {
            self.idle_ms += timer_ms;
            look(0.0, Orders { skip_ms: timer_ms.ceil() as u32, ..Orders::default() })
        }
    }

    fn read_once_quiet(&mut self, activity: &Activity, is_restless: bool) -> Move {
        let glance = |after_ms| look(after_ms, Orders { wants_text: true, ..Orders::default() });
        let quiet = if activity.has_unseen_work { LONG_QUIET_MS } else { QUIET_MS };
        let until_quiet = if is_restless { 0.0 } else { quiet - activity.quiet_ms };
        let Some(text) = activity.text.as_ref().filter(|_| until_quiet <= 0.0) else {
            return glance(until_quiet);
        };
        let may_get_data = activity.requests.iter().any(|request| !is_long_poll(&request.url));
        let is_waiting = text.trim().is_empty() || text.lines().any(is_waiting_line);
        let lacks_content = is_waiting || activity.has_empty_mount && !activity.requests.is_empty();
        if lacks_content && (may_get_data || !is_restless) {
            return glance(LOOK_AGAIN_MS);
        }
        match self.click.take() {
            None => Move::Read,
            click => {
                (self.idle_since, self.idle_ms) = (None, 0.0);
                look(0.0, Orders { click, ..Orders::default() })
            }
        }
    }

    pub fn finish(&self, page: RenderedPage) -> Rendering {
        self.rules.polls.learn_from(&page.requests);
        match self.rules.is_on_site(&page.snapshot.url) {
            true => Ok(Box::new(RenderedPage { timed_out: self.timed_out, ..page })),
            false => Err(NotRendered::NotLoaded),
        }
    }
}

fn look(after_ms: f64, orders: Orders) -> Move {
    let orders = Orders { mounts: mount_selectors(), ..orders };
    Move::Look { after_ms: after_ms.clamp(0.0, LOOK_AGAIN_MS).ceil() as u32, orders }
}
