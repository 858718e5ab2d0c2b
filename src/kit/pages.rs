//! A file at each real path: for hosts that have no fallback, and for prerendered screens.
//!
//! Each file loads the app's own page over itself, so none goes stale when that page changes.

use foldhash::HashMap;
use percent_encoding::percent_decode_str;
use quick_xml::escape::escape;

use super::servers::quoted;
use super::{Kit, Server};
use crate::map::{RouteMap, Row, pattern};
use crate::template::fill;

/// A script-free copy of the screen that an old address drew.
#[derive(Debug, Clone)]
pub struct Prerendered {
    pub old: String,
    pub html: String,
}

const LOADER: &str = "load-app.js";

/// Gives whether there are any.
pub fn write(kit: &mut Kit, map: &RouteMap, server: Server, prerendered: &[Prerendered]) -> bool {
    let (root, shell) = (map.root().as_str(), map.shell());
    let screens: HashMap<_, _> =
        prerendered.iter().enumerate().filter_map(|(at, page)| Some((map.key_for(&page.old)?, at))).collect();
    let mut names = Names::default();
    names.take(LOADER);
    let mut paths: HashMap<_, _> = [root, root.trim_end_matches('/'), &shell]
        .map(|path| (path.to_owned(), 0_usize))
        .into_iter()
        .collect();
    let lookup = map.lookup();
    let before = kit.files.len();
    for row in map.rows().iter().filter(|row| row.is_used() && row.target().starts_with('/')) {
        let screen = screens.get(&row.key).and_then(|&at| lookup.with_real_links(&prerendered[at].html, row));
        let path = pattern::split(&row.path).0;
        if screen.is_none() && server != Server::Static || paths.insert(path.into(), 0).is_some() {
            continue;
        }
        let why = match file_name(&path[root.len()..], server) {
            _ if row.is_pattern() => "A pattern cannot be a file. Add each of its routes to the map.",
            None => "Its path is not a safe file name.",
            Some(name) if !names.take(&name) => "Its file name clashes with another route’s.",
            Some(name) => {
                kit.files.push((format!("pages/{name}"), page(map, row, screen)));
                continue;
            }
        };
        kit.omitted.push((row.old.clone(), why));
    }
    let has_pages = kit.files.len() > before;
    let loader = fill(include_str!("templates/load-app.js"), &[("SHELL", &quoted(&shell))]);
    kit.files.extend(has_pages.then(|| (format!("pages/{LOADER}"), loader)));
    has_pages
}

fn page(map: &RouteMap, row: &Row, screen: Option<String>) -> String {
    let loader = format!("<script src=\"{}{LOADER}\"></script>", escape(map.root().as_str()));
    match screen {
        Some(screen) => format!("{screen}\n{loader}\n"),
        None => {
            fill(include_str!("templates/route.html"), &[("LOADER", &loader), ("TITLE", &escape(&row.path))])
        }
    }
}

/// The file that `server` answers `path` with, if every file system can hold it.
fn file_name(path: &str, server: Server) -> Option<String> {
    let segments = path.trim_end_matches('/').split('/').map(|segment| {
        let name = percent_decode_str(segment).decode_utf8().ok()?;
        let stem = name.split('.').next()?.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_unsafe = name.contains(|c: char| c.is_control() || "/\\:*?\"<>|".contains(c))
            || name.starts_with('.')
            || name.ends_with(['.', ' '])
            || name.len() > 240
            || ["con", "prn", "aux", "nul", "com", "lpt"]
                .iter()
                .any(|device| device.eq_ignore_ascii_case(stem));
        (!is_unsafe).then_some(name)
    });
    let name = segments.collect::<Option<Vec<_>>>()?.join("/");
    let ending = match server {
        _ if path.ends_with(".html") => "",
        // With an index, these would redirect to the path with a slash, as they do for real folders.
        Server::Nginx | Server::Apache | Server::Caddy | Server::Express => "/prerendered.html",
        Server::Netlify | Server::Cloudflare if !path.ends_with('/') => ".html",
        _ => "/index.html",
    };
    Some(name + ending)
}

/// Files and folders so far, as a file system that ignores letter case sees them.
#[derive(Default)]
struct Names(HashMap<String, bool>);

impl Names {
    fn take(&mut self, name: &str) -> bool {
        let name = name.to_lowercase();
        let folders = || name.match_indices('/').map(|(at, _)| &name[..at]);
        if self.0.contains_key(&name) || folders().any(|folder| self.0.get(folder) == Some(&true)) {
            return false;
        }
        self.0.extend(folders().map(|folder| (folder.into(), false)));
        self.0.insert(name, true);
        true
    }
}
