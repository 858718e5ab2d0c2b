//! What a map is made from: a page, its router's table, a report or a site audit.

use foldhash::HashSet;
use url::Url;

use super::links::{has_routes, site_of};
use super::{RouteMap, Row, pattern};
use crate::Refusal;
use crate::address::from_path;
use crate::report::{App, Page, Report, SiteRoute};
use crate::routers::{self, Detection, Running, Sign};
use crate::site::SiteAudit;

#[derive(Debug, Default)]
pub struct MapSources {
    /// By default, that of the first page.
    pub site: Option<Url>,
    /// Picks the app that lives there or, where none does, becomes the app's root.
    pub root: Option<String>,
    /// The page that the user has open. It may have moved already.
    open: Option<Page>,
    running: Running,
    /// The app as an earlier visit saw it.
    pub(super) remembered: Option<App>,
    pages: Vec<Page>,
    /// Whether the user chose the first of `pages`, as the start of an audit.
    has_start: bool,
    routes: Vec<SiteRoute>,
}

impl MapSources {
    /// `running` is what the page's own world said of its router.
    pub fn of_tab(site: Url, root: Option<String>, open: Option<Page>, running: Running) -> Self {
        Self { site: Some(site), root, open, running, ..Self::default() }
    }

    pub fn of_report(Report { pages, routes, .. }: Report) -> Self {
        Self { pages, routes: routes.unwrap_or_default(), ..Self::default() }
    }

    pub fn of_audit(audit: &SiteAudit) -> Self {
        let mut sources = Self::default();
        sources.set_audit(audit);
        sources
    }

    /// In place of any earlier audit or report.
    pub fn set_audit(&mut self, audit: &SiteAudit) {
        let Report { pages, routes, .. } = audit.results().report();
        (self.pages, self.routes, self.has_start) = (pages, routes.unwrap_or_default(), true);
        self.site.get_or_insert_with(|| audit.site.start.clone());
        self.root = self.root.take().or_else(|| audit.header.root.clone());
    }

    /// The map of the app that the user started from or, failing that, of the one with most routes.
    pub fn assemble(&self) -> Result<RouteMap, Refusal> {
        self.assemble_with(|map| self.fill(map, &|_| false))
    }

    /// That map's site, root and router, for a map file to fill.
    pub fn assemble_without_routes(&self) -> Result<RouteMap, Refusal> {
        self.assemble_with(|map| {
            self.name_router(map);
            Ok(())
        })
    }

    fn assemble_with(
        &self,
        fill: impl FnOnce(&mut RouteMap) -> Result<(), Refusal>,
    ) -> Result<RouteMap, Refusal> {
        let start = &self.pages[..self.pages.len().min(self.has_start.into())];
        let mut choices = [self.open.as_slice(), start].into_iter();
        let site = site_of(&self.pages, self.site.as_ref());
        let pages = choices.find(|pages| has_routes(pages, &site)).unwrap_or(&self.pages);
        let mut map = RouteMap::empty_for(pages, &site, self.root.as_deref())?;
        fill(&mut map)?;
        self.root.as_deref().map_or(Ok(()), |root| map.set_root(root))?;
        Ok(map)
    }

    /// Adds the routes that `map` lacks, but for dead and unwanted ones, and the router if it is plain.
    pub(super) fn fill(&self, map: &mut RouteMap, is_unwanted: &dyn Fn(&Row) -> bool) -> Result<(), Refusal> {
        let keys = |dead| -> HashSet<_> {
            let routes = self.routes.iter().filter(|route| route.is_dead == dead);
            routes.filter_map(|route| map.key_for(from_path(&route.address))).collect()
        };
        let dead = &keys(true) - &keys(false);
        let is_wanted = |row: &Row| !dead.contains(&row.key) && !is_unwanted(row);

        // A router that has learnt a route's new name shows it as if it were one more old address.
        let (root, new_names) = (map.root.clone(), map.new_names());
        let is_old = |row: &Row| is_wanted(row) && !new_names.has(&row.usual_target(&root));
        let open = self.open.as_slice();
        map.add_pages(open, &is_old)?;
        map.add_pages(&self.pages, &is_wanted)?;
        map.add_routes(self.routes.iter().map(|route| &route.address), &is_wanted)?;
        // The table comes last, as it takes its page and its mark from the other rows. That of another
        // app, or of one that has moved, holds no old address of this map.
        if map.other_apps(open).is_empty() && (map.rows.is_empty() || has_routes(open, &map.site)) {
            map.add_routes(&self.running.routes, &is_old)?;
        }
        self.name_router(map);
        Ok(())
    }

    fn name_router(&self, map: &mut RouteMap) {
        let detected = self.detection(map);
        map.router = map.router.or((!detected.is_thin).then_some(detected.router));
    }

    /// The roots of a few other apps, whose routes `map` does not take.
    pub fn other_apps(&self, map: &RouteMap) -> Vec<String> {
        let mut roots = [map.other_apps(self.open.as_slice()), map.other_apps(&self.pages)].concat();
        roots.sort();
        roots.dedup();
        roots
    }

    /// What the pages under the map's root show of the app, its own page first. If there are none, what any does.
    pub fn apps(&self, map: &RouteMap) -> Vec<&App> {
        let (root, shell) = (map.root().as_str(), map.shell());
        let is_the_apps =
            |page: &&Page| page.root.as_deref() == Some(root) || from_path(&page.url).starts_with(root);
        let pages = || self.open.iter().chain(&self.pages);
        let mut own: Vec<_> = pages().filter(is_the_apps).collect();
        own.sort_by_cached_key(|page| {
            usize::from(![root, &shell].contains(&pattern::split(from_path(&page.url)).0))
        });
        let apps: Vec<_> = own.iter().filter_map(|page| page.app.as_ref()).collect();
        match &self.remembered {
            _ if !apps.is_empty() => apps,
            Some(app) => vec![app],
            None => pages().filter_map(|page| page.app.as_ref()).collect(),
        }
    }

    pub fn signs(&self, map: &RouteMap) -> Vec<Sign> {
        let in_markup = self.apps(map).into_iter().flat_map(|app| &app.signs);
        self.running.signs.iter().chain(in_markup).cloned().collect()
    }

    pub fn detection(&self, map: &RouteMap) -> Detection {
        routers::detect(&self.signs(map))
    }
}

/// The real paths that the map gives to routes that it renames.
struct NewNames {
    paths: HashSet<String>,
    patterns: Vec<String>,
}

impl NewNames {
    fn has(&self, path: &str) -> bool {
        self.paths.contains(&pattern::shape(path))
            || self.patterns.iter().any(|pattern| pattern::values(pattern, path).is_some())
    }
}

impl RouteMap {
    fn new_names(&self) -> NewNames {
        let renamed = || self.rows.iter().filter(|row| row.is_used() && row.is_renamed(&self.root));
        let path = |row: &Row| pattern::split(row.target()).0.to_owned();
        // A pattern like `/:name` would fit every route that is found later.
        let is_particular =
            |path: &String| !path[self.root.as_str().len().min(path.len())..].starts_with([':', '*']);
        NewNames {
            paths: renamed().map(|row| pattern::shape(&path(row))).collect(),
            patterns: renamed().filter(|row| row.is_pattern()).map(path).filter(is_particular).collect(),
        }
    }
}
