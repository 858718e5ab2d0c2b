use std::collections::BTreeMap;

use unbang::Url;
use unbang::address::Root;
use unbang::kit::Server;
use unbang::map::RouteMap;
use unbang::source::{Migration, Plan, Project};

pub type Files = BTreeMap<String, Vec<u8>>;

/// The plan for a project in memory, and the project after it. A file named `map.csv` is the route map.
pub fn migrate(files: &Files, url: &str, server: Option<Server>) -> (Plan, Files) {
    let url = Url::parse(url).unwrap();
    let map =
        files.get("map.csv").map(|map| RouteMap::import(map, &RouteMap::new(&url, Root::of(&url))).unwrap());
    let names: Vec<_> = files.keys().cloned().collect();
    let read = |name: &str| files.get(name).cloned().map(Some).ok_or(std::io::ErrorKind::NotFound.into());
    let project = Project { files: &names, read: &read };
    let plan = Migration { project, url: &url, map: map.as_ref(), server, is_switched_by_hand: false }.plan();
    let mut after = files.clone();
    for change in &plan.changes {
        let file = after.entry(change.file.clone()).or_default();
        *file = change.apply(file).unwrap();
    }
    (plan, after)
}
