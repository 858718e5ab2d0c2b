//! Bounds on a route map and on what it is made from.

use crate::limits::MB;
pub use crate::limits::{ADDRESS_BYTES, ROUTES};

/// Rows that are patterns, each of which may be tried on every other row.
pub const PATTERNS: usize = 1_000;
/// Parameters in one pattern: Apache numbers its captures with one digit.
pub const PARAMETERS: usize = 9;
/// A map as JSON or CSV.
pub const MAP_BYTES: usize = 32 * MB;
/// Maps that were replaced, and can be brought back.
pub const EARLIER_MAPS: usize = 5;
/// Rows in all but the latest of those, as the browser’s storage is small.
pub const EARLIER_ROWS: usize = 20_000;
/// Real paths that the site is asked for before the move.
pub const ASKED_PATHS: usize = 200;
/// A report or a saved audit that a kit is made from.
pub const REPORT_BYTES: usize = 512 * MB;

/// Verify asks for at most one address in this time.
pub const VERIFY_PAUSE_MS: u32 = 250;
/// The longest that Verify waits for a busy server before it asks once more.
pub const VERIFY_BACK_OFF_SECONDS: u32 = 60;
