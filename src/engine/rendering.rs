//! What came of rendering one address. Both drivers get it from the same scripts in the page.

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use url::Url;

use super::content::Content;
use super::limits::RENDER_SECONDS;
use super::response::is_busy;
use crate::address::is_internal;
use crate::page::tab::Snapshot;
use crate::wording::is_among;

pub type Rendering = Result<Box<RenderedPage>, NotRendered>;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RenderedPage {
    /// Its `url` is where the page ended up, fragment included.
    pub snapshot: Snapshot,
    /// Of the last document loaded; 0 where the browser does not say.
    pub status: u16,
    pub title: String,
    /// What a visitor can read: hidden elements are left out.
    pub text: String,
    pub content: Content,
    /// What its scripts asked for.
    pub requests: Vec<DataRequest>,
    pub main: MainArea,
    /// A script stopped with an error.
    pub has_thrown: bool,
    /// A password field can be seen.
    pub asks_for_password: bool,
    /// The screen as HTML with no scripts, where the driver was asked to keep one.
    #[serde(default)]
    #[tsify(optional)]
    pub copy: Option<String>,
    /// Set by the [`Watch`](super::watch::Watch): the page was still busy when its time ran out.
    #[serde(skip)]
    pub timed_out: bool,
}

/// The part of a page that holds its own content, without the menus and footers that every screen has.
#[derive(Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MainArea {
    /// It is an element that apps render into, and not the whole body.
    pub is_mount: bool,
    /// The start of its visible text.
    pub text: String,
    /// It shows a picture or a field.
    pub has_media: bool,
}

/// A `fetch` or an `XMLHttpRequest`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct DataRequest {
    pub method: String,
    pub url: String,
    pub end: RequestEnd,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum RequestEnd {
    Status(u16),
    /// No answer came.
    Failed,
    /// The page itself called it off.
    Aborted,
    /// unbang did not let it out.
    Held,
    Open,
}

impl RenderedPage {
    /// Whether the site turned away the page, or a request of the page's, for being busy.
    pub(super) fn met_busy_server(&self) -> bool {
        let Ok(page) = Url::parse(&self.snapshot.url) else { return false };
        let is_own =
            |request: &DataRequest| Url::parse(&request.url).is_ok_and(|url| is_internal(&page, &url));
        is_busy(self.status)
            || self.requests.iter().any(|request| request.end == RequestEnd::Status(429) && is_own(request))
    }
}

pub(super) fn is_out_of_time(rendering: &Rendering) -> bool {
    rendering.as_ref().map_or_else(|why| *why == NotRendered::TimedOut, |page| page.timed_out)
}

impl DataRequest {
    /// Its address without the query, which may hold a token or the time.
    pub fn name(&self) -> String {
        without_query(&self.url).into()
    }

    /// Whether its address says that it reports a visit or waits for news, and so brings no content.
    pub fn is_in_background(&self) -> bool {
        is_tracker(&self.url) || self.is_to_long_poll()
    }

    pub fn is_to_long_poll(&self) -> bool {
        is_long_poll(&self.url)
    }
}

const TRACKERS: &str = "analytics beacon collect doubleclick envelope heartbeat hit log matomo metrics pageview \
                        ping piwik plausible rum segment sentry telemetry track tracking";
const PIXELS: &str = "count counter pixel stat stats tr utm";
const PICTURES: &str = "avif jpeg jpg png svg webp";
const LONG_POLLS: &str = "comet cometd eventsource listen longpoll poll polling signalr socket sockjs sse";

pub(super) fn is_tracker(url: &str) -> bool {
    names_one_of(url, TRACKERS)
}

/// Whether an image that a script loads, and does not show, is there to report a visit.
pub(super) fn is_tracking_pixel(url: &str) -> bool {
    let is_picture = names_one_of(without_query(url).rsplit('.').next().unwrap_or_default(), PICTURES);
    !is_picture && (is_tracker(url) || names_one_of(url, PIXELS))
}

pub(super) fn is_long_poll(url: &str) -> bool {
    let asks_to_wait = |(_, query): (_, &str)| {
        query.split('&').any(|pair| pair.starts_with("wait=") || names_one_of(pair, "longpoll polling"))
    };
    names_one_of(url, LONG_POLLS) || url.split_once('?').is_some_and(asks_to_wait)
}

pub fn without_query(url: &str) -> &str {
    url.split('?').next().unwrap_or_default()
}

fn names_one_of(url: &str, names: &str) -> bool {
    let mut words = without_query(url).split(|c: char| !c.is_ascii_alphabetic());
    words.any(|word| is_among(names, word))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Tsify, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum NotRendered {
    #[error(
        "Firefox does not keep frames apart from your session. Set its Enhanced Tracking Protection to Standard or Strict."
    )]
    NoIsolation,
    #[error("No browser was found to render it.")]
    NoBrowser,
    #[error(
        "It did not load as a page of this site. If it leads to a sign-in on another, audit it signed in."
    )]
    NotLoaded,
    #[error("It was not rendered within {RENDER_SECONDS} seconds. A slower pace may help.")]
    TimedOut,
    #[error("It never stops loading: a script reloads it, or sends it round in a loop.")]
    Loops,
    #[error("The link to click was not on the page.")]
    NoSuchLink,
    #[error("The tab that unbang renders pages in was closed, or access to the site was withdrawn.")]
    Interrupted,
}
