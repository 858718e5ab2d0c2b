//! What the app's screens hold that a real path or a `<base>` breaks.

use std::collections::{BTreeMap, BTreeSet};

use super::inquiry::app_page;
use super::recorded::{DocumentScreens, Recorded, Sightings};
use super::{Clue, Forecast, RiskKind};
use crate::address::from_path;
use crate::map::{MapSources, RouteMap, pattern};
use crate::page::app::is_relative;
use crate::report::App;
use crate::routers::SWITCHES;

/// Worked out when compiling, so that the wasm module still leaves the switches' code out.
const TAKES_EVERY_LINK: [bool; SWITCHES.len()] = {
    let (mut takes, mut index) = ([false; SWITCHES.len()], 0);
    while index < takes.len() {
        takes[index] = SWITCHES[index].1.takes_every_link;
        index += 1;
    }
    takes
};

/// The pages that load the app.
fn app_pages(map: &RouteMap) -> BTreeSet<String> {
    let root = map.root().as_str();
    let pages: BTreeSet<_> = map.rows().iter().filter(|row| row.is_used()).map(|row| row.page()).collect();
    let pages = pages.into_iter().chain([root, root.trim_end_matches('/')]);
    pages.map(Into::into).chain([map.shell()]).collect()
}

pub(super) fn of_app<'a>(recorded: Option<&'a Recorded>, map: &RouteMap) -> Vec<&'a DocumentScreens> {
    app_pages(map).iter().filter_map(|page| recorded?.documents.get(page)).collect()
}

pub(super) fn find(
    recorded: Option<&Recorded>,
    map: &RouteMap,
    sources: &MapSources,
    forecast: &mut Forecast,
) {
    let (documents, apps, pages) = (of_app(recorded, map), sources.apps(map), app_pages(map));
    let gather = |seen: fn(&DocumentScreens) -> &Sightings, listed: fn(&App) -> &[String]| {
        let listed = apps.iter().flat_map(|app| listed(app)).map(|address| (&**address, Clue::None));
        let seen = documents.iter().flat_map(|screens| seen(screens));
        let seen = seen.map(|(address, (first, count))| (&**address, Clue::OnScreens(first.clone(), *count)));
        listed.chain(seen).collect::<BTreeMap<_, _>>()
    };

    let router = map.router.unwrap_or_else(|| sources.detection(map).router);
    if TAKES_EVERY_LINK[router as usize] {
        let used = || map.rows().iter().filter(|row| row.is_used());
        let routes: BTreeSet<_> = used().map(|row| pattern::split(&row.path).0).collect();
        for (path, clue) in gather(|screens| &screens.plain_links, |_| &[]) {
            if path.starts_with(map.root().as_str()) && !pages.contains(path) && !routes.contains(path) {
                forecast.add(RiskKind::ServerLink, path, clue);
            }
        }
    }

    // To some routers `#list` is a route, and then the map has it.
    let routes: BTreeSet<_> =
        map.rows().iter().filter(|row| row.is_used()).map(|row| &row.old[row.page().len()..]).collect();
    for (href, clue) in gather(|screens| &screens.section_links, |app| &app.section_links) {
        if !routes.contains(href) {
            forecast.add(RiskKind::SectionLink, href, clue);
        }
    }

    let base = apps.iter().find_map(|app| app.base.as_deref());
    let (page, root) = (map.address(app_page(map)), map.address(map.root().as_str()));
    let old_base = base.and_then(|base| page.join(base).ok()).unwrap_or(page);
    let mut assets = BTreeSet::new();
    for (written, clue) in gather(|screens| &screens.relative_assets, |app| &app.relative_assets) {
        let written = pattern::split(written).0;
        let path_from = |base: &url::Url| base.join(written).map(|url| url.path().to_owned()).ok();
        if !assets.insert(written) {
            continue;
        } else if path_from(&old_base) != path_from(&root) {
            forecast.add(RiskKind::MovedAsset, written, clue);
        } else if base.is_none_or(is_relative) {
            forecast.add(RiskKind::RelativeAsset, written, clue);
        }
    }

    for script in documents.iter().flat_map(|screens| &screens.service_workers).collect::<BTreeSet<_>>() {
        forecast.add(RiskKind::ServiceWorker, script, Clue::None);
    }
    for screens in documents {
        for (canonical, routes) in &screens.canonicals {
            // Two routes may be one screen, and rightly name one address.
            let is_for_all =
                screens.canonicals.len() == 1 || pages.contains(pattern::split(from_path(canonical)).0);
            if routes.len() > 1 && is_for_all {
                forecast.add(RiskKind::SharedCanonical, canonical, Clue::NamedByRoutes(routes.len()));
            }
        }
    }
}
