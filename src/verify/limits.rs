//! Bounds on Verify. `docs/limits.md` lists them for users.

/// Loads of a real path whose screen differs, to learn what changes by itself.
pub const LOADS: usize = 4;
/// Links that are clicked: to routes, to sections, and to the server's own addresses.
pub const ROUTE_CLICKS: usize = 8;
pub const SECTION_CLICKS: usize = 30;
pub const SERVER_CLICKS: usize = 50;
/// Rows of one route's old and new text.
pub const SIDE_ROWS: usize = 60;
/// A site that has not moved is recorded again once its baseline is older than this.
pub const RECENT_DAYS: u32 = 7;
