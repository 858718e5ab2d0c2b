//! Whether served HTML is an app shell: a page whose content its scripts will render.

use memchr::memmem;

use crate::html::{Html, visible_text};

/// Where frameworks render their screens.
const MOUNTS: [&str; 8] = [
    "ng-app",
    "ng-view",
    "ui-view",
    "<app-root",
    "<router-view",
    "id=\"app\"></",
    "id=\"root\"></",
    "ecwid.com/script.js",
];
const SHELL_LINKS: usize = 20;
const SHELL_WORDS: usize = 60;

/// The quick signs come first, as most pages have none.
pub fn may_be_shell(html: &Html<'_>) -> bool {
    let bytes = html.bytes();
    // Not the end of a word, as in `listing-view`.
    let has = |mount: &str| {
        memmem::find_iter(bytes, mount).any(|at| !bytes[..at].last().is_some_and(u8::is_ascii_alphabetic))
    };
    let words = || visible_text(&html.written(&(0..bytes.len()))).split_whitespace().count();
    html.outline.has_script
        && (html.outline.anchors.is_empty()
            || !html.outline.meta_fragments.is_empty()
            || MOUNTS.into_iter().any(has)
            || html.outline.anchors.len() <= SHELL_LINKS && words() <= SHELL_WORDS)
}
