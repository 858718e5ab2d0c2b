//! An audit as one JSON file.

use std::io::{self, Write};

use serde::Deserialize;

use super::{AuditHeader, BadSetting, FORMAT, Record, VERSION};
use crate::limits::MB;
use crate::site::limits::IMPORT_BYTES;
use crate::site::{SiteAudit, decode};

/// A rendered address, from its path on, with its script-free HTML.
pub type ScreenCopy = (String, String);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("This file is larger than the limit of {} MB.", IMPORT_BYTES / MB)]
    TooLarge,
    #[error("This is not a saved audit. Make one with Export under History, or with `unbang audit --save`.")]
    NotAnAudit,
    #[error("This audit was saved by a newer version of unbang. Update unbang to open it.")]
    Newer,
    #[error("This audit is damaged or cut short: {0}.")]
    Damaged(String),
    #[error(transparent)]
    BadSetting(#[from] BadSetting),
}

#[derive(Debug)]
pub struct SavedAudit {
    pub audit: SiteAudit,
    pub copies: Vec<ScreenCopy>,
}

#[derive(Deserialize)]
struct Parts {
    header: AuditHeader,
    #[serde(default)]
    records: Vec<Record>,
    #[serde(default)]
    snapshots: Vec<ScreenCopy>,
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

pub fn read(file: &[u8]) -> Result<SavedAudit, ImportError> {
    check_size(file.len() as f64)?;
    let text = decode(file);
    match serde_json::from_str(&text) {
        Ok(Envelope { header: Some(label) }) if label.format == FORMAT && label.version > VERSION => {
            return Err(ImportError::Newer);
        }
        Ok(Envelope { header: Some(label) }) if label.format == FORMAT => {}
        Err(error) if text.contains(FORMAT) => return Err(damaged(error)),
        _ => return Err(ImportError::NotAnAudit),
    }
    let Parts { header, records, snapshots } = serde_json::from_str(&text).map_err(damaged)?;
    header.settings.checked()?;
    let header = AuditHeader { version: VERSION, ..header };
    let mut audit =
        SiteAudit::new(header).map_err(|_| ImportError::Damaged("its start is no web address".into()))?;
    records.into_iter().for_each(|record| audit.records.insert(record));
    Ok(SavedAudit { audit, copies: snapshots })
}

/// One record or copy a line. The copies may come from a disk, one by one.
pub fn write(
    audit: &SiteAudit,
    copies: impl Iterator<Item = io::Result<ScreenCopy>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let before = |index| if index == 0 { "\n" } else { ",\n" };
    write!(out, "{{\"header\":{},\n\"records\":[", serde_json::to_string(&audit.header)?)?;
    for (index, record) in audit.records.as_json().enumerate() {
        write!(out, "{}{record}", before(index))?;
    }
    write!(out, "],\n\"snapshots\":[")?;
    for (index, copy) in copies.enumerate() {
        write!(out, "{}{}", before(index), serde_json::to_string(&copy?)?)?;
    }
    writeln!(out, "]}}")
}

/// For use before a file is read.
pub fn check_size(bytes: f64) -> Result<(), ImportError> {
    if bytes > IMPORT_BYTES as f64 { Err(ImportError::TooLarge) } else { Ok(()) }
}

/// Records in JSON as one array, which is how the browser stores them.
pub fn batch(records: &[String]) -> String {
    format!("[{}]", records.join(","))
}

impl SiteAudit {
    /// A later record replaces an earlier one of the same address.
    pub fn restore(&mut self, batch: &str) -> Result<(), ImportError> {
        let records: Vec<Record> = serde_json::from_str(batch).map_err(damaged)?;
        records.into_iter().for_each(|record| self.records.insert(record));
        self.records.bytes += batch.len();
        Ok(())
    }
}

fn damaged(error: serde_json::Error) -> ImportError {
    ImportError::Damaged(format!("it cannot be read from line {}, column {}", error.line(), error.column()))
}
