//! What changed between two audits of one site.

use foldhash::HashMap;
use serde::Serialize;
use tsify::Tsify;

use super::{Map, Results};
use crate::address::{address_forms, document_of, from_path};
use crate::report::{Finding, Link, Page};
use crate::site::saved::{Step, Visit};

/// The share of its text that a real path must have in common with a route, to be that route moved.
const ALIKE: u32 = 50;

#[derive(Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Changed {
    pub address: String,
    /// The title of the finding.
    pub title: String,
    /// As written. Empty for a finding that no link raises.
    pub hrefs: Vec<String>,
}

#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub new: Vec<Changed>,
    pub fixed: Vec<Changed>,
    pub unchanged: Vec<Changed>,
    /// In the earlier audit, on a page or a screen that the later one did not check as fully.
    pub not_reached: Vec<Changed>,
}

pub fn compare(earlier: &Results<'_>, later: &Results<'_>) -> Comparison {
    let mut comparison = Comparison::default();
    for (address, now) in &later.pages {
        for finding in &now.page.findings {
            let (old, new) = split(finding, &now.page, earlier.page(address));
            add(&mut comparison.unchanged, address, finding, old);
            add(&mut comparison.new, address, finding, new);
        }
    }
    let places = places(earlier);
    let ends =
        later.records.of(Step::Screen).filter_map(|(at, outcome)| Some((&outcome.visit()?.landed, at)));
    let ends: Ends<'_> = ends.map(|(end, at)| (end.trim_end_matches('/'), at)).collect();
    let was_checked = |place: &FindingPlace<'_>| place.was_checked_by(later, &ends, earlier);
    for (address, before) in &earlier.pages {
        let now = later.pages.get(address);
        for finding in &before.page.findings {
            let (_, gone) = split(finding, &before.page, now.map(|now| &*now.page));
            let (fixed, not_reached) = gone.into_iter().partition(|href| {
                now.is_some()
                    && places
                        .get(&(*address, &*finding.rule, *href))
                        .is_some_and(|at| at.iter().all(was_checked))
            });
            add(&mut comparison.fixed, address, finding, fixed);
            add(&mut comparison.not_reached, address, finding, not_reached);
        }
    }
    comparison
}

/// For each address that a screen ended at, less any last slash, one that led there. No link may name it.
type Ends<'a> = HashMap<&'a str, &'a str>;

/// A page as served, or a screen, on which the earlier audit found something.
struct FindingPlace<'a> {
    step: Step,
    address: &'a str,
    visit: &'a Visit,
}

/// Where each finding stood, by its page, its rule and its href.
fn places<'a>(results: &'a Results<'_>) -> HashMap<(&'a str, &'a str, &'a str), Vec<FindingPlace<'a>>> {
    let mut places = HashMap::<_, Vec<_>>::default();
    for (page, audited) in &results.pages {
        let served = audited.served.map(|visit| (Step::Page, *page, visit));
        let screens = audited.screens.iter();
        let rendered =
            screens.filter_map(|at| Some((Step::Screen, *at, results.records.visit(Step::Screen, at)?)));
        for (step, address, visit) in served.into_iter().chain(rendered) {
            for finding in &visit.page.findings {
                for href in hrefs(finding, &visit.page).into_keys() {
                    places.entry((*page, &*finding.rule, href)).or_default().push(FindingPlace {
                        step,
                        address,
                        visit,
                    });
                }
            }
        }
    }
    places
}

impl FindingPlace<'_> {
    /// Whether the later audit saw this place as fully, at its old address or at its real path.
    fn was_checked_by(&self, later: &Results<'_>, ends: &Ends<'_>, earlier: &Results<'_>) -> bool {
        if self.step == Step::Page {
            return later.pages.get(self.address).is_some_and(|page| page.served.is_some());
        }
        let seen_at = |address: &str| {
            let visit =
                later.records.visit(Step::Screen, address).filter(|_| later.doubt_about(address).is_none());
            visit.filter(|visit| visit.unanswered().count() <= self.visit.unanswered().count())
        };
        let is_alike = |now: &Visit| {
            self.visit.screen.as_ref().zip(now.screen.as_ref()).is_some_and(|(a, b)| a.likeness(b) >= ALIKE)
        };
        // A link that a script copied from the served HTML needs no rendering to be seen gone.
        let served =
            earlier.pages.get(earlier.landing(document_of(self.address))).and_then(|page| page.served);
        let adds_nothing = || {
            let is_served = |link: &Link| {
                served.is_some_and(|page| page.page.links.iter().any(|old| old.address == link.address))
            };
            !self.visit.page.links.is_empty() && self.visit.page.links.iter().all(is_served)
        };
        let has_moved = |old: &str| {
            let forms = address_forms(&earlier.site.absolute(old), earlier.header.root.as_deref());
            let Some(real) = forms.ok().and_then(|forms| forms.real) else { return false };
            let led_there = ends.get(from_path(&real).trim_end_matches('/')).copied();
            [from_path(&real)].into_iter().chain(led_there).filter_map(seen_at).any(is_alike)
        };
        seen_at(self.address).is_some()
            || has_moved(self.address)
            || has_moved(&self.visit.landed)
            || adds_nothing()
    }
}

/// A finding's hrefs that the other page has too, and those that it has not.
fn split<'a>(finding: &Finding, page: &'a Page, other: Option<&Page>) -> (Vec<&'a str>, Vec<&'a str>) {
    let others = other.map(|other| hrefs(finding, other)).unwrap_or_default();
    hrefs(finding, page).into_keys().partition(|href| others.contains_key(href))
}

/// A finding that no link raises stands as one empty href.
fn hrefs<'a>(finding: &Finding, page: &'a Page) -> Map<'a, ()> {
    let links = page.links.iter().filter(|link| Some(link.class) == finding.class);
    let is_raised = finding.class.is_none() && page.findings.iter().any(|raised| raised.rule == finding.rule);
    links
        .map(|link| &**link.value.as_ref().unwrap_or(&link.href))
        .chain(is_raised.then_some(""))
        .map(|href| (href, ()))
        .collect()
}

fn add(list: &mut Vec<Changed>, address: &str, finding: &Finding, hrefs: Vec<&str>) {
    if !hrefs.is_empty() {
        let hrefs = hrefs.into_iter().filter(|href| !href.is_empty()).map(Into::into).collect();
        list.push(Changed { address: address.into(), title: finding.title.clone(), hrefs });
    }
}
