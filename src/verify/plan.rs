//! The routes to verify, each with its screen in the baseline and all that is gathered of it.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::Baseline;
use super::baseline::content_of;
use super::page_load::PageLoad;
use super::place::{Destinations, is_at};
use crate::address::{document_of, has_route};
use crate::engine::response::Fetched;
use crate::map::{RouteMap, Row, pattern};
use crate::site::results::ScreenState;
use crate::site::saved::Visit;

#[derive(Default)]
pub(super) struct Case {
    /// As the map has them.
    pub old: String,
    pub path: String,
    /// Why it cannot be checked.
    pub obstacle: Option<&'static str>,
    /// The old address and the real one to load, with any query that the baseline's screen had.
    pub from: String,
    pub to: String,
    /// Where the real address should end up, as a route may lead on to another.
    pub ends_at: String,
    /// Its place among the baseline's screens.
    pub before: Option<usize>,
    /// With no body.
    pub answer: Option<Fetched>,
    /// Each load of the real address.
    pub loads: Vec<PageLoad>,
    /// What came of the old address.
    pub arrival: Option<PageLoad>,
}

impl Case {
    /// The load to judge: the first of the fullest, as a busy machine may have a page read too soon.
    pub fn best_load(&self) -> Option<&PageLoad> {
        let fullness = |visit: &Visit| (visit.doubt.is_none(), content_of(visit).lines.len());
        self.loads.iter().rev().max_by_key(|load| load.as_ref().ok().map(fullness))
    }

    pub fn screen(&self) -> Option<&Visit> {
        self.best_load()?.as_ref().ok()
    }

    /// The old address with a query on each side of the `#`, as campaign links and apps have.
    pub fn old_with_queries(&self) -> String {
        let with =
            |part: &str, pair: &str| format!("{part}{}{pair}", if part.contains('?') { '&' } else { '?' });
        let (document, route) = self.from.split_at(document_of(&self.from).len());
        with(document, OUTER_QUERY) + &if route.is_empty() { String::new() } else { with(route, INNER_QUERY) }
    }
}

pub(super) const OUTER_QUERY: &str = "unbang=verify";
pub(super) const INNER_QUERY: &str = "unbang_route=verify";

/// A pattern stands or falls with the routes that fit it, in the map or in the baseline.
fn rows_to_verify<'a>(map: &'a RouteMap, fitting: &[&String]) -> Vec<&'a Row> {
    let rows = || map.rows().iter().filter(|row| !row.left_out);
    let has_example = |pattern: &Row| {
        let keys = rows().filter(|row| !row.is_pattern()).map(|row| &row.key);
        keys.chain(fitting.iter().copied()).any(|key| pattern::values(&pattern.key, key).is_some())
    };
    rows().filter(|row| !row.is_pattern() || !row.is_used() || !has_example(row)).collect()
}

pub(super) fn plan(map: &RouteMap, baseline: Option<&Baseline>) -> Vec<Case> {
    let destinations = Destinations::new(map);
    let mut by_key = IndexMap::<_, Vec<_>>::new();
    for (index, (address, screen)) in baseline.iter().flat_map(|baseline| baseline.screens.iter().enumerate())
    {
        if let Some(key) = map.key_for(address).filter(|_| has_route(address)) {
            by_key.entry(key).or_default().push((index, address, screen));
        }
    }
    let case_of = |row: &Row| {
        let screens = by_key.get(&row.key).into_iter().flatten();
        let best = screens.min_by_key(|(_, address, screen)| {
            (document_of(address) != row.page(), screen.state != ScreenState::Seen, address.len())
        });
        let from = best.map_or(&row.old, |(_, address, _)| address).clone();
        let to = best.and_then(|_| destinations.real_address(&from)).unwrap_or_else(|| row.path.clone());
        let no_example = "A pattern is not an address. Add a route that fits it to the map.";
        let obstacle = row.fault.or(row.is_pattern().then_some(no_example));
        let (old, path, before) = (row.old.clone(), row.path.clone(), best.map(|(index, ..)| *index));
        Case { old, path, obstacle, from, to, before, ..Case::default() }
    };
    let listed: HashSet<_> = map.rows().iter().map(|row| &row.key).collect();
    let unlisted = by_key.iter().filter(|(key, _)| !listed.contains(key));
    let (fitting, by_pattern): (Vec<_>, Vec<_>) = unlisted
        .filter_map(|(key, screens)| {
            let &(index, old, _) = screens.iter().min_by_key(|(_, address, _)| address.len())?;
            let (old, path) = (old.clone(), destinations.real_address(old)?);
            let (from, to) = (old.clone(), path.clone());
            Some((key, Case { old, path, from, to, before: Some(index), ..Case::default() }))
        })
        .unzip();
    let mut cases: Vec<_> =
        rows_to_verify(map, &fitting).into_iter().map(case_of).chain(by_pattern).collect();
    cases.extend(baseline.and_then(|baseline| home(map, baseline, &cases)));
    for case in &mut cases {
        let landed = baseline.zip(case.before).map(|(baseline, index)| &baseline.screens[index].visit.landed);
        let onward = landed.filter(|landed| !landed.is_empty()).and_then(|landed| match has_route(landed) {
            true => destinations.real_address(landed),
            false => Some(landed.clone()),
        });
        case.ends_at = onward.unwrap_or_else(|| case.to.clone());
    }
    cases
}

/// The app's own page, where no route has its path.
fn home(map: &RouteMap, baseline: &Baseline, cases: &[Case]) -> Option<Case> {
    let root = map.root().as_str();
    (!cases.is_empty() && !cases.iter().any(|case| case.to == root)).then_some(())?;
    let pages: HashSet<_> = map.rows().iter().map(Row::page).collect();
    let is_home =
        |address: &String| is_at(address, root) && !address.contains('?') && pages.contains(&**address);
    let before = baseline.screens.keys().position(is_home)?;
    let old = baseline.screens.get_index(before)?.0.clone();
    Some(Case {
        from: old.clone(),
        old,
        path: root.into(),
        to: root.into(),
        before: Some(before),
        ..Case::default()
    })
}
