//! A site audit, with no I/O.
//!
//! ```text
//! crawl ─ task ─ (a driver fetches or renders) ─ read ─ saved records ─ results
//! ```
//!
//! [`crawl::Crawl`] decides what to ask for next, and passes over what the records already hold, so
//! resuming is starting again. [`results::Results`] derives everything from the records alone,
//! whatever order they came in.

pub mod crawl;
pub mod limits;
pub mod read;
pub mod results;
pub mod saved;

use crate::engine::scope::Site;
use results::Results;
use saved::{AuditHeader, Records};

#[derive(Debug)]
pub struct SiteAudit {
    pub header: AuditHeader,
    pub site: Site,
    pub records: Records,
}

impl SiteAudit {
    pub fn new(header: AuditHeader) -> crate::Result<Self> {
        let site = Site::new(&header.start, header.root.as_deref())?;
        // A name and a password in the address must reach no file.
        let header = AuditHeader { start: site.start.to_string(), ..header };
        Ok(Self { header, site, records: Records::default() })
    }

    pub fn results(&self) -> Results<'_> {
        Results::new(self)
    }
}

/// A text file as people save it: UTF-8 or, with a byte order mark, UTF-16.
fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
