//! A file at each real path: for hosts that have no fallback, and for prerendered screens.
//!
//! Each file loads the app's own page over itself, so none goes stale when that page changes.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use percent_encoding::percent_decode_str;
use quick_xml::escape::escape;

use super::Server;
use super::scripts::quoted;
use crate::address::has_route;
use crate::map::{RouteMap, pattern};
use crate::report::App;
use crate::site::SiteAudit;
use crate::site::results::ScreenState;
use crate::site::saved::Step;
use crate::template::fill;

/// A script-free copy of the screen that an old address rendered.
#[derive(Debug, Clone)]
pub struct Prerendered {
    pub old: String,
    pub html: String,
}

impl Prerendered {
    /// The addresses of an audit, from their paths on, whose copies may be published: the home screen
    /// and each route, if seen in full. What was rendered in the user's session is private.
    pub fn addresses_in<'a>(audit: &'a SiteAudit, map: &RouteMap) -> Vec<&'a str> {
        let (results, shell) = (audit.results(), map.shell());
        let old_pages: BTreeSet<_> =
            map.rows().iter().map(|row| row.page()).chain([map.root().as_str(), &shell]).collect();
        let screens = audit.records.of(Step::Screen).filter(|(address, outcome)| {
            // The app's page may go on to its first route, but a route that goes on has no screen.
            let is_own = !has_route(address) || outcome.visit().is_some_and(|visit| visit.landed == *address);
            is_own
                && old_pages.contains(pattern::split(address).0)
                && results.state_of(address) == ScreenState::Seen
        });
        screens.map(|(address, _)| address).filter(|_| !audit.header.walked_as_user).collect()
    }

    /// `address` is one of [`Self::addresses_in`].
    pub fn new(map: &RouteMap, address: &str, html: String) -> Self {
        Self { old: map.address(address).into(), html }
    }
}

/// Where a server looks for the file of the route `cart`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PageNaming {
    /// `prerendered/cart.html`, which the kit's config finds. A folder named `cart` would redirect.
    Apart,
    /// `cart.html`
    Html,
    /// `cart/index.html`
    Index,
    /// `cart/index.html`, which answers only at `cart/`. Every route needs one.
    IndexForEveryRoute,
}

pub const LOADER: &str = "load-app.js";
/// What the app's page is renamed to when the prerendered home screen takes its place.
const MOVED_SHELL: &str = "app-shell.html";

#[derive(Default)]
pub struct RouteFiles {
    /// The address of the app's own page once these files are in place.
    pub shell: String,
    /// By real path: the file's name in the app's folder, and its text.
    pub pages: BTreeMap<String, (String, String)>,
    pub home: Option<String>,
    pub omitted: Vec<(String, &'static str)>,
    /// On a host that has only files, the paths that got none.
    unanswered: Option<BTreeSet<String>>,
}

impl RouteFiles {
    pub fn new(map: &RouteMap, apps: &[&App], server: Server, prerendered: &[Prerendered]) -> Self {
        let naming = server.recipe().pages;
        let needs_all = naming == PageNaming::IndexForEveryRoute;
        let (root, shell) = (map.root().as_str(), map.shell());
        // The first of a route's screens is the one with no query.
        let screens: HashMap<_, _> =
            prerendered.iter().rev().filter_map(|page| Some((map.key_for(&page.old)?, &page.html))).collect();
        let home = home_screen(map, prerendered).map(|screen| format!("{screen}\n{}\n", loader(map, false)));
        let mut files = Self {
            shell: if home.is_some() { format!("{root}{MOVED_SHELL}") } else { shell.clone() },
            home,
            unanswered: needs_all.then(BTreeSet::new),
            ..Self::default()
        };
        let mut names = FileNames::default();
        for name in [LOADER, MOVED_SHELL, "home.html"].iter().take(if files.home.is_some() { 3 } else { 1 }) {
            names.take(name);
        }
        let mut seen = BTreeSet::from([root, root.trim_end_matches('/'), &shell]);
        let lookup = map.lookup();
        for row in map.rows().iter().filter(|row| row.is_used() && row.target().starts_with('/')) {
            let screen = screens.get(&row.key).and_then(|html| lookup.with_real_links(html, row));
            let path = pattern::split(&row.path).0;
            if screen.is_none() && !needs_all || !seen.insert(path) {
                continue;
            }
            let why = match file_name(&path[root.len()..], naming) {
                _ if row.is_pattern() => "A pattern cannot be a file. Add each of its routes to the map.",
                None => "Its path is not a safe file name.",
                Some(name) if !names.take(&name) => "Its file name clashes with another route’s.",
                Some(name) => {
                    let loader = loader(map, needs_all && gains_slash(path));
                    let text = match screen {
                        Some(screen) => format!("{screen}\n{loader}\n"),
                        None => empty_page(map, apps.first().copied(), path, &loader),
                    };
                    files.pages.insert(path.into(), (name, text));
                    continue;
                }
            };
            files.omitted.push((row.old.clone(), why));
            files.unanswered.as_mut().map(|paths| paths.insert(path.into()));
        }
        files
    }

