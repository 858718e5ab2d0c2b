//! Bounds on a site audit. `docs/limits.md` lists them for users.

use crate::limits::MB;

pub const DEFAULT_PAGES: u32 = 500;
pub const PAGES: u32 = 100_000;
pub const DEFAULT_ROUTES: u32 = 500;
pub const ROUTES: u32 = 20_000;
/// Addresses waiting to be asked for. Any more are counted as left out.
pub const QUEUED: usize = 1_000_000;

/// Four times what RFC 9309 asks crawlers to read.
pub const ROBOTS_BYTES: usize = 2 * MB;
/// Unpacked. The sitemap protocol allows 50 MB.
pub const SITEMAP_BYTES: usize = 64 * MB;
pub const SITEMAPS: usize = 500;
/// One audit's findings and links, as JSON. They are held in memory.
pub const RECORD_BYTES: usize = 256 * MB;
/// An audit in a file, snapshots included.
pub const IMPORT_BYTES: usize = 500 * MB;
/// Files, API calls and the like whose status and type are kept.
pub const HEADS: usize = 2_000;

/// Redirects and files are no pages, but they are requests.
pub fn requests(page_limit: u32) -> usize {
    page_limit as usize * 4 + 1000
}
