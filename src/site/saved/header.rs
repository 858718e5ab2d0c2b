//! Everything about an audit but its records: enough to list it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::engine::limits::{AT_ONCE, WAIT_SECONDS};
use crate::engine::pace::Pace;
use crate::report::Reach;
use crate::site::limits;

pub const FORMAT: &str = "unbang-audit";
/// Version 1 has a sentence for each reason, and keeps no screen's content.
pub const VERSION: u32 = 2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AuditHeader {
    pub format: String,
    pub version: u32,
    pub start: String,
    #[tsify(type = "string | null")]
    pub root: Option<String>,
    /// In ISO 8601, UTC.
    pub started: String,
    pub settings: Settings,
    /// A note of what was done. It is never a setting: that choice is made anew for each run.
    pub walked_as_user: bool,
    /// It ran to its end, or to its limits.
    pub is_finished: bool,
    pub progress: Progress,
    /// Set when it finishes, as is `reach`.
    #[tsify(type = "number | null")]
    pub score: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reach: Option<Reach>,
}

impl AuditHeader {
    pub fn new(start: String, root: Option<String>, started: String) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            start,
            root,
            started,
            settings: Settings::default(),
            walked_as_user: false,
            is_finished: false,
            progress: Progress::default(),
            score: None,
            reach: None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub page_limit: u32,
    pub route_limit: u32,
    pub walk: bool,
    pub obey_robots: bool,
    #[serde(default)]
    #[tsify(optional)]
    pub pace: Pace,
    /// Read the addresses that sitemaps give for another host as this site's.
    #[serde(default)]
    pub adopt_sitemaps: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            page_limit: limits::DEFAULT_PAGES,
            route_limit: limits::DEFAULT_ROUTES,
            walk: true,
            obey_robots: true,
            pace: Pace::default(),
            adopt_sitemaps: false,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("The {0} must be a whole number from {1} to {2}.")]
pub struct BadSetting(&'static str, u32, u32);

impl Settings {
    pub fn checked(self) -> Result<Self, BadSetting> {
        let bounds = [
            ("page limit", self.page_limit, 1, limits::PAGES),
            ("route limit", self.route_limit, 1, limits::ROUTES),
            ("number of requests at once", self.pace.at_once, 1, AT_ONCE),
            ("delay, in milliseconds,", self.pace.delay_ms, 0, WAIT_SECONDS * 1000),
        ];
        match bounds.into_iter().find(|(_, value, least, most)| !(least..=most).contains(&value)) {
            Some((name, _, least, most)) => Err(BadSetting(name, least, most)),
            None => Ok(self),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub pages: u32,
    /// Addresses found and not yet asked for.
    pub pages_left: u32,
    pub screens: u32,
    pub screens_left: u32,
    pub sitemaps_left: u32,
}
