//! The slower pass over every element, for pages that have something to suggest or explain.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::{Html, Interest, Tag};

/// An inline event handler, or a `javascript:` href.
#[derive(Debug)]
pub struct Handler {
    pub code: Range<usize>,
    /// The href of the same element.
    pub href: Option<Range<usize>>,
}

/// As far as an element's own attributes show it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    Shown,
    Hidden,
}

impl Visibility {
    fn of(tag: &Tag<'_>) -> Self {
        const CLASSES: [&str; 8] =
            ["hidden", "hide", "d-none", "is-hidden", "modal", "tab-pane", "collapse", "mfp-hide"];
        let style = tag.attribute("style").map(|style| String::from_utf8_lossy(tag.bytes_at(style)));
        let style = style.unwrap_or_default().to_ascii_lowercase().replace(' ', "");
        let is_hidden = tag.attribute("hidden").is_some()
            || tag.is("dialog")
            || tag.has_word("aria-hidden", "true")
            || ["display:none", "visibility:hidden"].iter().any(|rule| style.contains(rule))
            || tag.attribute("class").is_some() && CLASSES.iter().any(|class| tag.has_word("class", class));
        if is_hidden { Self::Hidden } else { Self::Shown }
    }
}

#[derive(Debug, Default)]
pub struct Details {
    /// Places that a fragment can scroll to. A link's own id is left out: `<a id="cart"
    /// href="#!/cart">` names a menu item, not a panel.
    pub ids: HashMap<String, Visibility>,
    pub handlers: Vec<Handler>,
    /// Whether there is an `<html>`, `<head>` or `<body>` tag.
    has_page_tags: bool,
}

impl Details {
    pub(super) fn of(html: &Html<'_>) -> Self {
        static EVERY_TAG: LazyLock<Interest> = LazyLock::new(|| Interest::new("*"));
        let mut details = Self::default();
        html.each_tag(&EVERY_TAG, |tag| details.add(tag, html));
        details
    }

    fn add(&mut self, tag: &Tag<'_>, html: &Html<'_>) {
        self.has_page_tags |= tag.is("html") || tag.is("head") || tag.is("body");
        let href = if tag.is("a") || tag.is("area") { tag.attribute("href") } else { None };
        for (name, value) in tag.attributes() {
            let is = |wanted: &str| name.eq_ignore_ascii_case(wanted.as_bytes());
            let is_script_href =
                href.as_ref() == Some(&value) && starts_with(&html.bytes()[value.clone()], "javascript:");
            if starts_with(name, "on") || is_script_href {
                self.handlers.push(Handler { code: value, href: href.clone() });
            } else if href.is_none() && (is("id") || is("name") && tag.is("a")) {
                self.ids.entry(html.value(&value).into_owned()).or_insert_with(|| Visibility::of(tag));
            }
        }
    }
}

impl Html<'_> {
    /// Whether there is any tag, comment or doctype. `<https://example.com/>` is none.
    pub fn has_tags(&self) -> bool {
        memchr::memchr_iter(b'<', self.bytes()).any(|at| {
            let rest = &self.bytes()[at + 1..];
            let name = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'-').count();
            match rest {
                [b'!' | b'?' | b'%', ..] => true,
                [first, ..] => {
                    first.is_ascii_alphabetic()
                        && rest.get(name).is_some_and(|next| b"/> \t\r\n".contains(next))
                }
                [] => false,
            }
        })
    }

    /// Whether this is a piece of a page: it has no doctype, `<html>`, `<head>`, `<body>`, `<title>` or `<base>`.
    pub fn is_partial(&self) -> bool {
        let is_whole = self.outline.title.is_some()
            || self.outline.base.is_some()
            || starts_with(self.bytes(), "<!doctype");
        !is_whole && !self.details().has_page_tags
    }
}

/// In any letter case, after any white space.
pub fn starts_with(text: &[u8], prefix: &str) -> bool {
    text.trim_ascii_start()
        .get(..prefix.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}
