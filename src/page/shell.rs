//! Whether served HTML is an app shell: a page whose content its scripts will render.

use memchr::memmem;

use super::app::is_relative;
use crate::address::looks_old;
use crate::html::{Html, visible_text};

/// Where apps render their screens, from the innermost kind to the outermost. Each has its signs in served
/// HTML, and a selector for the rendered page. Pages of every kind have a `main`, so that is no sign.
const MOUNTS: [(&[&str], &str); 3] = [
    (
        &["ng-view", "ui-view", "<router-view"],
        "[ng-view],[data-ng-view],ng-view,[ui-view],[data-ui-view],ui-view,router-view",
    ),
    (&[], "main,[role=main]"),
    (&["id=\"app\"></", "id=\"root\"></", "<app-root"], "#app,#root,app-root"),
];
/// Signs of an app that do not say where it renders.
const OTHER_SIGNS: [&str; 2] = ["ng-app", "ecwid.com/script.js"];
const SHELL_LINKS: usize = 20;
const SHELL_WORDS: usize = 60;
/// A heading, and a line for browsers that are too old.
const BARE_WORDS: usize = 20;

/// Whether rendering may show more. The quick signs come first, as most pages have none.
pub fn may_be_shell(html: &Html<'_>) -> bool {
    html.outline.has_script
        && (html.outline.anchors.is_empty()
            || !html.outline.meta_fragments.is_empty()
            || has_mount(html)
            || html.outline.anchors.len() <= SHELL_LINKS && words(html) <= SHELL_WORDS)
}

/// Whether the HTML alone says nothing about the app's links: it has scripts, no link to another
/// page or screen of its own site, and next to no text or a place for a framework to render in.
pub fn is_bare_shell(html: &Html<'_>) -> bool {
    let leads_on = |href: &str| {
        looks_old(href) && !href.contains("//")
            || is_relative(href)
            || href.starts_with('/') && !href.starts_with("//")
    };
    let outline = &html.outline;
    outline.has_script
        && !outline.has_refresh
        && outline.anchors.len() <= SHELL_LINKS
        && !outline.anchors.iter().any(|anchor| leads_on(html.value(&anchor.href).trim()))
        && (has_mount(html) || words(html) <= BARE_WORDS)
}

pub fn mount_selectors() -> Vec<&'static str> {
    MOUNTS.map(|(_, selector)| selector).into()
}

fn has_mount(html: &Html<'_>) -> bool {
    let bytes = html.bytes();
    // Not the end of a word, as in `listing-view`.
    MOUNTS.iter().flat_map(|(signs, _)| signs.iter().copied()).chain(OTHER_SIGNS).any(|mount| {
        html.may_contain(mount)
            && memmem::find_iter(bytes, mount)
                .any(|at| !bytes[..at].last().is_some_and(u8::is_ascii_alphabetic))
    })
}

fn words(html: &Html<'_>) -> usize {
    visible_text(&html.written(&(0..html.bytes().len()))).split_whitespace().count()
}
