//! Bounds on what is asked of a site. `docs/limits.md` lists them for users.

/// One request, from its start to its last byte.
pub const REQUEST_SECONDS: u32 = 20;
/// One address, from the start of its loading until it has settled.
pub const RENDER_SECONDS: u32 = 15;
pub const DEFAULT_AT_ONCE: u32 = 6;
pub const AT_ONCE: u32 = 16;
/// Pages rendered at once, each in a tab with cookies and storage of its own.
pub const LANES: usize = 6;
/// A lane takes as long to open as a few pages to render, so a run begins with fewer.
pub const FIRST_LANES: usize = 4;
pub const RENDERS_IN_FIRST_LANES: usize = 24;
pub const REDIRECTS: usize = 20;
/// Documents that one address may go through by script before it is taken to loop.
pub const DOCUMENTS: u32 = 8;
/// Requests for one address that a busy server turns away.
pub const ATTEMPTS: u32 = 4;
/// A longer `Retry-After` stops the audit, and a longer `Crawl-delay` is cut to this.
pub const WAIT_SECONDS: u32 = 120;
