//! What a link was judged to be, and the signs that make its real address less sure.

use url::Url;

use super::holes::Masked;
use super::judge::Judge;
use super::{Confidence, Kind, has_hash_bang, is_section_link, names_a_token};

/// What people write to make a link that leads nowhere.
pub(super) const FILLERS: [&str; 5] = ["#!0", "#!void", "#!null", "#!none", "#!undefined"];

pub(super) struct Judgement {
    pub kind: Kind,
    pub real: Option<(Url, Confidence)>,
    pub reason: &'static str,
    /// The id of this page's element that the route names.
    pub element: Option<String>,
    /// Whether the route's section was another route, and so is not in the real address.
    pub held_another: bool,
}

impl Judgement {
    /// Lowers the confidence where the href holds more than an address.
    pub fn lower_confidence(&mut self, href: &str, masked: &Masked<'_>, judge: &Judge<'_>) {
        let context = judge.context;
        let Some((real, confidence)) = &mut self.real else { return };
        if masked.has_holes() {
            self.kind = Kind::Template;
        }
        let (most, reason) = if href.contains('\u{fffd}') {
            (
                Confidence::Guess,
                "Some bytes here are not valid in the page’s encoding. Declare the right one, or save it as UTF-8.",
            )
        } else if self.held_another || context.resolver.internal_class(real.as_str()).needs_attention() {
            (
                Confidence::Guess,
                "The route holds another old address inside it. Check which of the two is meant.",
            )
        } else if passes_an_address_on(judge.link) && !judge.is_on_this_page() {
            (Confidence::Guess, "The query names another address, and the route may belong to that one.")
        } else if starts_like_a_host(href) {
            (Confidence::Guess, "This looks like another site’s address that lacks its “https://”.")
        } else if href.is_empty() || is_section_link(href) && !has_hash_bang(href) {
            (Confidence::Guess, "The old address is the page’s own or its <base>’s, and is not in this href.")
        } else if masked.is_cut_short() {
            (
                Confidence::Guess,
                "A template expression opens here and does not close, so part of the address is missing.",
            )
        } else if context.is_source && masked.has_other_code() {
            (
                Confidence::Guess,
                "This href seems to hold code for a server or a build tool, so it has to be changed by hand.",
            )
        } else if href.contains('=') && href.split('#').nth(1).is_some_and(names_a_token) {
            (
                Confidence::Guess,
                "The route holds a token, which a real path would send to the server. Check that it may.",
            )
        } else if FILLERS.contains(&href) {
            (Confidence::Guess, "This may stand in for a button and not be a route.")
        } else if masked.hides_the_start() {
            (
                Confidence::Guess,
                "A template expression may change where this path starts. Check what it gives.",
            )
        } else if masked.has_holes() {
            (Confidence::Likely, "This is a template: its expressions stay as they are, in the real path.")
        } else {
            return;
        };
        if most <= *confidence {
            (*confidence, self.reason) = (most, reason);
        }
    }
}

pub(super) fn leads_to(kind: Kind, url: Url, confidence: Confidence, reason: &'static str) -> Judgement {
    Judgement { kind, real: Some((url, confidence)), reason, element: None, held_another: false }
}

pub(super) fn no_path(kind: Kind, reason: &'static str) -> Judgement {
    Judgement { kind, real: None, reason, element: None, held_another: false }
}

/// As in `/login?next=/#!/cart`. A browser keeps the fragment through a redirect, so it reaches that other address.
fn passes_an_address_on(link: &Url) -> bool {
    link.query_pairs().any(|(_, value)| value.starts_with('/') || value.contains("://"))
}

/// As in `www.example.org/#!/a`, which a browser takes for a folder.
fn starts_like_a_host(href: &str) -> bool {
    let first = href.split(['/', '?', '#']).next().unwrap_or_default();
    first.starts_with("www.") || [".com", ".org", ".net"].iter().any(|end| first.ends_with(end))
}
