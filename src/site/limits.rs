//! Bounds on a site audit. `docs/limits.md` lists them for users.

/// One request, from its start to its last byte.
pub const REQUEST_SECONDS: u32 = 20;
/// One address, from the start of its loading until it has settled.
pub const RENDER_SECONDS: u32 = 15;
