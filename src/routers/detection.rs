//! Which router an app uses, and on what evidence.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use tsify::Tsify;

use super::{Known, ROUTERS, Router, angularjs};
use crate::html::Html;

/// From the weakest evidence to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum SeenIn {
    ScriptName,
    Markup,
    RunningPage,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Sign {
    pub router: Router,
    pub seen_in: SeenIn,
    /// The AngularJS module that the page starts.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "plain_module")]
    pub module: Option<String>,
}

/// The name goes into code, so a report's is checked as a page's is.
fn plain_module<'de, D: Deserializer<'de>>(stored: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<String>::deserialize(stored)?.filter(|name| angularjs::is_plain_module(name)))
}

pub(crate) fn add_signs(signs: &mut Vec<Sign>, html: &Html<'_>) {
    add_signs_of(ROUTERS.iter(), signs, html, |mark| html.may_contain(mark));
}

/// Whether the page shows a router that takes `#list` for a route. Every page is asked, so this looks for no other.
pub(crate) fn shows_a_router_of_bare_fragments(html: &Html<'_>) -> bool {
    let mut signs = Vec::new();
    add_signs_of(ROUTERS.iter().filter(|known| known.reads_bare_fragments), &mut signs, html, |_| true);
    !signs.is_empty()
}

fn add_signs_of<'a>(
    routers: impl Iterator<Item = &'a Known>,
    signs: &mut Vec<Sign>,
    html: &Html<'_>,
    is_worth_a_search: impl Fn(&str) -> bool,
) {
    let markup = html.bytes();
    // A search of the bytes costs far less than another pass over every tag.
    let is_in_a_tag = |at: usize| {
        let before = &markup[at.saturating_sub(500)..at];
        let starts_a_word =
            before.last().is_some_and(|b| b" \t\r\n\"'".contains(b)) || before.ends_with(b"data-");
        starts_a_word && memchr::memrchr2(b'<', b'>', before).is_some_and(|last| before[last] == b'<')
    };
    let files: Vec<_> = html
        .outline
        .scripts
        .iter()
        .filter_map(|src| Some(html.value(src).rsplit('/').next()?.to_ascii_lowercase()))
        .collect();
    let has_mark =
        |mark: &str| is_worth_a_search(mark) && memchr::memmem::find_iter(markup, mark).any(is_in_a_tag);
    for Known { router, in_markup, scripts, .. } in routers {
        let seen_in = if in_markup(&has_mark) {
            SeenIn::Markup
        } else if scripts.iter().any(|start| files.iter().any(|file| file.starts_with(start))) {
            SeenIn::ScriptName
        } else {
            continue;
        };
        let module = (*router == Router::Angularjs).then(|| angularjs::module_in(markup)).flatten();
        let sign = Sign { router: *router, seen_in, module };
        signs.extend(Some(sign).filter(|sign| !signs.contains(sign)));
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Detection {
    pub router: Router,
    /// Whether the user should check the choice.
    pub is_thin: bool,
    pub evidence: String,
}

pub fn detect(signs: &[Sign]) -> Detection {
    let Some(best) = signs.iter().rev().max_by_key(|sign| sign.seen_in) else {
        let evidence =
            "The page shows no sign of a known router. It may be home-made, or hidden in a bundle.";
        return Detection { router: Router::HomeMade, is_thin: true, evidence: evidence.into() };
    };
    let title = best.router.title();
    let rival = signs.iter().find(|sign| sign.seen_in == best.seen_in && sign.router != best.router);
    let evidence = match (rival, best.seen_in) {
        (Some(rival), _) => format!("The page shows signs of both {title} and {}.", rival.router.title()),
        (_, SeenIn::ScriptName) => format!("Only a script’s file name points to {title}."),
        (_, SeenIn::Markup) => format!("The page’s markup has the marks of {title}."),
        (_, SeenIn::RunningPage) => format!("{title} is running in the page."),
    };
    Detection {
        router: best.router,
        is_thin: rival.is_some() || best.seen_in == SeenIn::ScriptName,
        evidence,
    }
}
