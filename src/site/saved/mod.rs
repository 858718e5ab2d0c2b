//! An audit as it is saved, in the browser and in a file. Every later version must read all of it.

pub mod file;
mod header;
mod record;
mod visit;

pub use header::{AuditHeader, BadSetting, FORMAT, Progress, Settings, VERSION};
pub use record::{Head, Listing, Outcome, Record, Records, Step};
pub use visit::{AddressList, Visit};
