//! Fills a map from a report's links.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use url::Url;

use super::{MapSources, RouteMap, Row, pattern};
use crate::Refusal;
use crate::address::holes;
use crate::address::{Class, Confidence, Kind, OldAddress, Root, from_path, is_fragment_only};
use crate::page::file::unknown_site;
use crate::page::is_named_file;
use crate::report::{Link, Page, Report};

/// A route that a page has or links to.
pub(super) struct Found {
    pub old: OldAddress,
    /// The root of the app that it belongs to.
    pub root: Root,
}

impl Found {
    /// `address` is `link`'s, with its template expressions replaced.
    pub fn new(address: &str, link: Option<&Link>, page: &Page, site: &Url) -> Option<Self> {
        let (url, is_route) =
            (site.join(address).ok()?, link.is_some_and(|link| link.class == Class::HashRoute));
        let old = if is_route { OldAddress::of_route(&url) } else { OldAddress::of(&url) }?;
        let page_root = page.root.as_deref().and_then(|root| Root::parse(root, site).ok());
        let takes_the_pages_root = |root: &Root| {
            let Some(link) = link else { return true };
            let under = old.route.under(root, &old.page);
            is_fragment_only(&link.href)
                || link.suggested.as_deref().is_some_and(|real| from_path(real) == from_path(under.as_str()))
        };
        let root = page_root.filter(takes_the_pages_root).unwrap_or_else(|| Root::of(&old.page));
        Some(Self { old, root })
    }
}

/// `#!/phones/{{phone.id}}` as `#!/phones/:id`. An expression that is not a whole segment gives none.
fn as_pattern(address: &str) -> Option<String> {
    let path_end = |text: &str| text.is_empty() || text.starts_with(['/', '?', '#']);
    let (mut pattern, mut copied) = (String::new(), 0);
    for (hole, number) in holes::find(address).into_iter().zip(1..) {
        pattern += &address[copied..hole.start];
        let route = pattern.split_once('#').map(|(_, route)| route);
        if route.is_some_and(|route| !route.contains(['?', '#'])) {
            (pattern.ends_with('/') && path_end(&address[hole.end..])).then_some(())?;
            pattern += &if number == 1 { ":id".into() } else { format!(":id{number}") };
        }
        copied = hole.end;
    }
    Some(pattern + &address[copied..])
}

/// Each route of `pages`, those of the app's own document first.
fn found_in<'a>(pages: &'a [Page], site: &'a Url) -> impl Iterator<Item = (Found, Option<&'a Link>)> {
    let rank = |page: &Page| {
        let path = pattern::split(&page.url).0;
        let is_index = path.ends_with('/') || path.contains("/index.");
        usize::from(!is_index) + 2 * usize::from(!page.app.as_ref().is_some_and(|app| app.has_script))
    };
    let pages = (0..4).flat_map(move |wanted| pages.iter().filter(move |page| rank(page) == wanted));
    pages.flat_map(move |page| {
        let is_a_screen = matches!(page.address_kind, None | Some(Kind::Route | Kind::Query));
        let links = page.links.iter().map(Some).chain(is_a_screen.then_some(None));
        links.filter_map(move |link| {
            let address = as_pattern(link.map_or(&page.url, |link| &link.address))?;
            Some((Found::new(&address, link, page, site)?, link))
        })
    })
}

pub(super) fn has_routes(pages: &[Page], site: &Url) -> bool {
    found_in(pages, site).next().is_some()
}

pub(super) fn site_of(pages: &[Page], given: Option<&Url>) -> Url {
    let first = || pages.iter().find_map(|page| Url::parse(&page.url).ok().filter(Url::has_host));
    given.cloned().or_else(first).unwrap_or_else(unknown_site)
}

/// Says whether a new row may join the map.
type IsWanted<'a> = &'a dyn Fn(&Row) -> bool;

impl RouteMap {
    /// Short for [`MapSources::assemble`] with these pages alone.
    pub fn of(pages: &[Page], site: Option<&Url>, root: Option<&str>) -> Result<Self, Refusal> {
        let mut sources = MapSources::of_report(Report::new(pages.into()));
        (sources.site, sources.root) = (site.cloned(), root.map(Into::into));
        sources.assemble()
    }

    /// With the root of the app at `wanted`, or else of the one that has most of the routes of `pages`.
    pub(super) fn empty_for(pages: &[Page], site: &Url, wanted: Option<&str>) -> Result<Self, Refusal> {
        let mut votes = BTreeMap::<Root, u32>::new();
        found_in(pages, site).for_each(|(found, _)| *votes.entry(found.root).or_default() += 1);
        let wanted = wanted.map(|root| Root::parse(root, site)).transpose()?;
        let most = votes.iter().rev().max_by_key(|(root, votes)| (Some(*root) == wanted.as_ref(), **votes));
        Ok(Self::new(site, most.map(|(root, _)| root.clone()).or(wanted).unwrap_or_else(|| Root::of(site))))
    }