    /// Where the route at `path` answers 200, if it does anywhere.
    pub fn answering_path(&self, path: &str) -> Option<String> {
        match &self.unanswered {
            Some(paths) if paths.contains(path) => None,
            Some(_) if self.pages.contains_key(path) && gains_slash(path) => Some(format!("{path}/")),
            _ => Some(path.into()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pages.is_empty() && self.home.is_none()
    }

    /// Each file's name in the app's folder, and its text. The home screen is not among them.
    pub fn take_for_app_folder(&mut self) -> impl Iterator<Item = (String, String)> + use<> {
        let loader = fill(include_str!("templates/load-app.js"), &[("SHELL", &quoted(&self.shell))]);
        let loader = (!self.is_empty()).then(|| (LOADER.into(), loader));
        std::mem::take(&mut self.pages).into_values().chain(loader)
    }

    pub fn into_kit_files(mut self) -> impl Iterator<Item = (String, String)> {
        let pages = self.take_for_app_folder().map(|(name, text)| (format!("pages/{name}"), text));
        pages.chain(self.home.map(|home| ("home.html".into(), home)))
    }
}

/// The screen at the root, with or without a route. It can only stand in for an `index.html`.
fn home_screen(map: &RouteMap, prerendered: &[Prerendered]) -> Option<String> {
    let root = map.root().as_str();
    let shell = Some(map.shell()).filter(|shell| shell[root.len()..] == *"index.html")?;
    let used = || map.rows().iter().filter(|row| row.is_used());
    let is_home = |page: &&Prerendered| {
        let address = map.address(&page.old);
        match map.key_for(&page.old) {
            Some(key) => used().find(|row| row.key == key).map_or(key.is_empty(), |row| row.path == root),
            None => address.query().is_none() && [root, &shell].contains(&address.path()),
        }
    };
    // Any row of the app will do to resolve the screen's links.
    map.lookup().with_real_links(&prerendered.iter().find(is_home)?.html, used().next()?)
}

pub fn gains_slash(path: &str) -> bool {
    !path.ends_with('/') && !path.ends_with(".html")
}

fn loader(map: &RouteMap, drops_slash: bool) -> String {
    let flag = if drops_slash { " data-drop-slash" } else { "" };
    format!("<script src=\"{}{LOADER}\"{flag}></script>", escape(map.root().as_str()))
}

/// A share preview runs no script, so the page repeats the shell's title and tags.
fn empty_page(map: &RouteMap, shell: Option<&App>, path: &str, loader: &str) -> String {
    let one_line = |text: &str| escape(text.replace(char::is_control, " ")).into_owned();
    let title = shell
        .and_then(|app| app.title.as_deref())
        .map(|title| format!("<title>{}</title>\n", one_line(title)));
    let tags = shell.into_iter().flat_map(|app| &app.share_tags).map(|(name, content)| {
        let attribute = if name.starts_with("og:") { "property" } else { "name" };
        let content = match &**name {
            // The shell's own would send every share to the home screen.
            "og:url" | "twitter:url" => format!("{}{path}", map.origin().unwrap_or_default()),
            _ => content.clone(),
        };
        format!("<meta {attribute}=\"{}\" content=\"{}\">\n", one_line(name), one_line(&content))
    });
    let head: String = title.into_iter().chain(tags).collect();
    let values = [("ROOT", &*escape(map.root().as_str())), ("HEAD", &head), ("LOADER", loader)];
    fill(include_str!("templates/route.html"), &values)
}

/// The file for `path`, if every file system can hold it.
fn file_name(path: &str, naming: PageNaming) -> Option<String> {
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
    Some(match naming {
        PageNaming::Apart => format!("prerendered/{name}.html"),
        _ if path.ends_with(".html") => name,
        PageNaming::Html if !path.ends_with('/') => name + ".html",
        _ => name + "/index.html",
    })
}

/// Files and folders so far, as a file system that ignores letter case sees them.
#[derive(Default)]
struct FileNames(HashMap<String, bool>);

impl FileNames {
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
