//! What a link's other attributes say that a script does with a click on it.

use std::sync::LazyLock;

use super::scan::scan;
use super::{Anchor, Html, Interest, Tag};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum OnClick {
    #[default]
    Nothing,
    /// A script hears it, and may still let the link be followed.
    Heard,
    /// A widget takes it, to open a dialog, a menu or a tab.
    Taken,
}

/// Values of Bootstrap's `data-toggle`. A tooltip leaves its link working.
const TOGGLED: [&str; 9] =
    ["modal", "dropdown", "tab", "pill", "list", "offcanvas", "button", "popover", "lightbox"];
/// Materialize, Magnific Popup and fancyBox.
const CLASSES: [&str; 9] = [
    "modal-trigger",
    "dropdown-trigger",
    "dropdown-button",
    "sidenav-trigger",
    "button-collapse",
    "collapsible-header",
    "open-popup-link",
    "popup-modal",
    "fancybox",
];
/// Bootstrap's carousel, Foundation, UIkit, Materialize and dialog libraries. Each may follow `data-`.
const ATTRIBUTES: [&str; 13] = [
    "slide",
    "slide-to",
    "reveal-id",
    "open",
    "uk-toggle",
    "uk-modal",
    "activates",
    "fancybox",
    "lightbox",
    "lity",
    "featherlight",
    "remodal-target",
    "micromodal-trigger",
];

impl Html<'_> {
    pub fn on_click(&self, anchor: &Anchor) -> OnClick {
        static LINKS: LazyLock<Interest> = LazyLock::new(|| Interest::new("a,area"));
        let mut on_click = OnClick::Nothing;
        let has_only_an_href = anchor.tag.len() - anchor.href.len() <= r#"<a href="">"#.len();
        if !has_only_an_href {
            scan(&self.bytes[anchor.tag.clone()], self.form, &LINKS, &mut |tag| on_click = OnClick::of(tag));
        }
        on_click
    }
}

impl OnClick {
    fn of(tag: &Tag<'_>) -> Self {
        let signs = tag.attributes().map(|(name, value)| Self::by(tag, name, tag.bytes_at(value)));
        signs.max().unwrap_or_default()
    }

    fn by(tag: &Tag<'_>, name: &[u8], value: &[u8]) -> Self {
        let name = name.to_ascii_lowercase();
        let prefixes = [&b"data-bs-"[..], b"data-mdb-", b"data-"];
        let name = prefixes.iter().find_map(|prefix| name.strip_prefix(*prefix)).unwrap_or(&name);
        let has_any = |words: &[&str]| {
            let mut found = value.split(u8::is_ascii_whitespace);
            found.any(|found| words.iter().any(|word| found.eq_ignore_ascii_case(word.as_bytes())))
        };
        let is_taken = match name {
            // With a target of its own, it is a menu's link that also folds the menu away.
            b"toggle" if has_any(&["collapse"]) => {
                !tag.attributes().any(|(name, _)| name.ends_with(b"-target"))
            }
            b"toggle" => has_any(&TOGGLED),
            b"class" | b"classname" => has_any(&CLASSES),
            b"rel" => has_any(&["modal:open", "modal:close"]),
            b"aria-haspopup" => has_any(&["dialog"]),
            _ => ATTRIBUTES.iter().any(|known| name == known.as_bytes()),
        };
        if is_taken {
            Self::Taken
        } else if [&b"click"[..], b"toggle", b"dismiss"].iter().any(|end| name.ends_with(end)) {
            Self::Heard
        } else {
            Self::Nothing
        }
    }
}
