//! A whole site: state machines with no I/O.
//!
//! ```text
//! crawl ─ task ─ (the browser fetches or draws) ─ read ─ records ─ survey ─ report · drawing · compare
//! ```
//!
//! An audit is its [`saved::AuditHeader`] and its [`record::Records`]. [`crawl::Crawl`] decides what to ask
//! for next, and passes over what the records already hold, so resuming is starting again.
//! [`survey::Survey`] derives every result from the records alone, whatever order they came in.

pub mod compare;
pub mod crawl;
pub mod drawing;
mod export;
pub mod leftovers;
pub mod limits;
mod merge;
mod omissions;
pub mod overview;
mod read;
pub mod record;
pub mod repeats;
pub mod robots;
pub mod routes;
pub mod saved;
pub mod scope;
pub mod sitemap;
pub mod survey;

/// A text file as people save it: UTF-8 or, with a byte order mark, UTF-16.
fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
