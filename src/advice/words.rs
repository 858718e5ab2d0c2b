//! What is wrong and how much, in words for a site's owner. They name no button or option.

use super::Situation;
use super::tally::LinkTotals;
use crate::report::{Report, Verdict};
use crate::wording::count;

/// `1 link opens`, `2 links open`.
fn links(number: u64, one: &str, many: &str) -> String {
    format!("{} {}", count(number, "link"), if number == 1 { one } else { many })
}

pub(super) fn headline(situation: Situation, report: &Report, totals: &LinkTotals) -> String {
    match (situation, report.reach) {
        (Situation::OutOfReach, Some(reach)) => {
            format!("A crawler reaches {} of {}", reach.reachable, count(reach.screens, "screen"))
        }
        (Situation::Panels, _) => {
            links(totals.panels, "opens a panel of one page", "open panels of one page")
        }
        (Situation::HashRoutes, _) => {
            links(totals.hash_routes, "hides a screen behind “#/”", "hide screens behind “#/”")
        }
        (Situation::HiddenScreen, _) => "This screen is hidden from crawlers".into(),
        (Situation::FirstScreen | Situation::TemplateRoutes, _) => {
            "This app keeps its screens after “#”".into()
        }
        (Situation::ScriptedRoutes, _) => "Only scripts lead to this app’s screens".into(),
        (Situation::NoMigration, _) => {
            let number = totals.listed - totals.escaped;
            let what = if totals.buttons == number {
                links(number, "is only a button", "are only buttons")
            } else if totals.widgets == number {
                links(number, "only works a widget", "only work a widget")
            } else {
                links(number, "hides no screen", "hide no screen")
            };
            format!("No migration is needed: {what}")
        }
        (Situation::Leftovers, _) => "No hash-bang links, but old addresses remain".into(),
        (Situation::NoLinks, _) => "There are no links to check".into(),
        _ => report.summary.clone(),
    }
}

pub(super) fn explanation(situation: Situation) -> &'static str {
    match situation {
        Situation::OutOfReach | Situation::HashBangRoutes | Situation::HashRoutes => {
            "Screens here have their address after “#”, which a browser never sends. So to a server, a search \
             engine’s crawler and many share previews, they are all one page."
        }
        Situation::Panels => {
            "This is one page whose script shows one panel at a time. A search engine’s crawler gets all the \
             panels at one address, under one title, so it has no page to list for any of them."
        }
        Situation::HiddenScreen => {
            "This screen’s address is after “#”, which a browser never sends. A search engine’s crawler that \
             asks for it gets the app’s first page instead."
        }
        Situation::FirstScreen => {
            "No link here shows it, but this page’s own address has a route after “#”, which a browser never \
             sends. To a search engine’s crawler, the app’s other screens are this one page."
        }
        Situation::ScriptedRoutes => {
            "Clicks here run scripts that go to “#!” addresses. A search engine’s crawler does not click, and \
             a browser never sends what follows “#”."
        }
        Situation::TemplateRoutes => {
            "No link here shows it yet, but this page’s templates link to routes after “#”, which a browser \
             never sends. To a search engine’s crawler, those screens are this one page."
        }
        Situation::NoMigration => {
            "These links lead to no screen of their own, so they hide nothing from search engines. Only their \
             markup needs a change."
        }
        Situation::Leftovers => {
            "Search engines are still pointed at addresses from a scheme that Google stopped using in 2018."
        }
        Situation::NoLinks => {
            "No links were found at all. An app may add its links after it has loaded, or after a sign-in."
        }
        Situation::Unknown => "What could not be checked may have hash-bang links, so this is not a pass.",
        Situation::Clean => "",
    }
}

pub(super) fn extent(report: &Report, totals: &LinkTotals) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(reach) = report.reach.filter(|reach| reach.reachable < reach.screens) {
        let hidden = reach.screens - reach.reachable;
        let has = if hidden == 1 { "has no address of its own" } else { "have no address of their own" };
        sentences.push(format!("{hidden} of {} {has}.", count(reach.screens, "screen")));
    }
    let shares = [
        (totals.hash_bang_routes, "leads to a screen after “#!”.", "lead to screens after “#!”."),
        (totals.hash_routes, "leads to a screen after “#/”.", "lead to screens after “#/”."),
        (totals.panels, "opens a panel of the same page.", "open panels of the same page."),
        (totals.buttons, "stands in for a button.", "stand in for buttons."),
        (totals.widgets, "works a widget, such as a lightbox.", "work a widget, such as a lightbox."),
        (totals.needless_marks, "works without its “#!” or “#/”.", "work without their “#!” or “#/”."),
        (totals.escaped, "goes to an _escaped_fragment_ address.", "go to _escaped_fragment_ addresses."),
    ];
    let found = shares.into_iter().filter(|(number, ..)| *number > 0);
    sentences.extend(found.map(|(number, one, many)| links(number, one, many)));
    if report.pages.len() > 1 {
        let all = count(report.pages.len() as u64, "page");
        let with_links = report.pages.iter().filter(|page| !page.links.is_empty()).count();
        let unknown = report.pages.iter().filter(|page| page.verdict == Verdict::Unknown).count();
        sentences.extend((with_links > 0).then(|| format!("Such links are on {with_links} of {all}.")));
        sentences.extend((unknown > 0).then(|| format!("{unknown} of {all} could not be fully checked.")));
    }
    sentences.extend((totals.broken > 0).then(|| links(totals.broken, "is broken.", "are broken.")));
    sentences
}
