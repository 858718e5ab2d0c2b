//! Bounds on what is asked of a site. `docs/limits.md` lists them for users.

/// One request, from its start to its last byte.
pub const REQUEST_SECONDS: u32 = 20;
/// One address, from the start of its loading until it has settled.
pub const RENDER_SECONDS: u32 = 15;
pub const REQUESTS_AT_ONCE: usize = 6;
/// Requests for one address that a busy server turns away.
pub const ATTEMPTS: u32 = 4;
/// A longer `Retry-After` stops the audit, and a longer `Crawl-delay` is cut to this.
pub const WAIT_SECONDS: u32 = 120;
