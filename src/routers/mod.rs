//! Which router an app uses, on what evidence, and the routes in its table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::html::Html;
use crate::limits;
use crate::wording::name_of;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Router {
    Angularjs,
    Angular,
    #[serde(rename = "vue-router-0")]
    #[cfg_attr(not(target_family = "wasm"), value(name = "vue-router-0"))]
    VueRouter0,
    #[serde(rename = "vue-router-3")]
    #[cfg_attr(not(target_family = "wasm"), value(name = "vue-router-3"))]
    VueRouter3,
    #[serde(rename = "vue-router-4")]
    #[cfg_attr(not(target_family = "wasm"), value(name = "vue-router-4"))]
    VueRouter4,
    ReactRouter,
    Backbone,
    Ember,
    Mithril,
    PageJs,
    Navigo,
    HomeMade,
}

pub struct Known {
    pub router: Router,
    pub title: &'static str,
    /// Text inside a tag that only this router's apps have.
    marks: &'static [&'static str],
    /// What its script's file name starts with.
    scripts: &'static [&'static str],
}

const fn known(
    router: Router,
    title: &'static str,
    marks: &'static [&'static str],
    scripts: &'static [&'static str],
) -> Known {
    Known { router, title, marks, scripts }
}

pub const ROUTERS: [Known; 12] = [
    known(Router::Angularjs, "AngularJS 1.x", &["ng-app", "ng-scope"], &["angular.", "angular-route."]),
    known(Router::Angular, "Angular", &["ng-version="], &[]),
    known(Router::VueRouter0, "Vue Router 0.7", &["v-link-active"], &[]),
    known(Router::VueRouter3, "Vue Router 2 or 3", &[], &["vue-router.js", "vue-router.min."]),
    known(Router::VueRouter4, "Vue Router 4", &["data-v-app"], &["vue-router.global."]),
    known(Router::ReactRouter, "React Router", &["data-discover="], &["react-router"]),
    known(Router::Backbone, "Backbone", &[], &["backbone.", "backbone-min."]),
    known(Router::Ember, "Ember", &["ember-application"], &["ember."]),
    known(Router::Mithril, "Mithril", &[], &["mithril."]),
    known(Router::PageJs, "page.js", &[], &["page.js", "page.min.js"]),
    known(Router::Navigo, "Navigo", &["data-navigo"], &["navigo."]),
    known(Router::HomeMade, "Home-made", &[], &[]),
];

impl Router {
    pub fn title(self) -> &'static str {
        ROUTERS[self as usize].title
    }

    /// How to switch it to real paths, in Markdown, with `__ROOT__`, `__BARE_ROOT__` and `__SITE__` to fill in.
    pub fn switch(self) -> &'static str {
        crate::template::section(include_str!("switches.md"), &name_of(self))
    }

    /// Whether it refuses to use real paths in a page with no `<base>`.
    pub fn needs_base(self) -> bool {
        matches!(self, Self::Angularjs | Self::Angular)
    }

    pub fn named(name: &str) -> Option<Self> {
        ROUTERS.iter().map(|known| known.router).find(|router| name_of(router).eq_ignore_ascii_case(name))
    }
}

/// From the weakest evidence to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum SeenIn {
    ScriptName,
    Markup,
    RunningPage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Sign {
    pub router: Router,
    pub seen_in: SeenIn,
}

pub(crate) fn add_signs(signs: &mut Vec<Sign>, html: &Html<'_>) {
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
    for Known { router, marks, scripts, .. } in &ROUTERS {
        let seen_in = if marks.iter().any(|mark| memchr::memmem::find_iter(markup, mark).any(is_in_a_tag)) {
            SeenIn::Markup
        } else if scripts.iter().any(|start| files.iter().any(|file| file.starts_with(start))) {
            SeenIn::ScriptName
        } else {
            continue;
        };
        let sign = Sign { router: *router, seen_in };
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

/// What a script in the page's own world found there. The page can make it say anything.
#[derive(Debug, Default)]
pub struct Running {
    pub signs: Vec<Sign>,
    /// In the map's own syntax, as `/phones/:id`.
    pub routes: Vec<String>,
}

impl Running {
    /// Takes one line a router, or a router's name, a space and one of its routes. Other lines are dropped.
    pub fn read(lines: &str) -> Self {
        let mut running = Self::default();
        for line in lines.lines().take(limits::ROUTES).filter(|line| line.len() <= limits::ADDRESS_BYTES) {
            let (name, route) = line.split_once(' ').unwrap_or((line, ""));
            let Some(router) = Router::named(name) else { continue };
            let sign = Sign { router, seen_in: SeenIn::RunningPage };
            running.signs.extend(Some(sign).filter(|sign| !running.signs.contains(sign)));
            running.routes.extend(match router {
                Router::Backbone => pattern(&from_backbone(route)),
                _ => pattern(route),
            });
        }
        running
    }
}

/// Backbone keeps only the regular expression that it made of a route.
fn from_backbone(source: &str) -> String {
    let route = source.strip_prefix('^').and_then(|rest| rest.strip_suffix(r"(?:\?([\s\S]*))?$"));
    let Some(route) = route else { return String::new() };
    let route = route.replace('\\', "").replace("([^?]*?)", "*");
    let mut parts = route.split("([^/?]+)");
    let first = format!("/{}", parts.next().unwrap_or_default().trim_start_matches(['!', '/']));
    parts.zip(1..).fold(first, |route, (part, number)| format!("{route}:id{number}{part}"))
}

/// A route with its router's own modifiers dropped. Catch-alls, and what is still not plain, give none.
fn pattern(route: &str) -> Option<String> {
    let mut pattern = String::new();
    for segment in route.strip_prefix('/')?.split('/') {
        pattern.push('/');
        if segment.starts_with('*') || segment.starts_with(':') && segment.contains(['*', '.']) {
            return (pattern != "/").then(|| pattern + "*");
        }
        let plain = if segment.starts_with(':') { segment.split(['(', '?', '+']).next()? } else { segment };
        if plain.contains(['(', ')', '?', '#', '*', '\\', '{']) {
            return None;
        }
        pattern += plain;
    }
    Some(pattern)
}
