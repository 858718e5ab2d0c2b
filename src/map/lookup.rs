//! Gives links the paths of a map.

use foldhash::HashMap;
use url::Url;

use super::links::Found;
use super::row::key_of;
use super::{Redirect, RouteMap, Row, by_patterns, pattern, redirect_of};
use crate::PageCheck;
use crate::address::holes::Masked;
use crate::address::{Confidence, Kind, OldAddress, Route, is_internal};
use crate::html::Html;
use crate::report::{Link, Page, ServedFrom};
use crate::rewrite::{self, Edit};

impl RouteMap {
    pub fn lookup(&self) -> Lookup<'_> {
        let routes = self.rows.iter().rev().filter(|row| !row.is_pattern()).map(redirect_of).collect();
        let on_pages = self.rows.iter().map(|row| ((row.page(), &*row.key), redirect_of(row).1)).collect();
        Lookup { map: self, on_pages, roots: self.roots(), routes, patterns: self.patterns() }
    }
}

/// A map, indexed to answer for many links.
pub struct Lookup<'a> {
    map: &'a RouteMap,
    roots: HashMap<String, usize>,
    routes: HashMap<&'a str, Option<&'a str>>,
    /// By page and route, for a route that two pages have.
    on_pages: HashMap<(&'a str, &'a str), Option<&'a str>>,
    patterns: Vec<Redirect<'a>>,
}

impl Lookup<'_> {
    /// A copy of the screen of `row`, with real paths for its links.
    pub(crate) fn with_real_links(&self, screen: &str, row: &Row) -> Option<String> {
        let html = Html::served(screen.as_bytes(), Some("utf-8")).ok()?;
        let mut page =
            PageCheck::new(self.map.address(&row.old)).served(&html, ServedFrom::File).run().ok()?;
        self.apply(&mut page);
        let mut edits = rewrite::edits(&html, &page);
        // The copy's base names the host that was audited, which may not be the one that will serve it.
        if let Some(range) = html.outline.base.clone()
            && let Ok(base) = Url::parse(&html.value(&range))
            && is_internal(&self.map.site, &base)
        {
            let href = format!("/{}", base.path().trim_start_matches('/').replace('&', "&amp;"));
            edits.insert(edits.partition_point(|edit| edit.range.start < range.start), Edit { range, href });
        }
        String::from_utf8(rewrite::apply(screen.as_bytes(), &html, &edits).ok()?).ok()
    }

    /// Replaces the suggestions of `page` with the map's word on each link.
    pub fn apply(&self, page: &mut Page) {
        for index in 0..page.links.len() {
            let Some((real, reason)) = self.real_address(&page.links[index], page) else { continue };
            let link = &mut page.links[index];
            link.clashes = false;
            link.confidence = real.as_ref().map(|(_, confidence)| *confidence);
            (link.suggested, link.reason) = (real.map(|(real, _)| real), reason.into());
        }
    }

    fn real_address(&self, link: &Link, page: &Page) -> Option<(Option<(String, Confidence)>, &'static str)> {
        if link.kind == Kind::Button {
            return None;
        }
        let masked = Masked::new(&link.address);
        let Found { old, root } = Found::new(&masked.text, Some(link), page, &self.map.site)?;
        let OldAddress { page: document, route, .. } = old;
        if !self.roots.contains_key(root.as_str()) {
            return Some((None, "This route belongs to another app than the map’s."));
        }
        let key = key_of(&route);
        let listed =
            self.on_pages.get(&(document.path(), &*key)).copied().or_else(|| self.routes.get(&*key).copied());
        let listed = listed.map(|target| target.map(str::to_owned));
        // A map can settle whether a link is a section and which page has a route, but not whether its href is code or a button.
        let is_unsure =
            link.kind != Kind::Section && !link.clashes && link.confidence == Some(Confidence::Guess);
        let (target, confidence, reason) = match listed.or_else(|| by_patterns(&self.patterns, &key)) {
            Some(None) => return Some((None, "The map leaves this route out.")),
            Some(Some(target)) if !is_unsure => (target, Confidence::Certain, "The path that the map gives."),
            _ if root == self.map.root || !matches!(link.kind, Kind::Route | Kind::Template) => return None,
            _ => (
                self.map.root.as_str().to_owned() + &key,
                link.confidence?,
                "The route, under the map’s root.",
            ),
        };
        let (path, rest) = pattern::split(&target);
        let added = Route::parse(rest);
        let queries: Vec<_> = added.query.into_iter().chain(route.query).collect();
        let section = route.section.or(added.section);
        let mut real =
            Route { path: String::new(), query: Some(queries.join("&")), section }.on_document(&document);
        if !path.is_empty() {
            real.set_path(path);
        }
        Some((Some((masked.restore(real.into()), confidence)), reason))
    }
}
