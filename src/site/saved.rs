//! An audit as it is saved, in the browser and in a file. Later versions must still read this one.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::limits::{self, IMPORT_BYTES};
use super::record::Record;
use super::scope::Site;
use crate::limits::MB;

pub const FORMAT: &str = "unbang-audit";
pub const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("This file is larger than the limit of {} MB.", IMPORT_BYTES / MB)]
    TooLarge,
    #[error("This is not a saved audit. Choose a file made with Export under History.")]
    NotAnAudit,
    #[error("This audit was saved by a newer version of unbang. Update unbang to open it.")]
    Newer,
    #[error("This audit is damaged or cut short: {0}.")]
    Damaged(String),
    #[error("The {0} limit must be a whole number from 1 to {1}.")]
    BadLimit(&'static str, u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub page_limit: u32,
    pub route_limit: u32,
    pub walk: bool,
    pub obey_robots: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            page_limit: limits::DEFAULT_PAGES,
            route_limit: limits::DEFAULT_ROUTES,
            walk: true,
            obey_robots: true,
        }
    }
}

impl Settings {
    pub fn checked(self) -> Result<Self, ImportError> {
        let limits = [("page", self.page_limit, limits::PAGES), ("route", self.route_limit, limits::ROUTES)];
        match limits.into_iter().find(|(_, value, most)| !(1..=*most).contains(value)) {
            Some((name, _, most)) => Err(ImportError::BadLimit(name, most)),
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

/// Everything about an audit but its records: enough to list it.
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
    /// Set when it finishes.
    #[tsify(type = "number | null")]
    pub score: Option<u32>,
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
        }
    }

    pub fn site(&self) -> crate::Result<Site> {
        Site::new(&self.start, self.root.as_deref())
    }
}

#[derive(Debug, Deserialize)]
pub struct SavedAudit {
    pub header: AuditHeader,
    #[serde(default)]
    pub records: Vec<Record>,
    /// Each drawn address with its HTML.
    #[serde(default)]
    pub snapshots: Vec<(String, String)>,
}

/// What every version has, read first so that a newer file is not called damaged.
#[derive(Deserialize)]
struct Envelope {
    header: Option<Label>,
}

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u32,
}

pub fn import(file: &[u8]) -> Result<SavedAudit, ImportError> {
    check_size(file.len() as f64)?;
    let text = super::decode(file);
    match serde_json::from_str(&text) {
        Ok(Envelope { header: Some(label) }) if label.format == FORMAT && label.version > VERSION => {
            return Err(ImportError::Newer);
        }
        Ok(Envelope { header: Some(label) }) if label.format == FORMAT => {}
        Err(error) if text.contains(FORMAT) => return Err(damaged(error)),
        _ => return Err(ImportError::NotAnAudit),
    }
    let saved: SavedAudit = serde_json::from_str(&text).map_err(damaged)?;
    saved.header.site().map_err(|_| ImportError::Damaged("its start is no web address".into()))?;
    saved.header.settings.checked()?;
    Ok(saved)
}

/// For use before a file is read.
pub fn check_size(bytes: f64) -> Result<(), ImportError> {
    if bytes > IMPORT_BYTES as f64 { Err(ImportError::TooLarge) } else { Ok(()) }
}

/// A JSON array of records.
pub fn records_in(json: &str) -> Result<Vec<Record>, ImportError> {
    serde_json::from_str(json).map_err(damaged)
}

fn damaged(error: serde_json::Error) -> ImportError {
    ImportError::Damaged(format!("it cannot be read from line {}, column {}", error.line(), error.column()))
}