    /// The roots of the first few other apps that `pages` have routes of.
    pub(super) fn other_apps(&self, pages: &[Page]) -> Vec<String> {
        let roots = self.roots();
        let others = found_in(pages, &self.site).map(|(found, _)| found.root.as_str().to_owned());
        let others: BTreeSet<_> = others.filter(|root| !roots.contains_key(root)).collect();
        others.into_iter().take(5).collect()
    }

    /// Adds this app's routes that the map lacks.
    pub(super) fn add_pages(&mut self, pages: &[Page], is_wanted: IsWanted<'_>) -> Result<(), Refusal> {
        let (roots, mut rows) = (self.roots(), Vec::new());
        let found = found_in(pages, &self.site).filter(|(found, _)| roots.contains_key(found.root.as_str()));
        let mut found: Vec<_> = found.collect();
        // A button that is named like a route must not take that route's row.
        found.sort_by_cached_key(|(_, link)| usize::from(link.is_some_and(|link| link.kind == Kind::Button)));
        for (Found { mut old, root }, link) in found {
            let kind = link.map_or(Kind::Route, |link| link.kind);
            if matches!(kind, Kind::Route | Kind::Template)
                && Root::of(&old.page) != root
                && root.contains(&old.page)
            {
                old.page.set_path(root.as_str());
            }
            let mut row = Row::of(&old, &self.root);
            match (kind, link.and_then(|link| link.suggested.as_deref()).map(from_path)) {
                (Kind::State | Kind::Panel | Kind::Button, _) => row.left_out = true,
                (Kind::Section, Some(real))
                    if link.is_some_and(|link| link.confidence > Some(Confidence::Guess)) =>
                {
                    row.set_path(&real[real.find('#').unwrap_or(0)..], &self.site, &self.root);
                }
                (Kind::Route, Some(real)) => {
                    let real = pattern::split(real).0;
                    let moved =
                        real.strip_prefix(root.as_str()).map(|rest| self.root.as_str().to_owned() + rest);
                    row.set_path(moved.as_deref().unwrap_or(real), &self.site, &self.root);
                }
                _ => {}
            }
            rows.push(row);
        }
        self.extend(rows, is_wanted)
    }

    /// Adds old addresses that a walk of the app found, or routes like `/phones/:id` from its router.
    pub(super) fn add_routes<'a>(
        &mut self,
        routes: impl IntoIterator<Item = &'a String>,
        is_wanted: IsWanted<'_>,
    ) -> Result<(), Refusal> {
        let model = self.rows.iter().find(|row| row.target().starts_with('/'));
        let start = model.map(|row| row.old[..row.old.len() - row.key.len()].trim_end_matches('/'));
        let roots = self.roots();
        let row_of = |route: &String| {
            let old = match start {
                Some(start) if !route.contains('#') => format!("{start}{route}"),
                _ => route.clone(),
            };
            let row = Row::new(&old, &self.site, &self.root).ok()?;
            roots.contains_key(Root::of(&self.address(row.page())).as_str()).then_some(row)
        };
        self.extend(routes.into_iter().filter_map(row_of).collect(), is_wanted)
    }

    fn extend(&mut self, rows: Vec<Row>, is_wanted: IsWanted<'_>) -> Result<(), Refusal> {
        let identity = |row: &Row| {
            let page = if row.usual_target(&self.root).starts_with('?') { row.page() } else { "" };
            format!("{page}#{}", pattern::shape(&row.key))
        };
        // A route keeps its first row, and one more from another file, which shows that the two clash.
        let mut pages = HashMap::<String, Vec<String>>::default();
        self.rows.iter().for_each(|row| pages.entry(identity(row)).or_default().push(row.page().into()));
        let is_new = |row: &Row| {
            let known = pages.entry(identity(row)).or_default();
            let is_new = match &known[..] {
                [] => true,
                [first] => first != row.page() && (is_named_file(first) || is_named_file(row.page())),
                _ => false,
            };
            known.extend(is_new.then(|| row.page().into()));
            is_new
        };
        let mut rows: Vec<_> = rows.into_iter().filter(is_wanted).filter(is_new).collect();
        let patterns = self.sound_patterns();
        for row in &mut rows {
            if !row.is_renamed(&self.root) {
                Self::follow_patterns(&patterns, row, &self.site, &self.root);
            }
            row.left_out |= row.fault.is_some();
        }
        let before = self.rows.len();
        self.rows.extend(rows);
        self.check_size().inspect_err(|_| self.rows.truncate(before))
    }

    /// The app's root, and the folders of its old addresses.
    pub(super) fn roots(&self) -> HashMap<String, usize> {
        let pages: HashMap<_, _> = self.rows.iter().map(|row| (row.page().to_owned(), 0_usize)).collect();
        let roots = pages.keys().map(|page| Root::of(&self.address(page)));
        roots.chain([self.root.clone()]).map(|root| (root.as_str().to_owned(), 0)).collect()
    }

    /// What the row for an old address is found by.
    pub(crate) fn key_for(&self, old: &str) -> Option<String> {
        Some(Row::new(old, &self.site, &self.root).ok()?.key)
    }
}
