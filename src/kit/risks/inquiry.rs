//! The few GETs that show who answers the real paths today.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use foldhash::HashMap;
use url::Url;

use super::reply::Reply;
use crate::address::is_file_name;
use crate::engine::response::Body;
use crate::engine::scope::MADE_UP_ROUTE;
use crate::engine::{Answer, Halt, Job, Task};
use crate::kit::sitemap::holds_token;
use crate::limits::PAGE_BYTES;
use crate::map::{RouteMap, limits, pattern};
use crate::site::read::sign_in::signs_out;

pub struct Inquiry {
    waiting: VecDeque<(String, Url)>,
    pub(super) replies: BTreeMap<String, Reply>,
}

/// The page that the old addresses load.
pub(super) fn app_page(map: &RouteMap) -> &str {
    let moved = map.rows().iter().find(|row| row.is_used() && row.target().starts_with('/'));
    moved.map_or(map.root().as_str(), |row| row.page())
}

pub(super) fn made_up_path(map: &RouteMap) -> String {
    format!("{}{MADE_UP_ROUTE}", map.root().as_str())
}

/// A host like GitHub Pages answers missing paths with these, though a local server may not.
pub(super) fn not_found_pages(map: &RouteMap) -> BTreeSet<String> {
    ["/", map.root().as_str()].map(|folder| format!("{folder}404.html")).into()
}

/// Each real path or pattern once, with the path to ask for. Asking must not send a token or end a session.
pub(super) fn real_paths(map: &RouteMap) -> BTreeMap<&str, String> {
    let rows = || map.rows().iter().filter(|row| row.is_used() && row.target().starts_with('/'));
    let mut app_pages: BTreeSet<_> = rows().map(|row| row.page()).collect();
    app_pages.extend(app_pages.clone().iter().filter_map(|page| Some(&page[..=page.rfind("/index.")?])));
    let paths = rows().map(|row| pattern::split(row.target()).0);
    let paths = paths.filter(|path| !app_pages.contains(path) && !holds_token(path) && !signs_out(path));
    paths.map(|path| (path, pattern::fill(path, path, &str::to_owned, &|_| MADE_UP_ROUTE.into()))).collect()
}

/// Paths in one folder mostly have one owner, so each folder gets a turn before any gets a second.
fn sample(map: &RouteMap) -> Vec<String> {
    let mut turns = HashMap::<(String, bool), usize>::default();
    let mut paths: Vec<_> = real_paths(map).into_values().collect();
    paths.sort_by_cached_key(|path| {
        let route = path.strip_prefix(map.root().as_str()).unwrap_or(path);
        let (folder, name) = route.rsplit_once('/').unwrap_or(("", route));
        let turn = turns.entry((folder.into(), is_file_name(name))).or_default();
        *turn += 1;
        // Any name at the top may be an API's or a folder's.
        (if folder.is_empty() { 1 } else { *turn }, route.matches('/').count())
    });
    paths.truncate(limits::ASKED_PATHS);
    paths
}

impl Inquiry {
    pub fn new(map: &RouteMap) -> Self {
        let paths = [app_page(map).into(), made_up_path(map)].into_iter().chain(not_found_pages(map));
        let waiting = paths.chain(sample(map)).map(|path| (map.address(&path), path));
        Self { waiting: waiting.map(|(url, path)| (path, url)).collect(), replies: BTreeMap::new() }
    }
}

impl Job for Inquiry {
    type Ticket = String;

    fn next_task(&mut self) -> Result<Option<(String, Task)>, Halt> {
        Ok(self
            .waiting
            .pop_front()
            .map(|(path, url)| (path, Task::Fetch { url, body: Body::Html(PAGE_BYTES) })))
    }

    fn take_answer(&mut self, path: String, answer: Answer) {
        if let Answer::Fetched(fetched) = answer {
            let reply = Reply::fetched(&path, fetched);
            self.replies.insert(path, reply);
        }
    }
}
