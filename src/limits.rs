//! Bounds on input, each set well above what real sites bring. `docs/limits.md` lists them for users.

pub const MB: usize = 1 << 20;

/// One page's HTML, served or live.
pub const PAGE_BYTES: usize = 64 * MB;
/// Links of any class in one document.
pub const LINKS: usize = 1_000_000;
/// One link that needs attention. Chromium refuses to follow a longer address.
pub const HREF_BYTES: usize = 2 * MB;
/// The addresses listed for one page, together: a long `<base href>` is repeated in each of them.
pub const LISTED_BYTES: usize = 128 * MB;
/// Same-origin frames in one page.
pub const FRAMES: usize = 1_000;
/// Routes of one app. It is also the most addresses that one sitemap may hold.
pub const ROUTES: usize = 50_000;
/// One old address or real path. Escaped, it still fits nginx's longest word.
pub const ADDRESS_BYTES: usize = 1_000;
