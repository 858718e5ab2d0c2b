//! Routes that need more than a new address.

use std::collections::BTreeMap;

use super::recorded::Recorded;
use super::{Clue, Forecast, RiskKind, screens};
use crate::address::Route;
use crate::kit::Server;
use crate::kit::pages::{PageNaming, gains_slash};
use crate::kit::sitemap::{holds_token, is_callback, takes_token};
use crate::map::{RouteMap, pattern};

pub(super) fn find(recorded: Option<&Recorded>, map: &RouteMap, server: Server, forecast: &mut Forecast) {
    let mut sign_ins = BTreeMap::new();
    for row in map.rows() {
        if holds_token(&row.key) || takes_token(&row.key) {
            sign_ins.insert(without_token(&row.old), Clue::HoldsToken);
        } else if is_callback(&row.key) {
            sign_ins.insert(row.old.clone(), Clue::None);
        }
        if row.is_used()
            && row.is_renamed(map.root())
            && Route::parse(&row.key).apart_from_its_source().is_some()
        {
            forecast.add(RiskKind::SourceFile, &row.old, Clue::Becomes(row.path.clone()));
        }
        let path = pattern::split(row.target()).0;
        if !row.is_used() {
            forecast.add(RiskKind::LeftOut, &without_token(&row.old), Clue::None);
        } else if server.recipe().pages == PageNaming::IndexForEveryRoute
            && !row.is_pattern()
            && !path.is_empty()
            && gains_slash(path)
        {
            forecast.add(RiskKind::TrailingSlash, &without_token(path), Clue::None);
        }
    }
    for screens in screens::of_app(recorded, map) {
        sign_ins
            .extend(screens.return_addresses.iter().map(|route| (without_token(route), Clue::ReturnAddress)));
        sign_ins.extend(screens.token_routes.iter().map(|route| (without_token(route), Clue::HoldsToken)));
    }
    sign_ins.into_iter().for_each(|(address, clue)| forecast.add(RiskKind::SignIn, &address, clue));
}

/// Cut short before the token, if it has one.
fn without_token(address: &str) -> String {
    let mut kept = address;
    while holds_token(kept)
        && let Some(end) = kept.trim_end_matches(['/', '=']).rfind(['/', '='])
    {
        kept = &kept[..end];
    }
    if kept.len() == address.len() { address.into() } else { format!("{}…", &address[..=kept.len()]) }
}
