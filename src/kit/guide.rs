//! The steps for this site, in the order that is safe to deploy.

use super::layout::AppLayout;
use super::{Server, paths};
use crate::address::{Mark, from_path};
use crate::formats::markdown::code;
use crate::map::{RouteMap, Row, pattern};
use crate::page::app::is_relative;
use crate::report::{App, Page};
use crate::routers;
use crate::template::section;

const PARTS: &str = include_str!("templates/guide-parts.md");

pub struct Guide<'a> {
    pub layout: &'a AppLayout<'a>,
    pub apps: &'a [&'a App],
    pub server: Server,
    pub server_steps: &'a str,
    pub escaped_steps: &'a str,
    /// The old addresses that the sitemap leaves out.
    pub private: &'a [String],
    pub omitted: &'a [(String, &'static str)],
}

/// What the pages under the map's root show of the app, its own page first. If there are none, what any does.
pub fn apps_in<'a>(pages: &'a [Page], map: &RouteMap) -> Vec<&'a App> {
    let (root, shell) = (map.root().as_str(), map.shell());
    let is_the_apps =
        |page: &&Page| page.root.as_deref() == Some(root) || from_path(&page.url).starts_with(root);
    let mut own: Vec<_> = pages.iter().filter(is_the_apps).collect();
    own.sort_by_key(|page| ![root, &shell].contains(&pattern::split(from_path(&page.url)).0));
    let apps: Vec<_> = own.iter().filter_map(|page| page.app.as_ref()).collect();
    if apps.is_empty() { pages.iter().filter_map(|page| page.app.as_ref()).collect() } else { apps }
}

impl Guide<'_> {
    pub fn write(&self) -> String {
        let (router, router_step) = self.router_step();
        let sitemap = if self.layout.map.origin().is_some() { "sitemap" } else { "no-sitemap" };
        let sitemap_step = self.part(sitemap, true)
            + &self.listed("private", &bullets(self.private))
            + &self.part("meta-fragment", self.layout.mark == Mark::HashBang);
        let values = [
            ("SERVER", self.server.recipe().title),
            ("SERVER_STEP", &self.server_step()),
            ("ASSETS_STEP", &self.assets_step()),
            ("ROUTER", router),
            ("ROUTER_STEP", &router_step),
            ("SITEMAP_STEP", &sitemap_step),
            ("NOTES", &self.notes()),
        ];
        let values = values.map(|(name, text)| (name, text.trim_end()));
        self.fill(include_str!("templates/guide.md"), &values).trim_end().to_owned() + "\n"
    }

    fn server_step(&self) -> String {
        let AppLayout { map, route_files, .. } = self.layout;
        let too_wide = paths::too_wide(map).filter(|_| self.server.recipe().has_front_controllers);
        format!("{}\n\n", self.server_steps.trim_end())
            + &self.listed("unnamed", &bullets(too_wide))
            + &self.part("pages", !route_files.is_empty())
            + &self.part("home", route_files.home.is_some())
    }

    fn has_base(&self) -> bool {
        self.apps.iter().filter_map(|app| app.base.as_deref()).any(|base| !is_relative(base))
    }

    fn assets_step(&self) -> String {
        let assets = self.apps.iter().flat_map(|app| &app.relative_assets).filter(|_| !self.has_base());
        self.part(if self.has_base() { "has-base" } else { "deeper" }, true)
            + &self.listed("assets", &bullets(assets))
            + &self.listed("sections", &bullets(self.apps.iter().flat_map(|app| &app.section_links)))
    }

    /// The `<base>` is here because, before the switch, it would send each old link to the root's page.
    fn router_step(&self) -> (&'static str, String) {
        let map = self.layout.map;
        let signs: Vec<_> = self.apps.iter().flat_map(|app| app.signs.clone()).collect();
        let detected = routers::detect(&signs);
        let router = map.router.unwrap_or(detected.router);
        let doubt = if map.router.is_none() && detected.is_thin { &*detected.evidence } else { "" };
        let is_renamed = |row: &&Row| row.is_used() && row.is_renamed(map.root());
        let rename = |row: &Row| format!("- {} becomes {}\n", code(&row.old), code(&row.path));
        let step = self.part("base", !self.has_base())
            + &self.part("needs-base", !self.has_base() && router.needs_base())
            + &self.listed("thin", doubt)
            + &self.fill(&router.switch_for(&signs), &[])
            + "\n\n"
            + &self.part("named-shell", !map.shell()[self.layout.root.len()..].starts_with("index."))
            + &self.listed("renamed", &map.rows().iter().filter(is_renamed).map(rename).collect::<String>());
        (router.title(), step)
    }

    fn notes(&self) -> String {
        let rows = self.layout.map.rows();
        let clashes = self.layout.map.clashes().into_iter().enumerate().filter_map(|(index, other)| {
            let (row, other) = (&rows[index], &rows[other.filter(|&other| other < index)?]);
            Some(format!("- {} and {} both land on {}.\n", code(&other.old), code(&row.old), code(&row.path)))
        });
        let omitted = self
            .omitted
            .iter()
            .map(|(old, why)| format!("- {}: {why}\n", code(&old.chars().take(200).collect::<String>())));
        self.listed("omitted", &omitted.collect::<String>())
            + &self.listed("clashes", &clashes.collect::<String>())
            + &self.listed("escaped-fragment", self.escaped_steps)
    }

    fn part(&self, name: &str, is_wanted: bool) -> String {
        if is_wanted { self.fill(section(PARTS, name), &[]) + "\n\n" } else { String::new() }
    }

    /// A part that is there only for its list.
    fn listed(&self, name: &str, list: &str) -> String {
        match list.trim_end() {
            "" => String::new(),
            list => self.fill(section(PARTS, name), &[("LIST", list)]) + "\n\n",
        }
    }

    fn fill(&self, template: &str, more: &[(&str, &str)]) -> String {
        let map = self.layout.map;
        let mark = match self.layout.mark {
            Mark::HashBang => "#!",
            Mark::Hash => "#/",
            Mark::Bare => "#",
        };
        let names = [
            ("SITE", map.origin().unwrap_or("https://example.com")),
            ("MARK", mark),
            ("SHELL", &map.shell()),
        ];
        self.layout.fill(template, &[more, &names].concat())
    }
}

fn bullets(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 100;
    let mut lines = Vec::new();
    for line in texts.into_iter().map(|text| format!("- {}\n", code(text.as_ref()))) {
        if lines.len() == MOST {
            return lines.concat() + "- and more\n";
        }
        lines.extend((!lines.contains(&line)).then_some(line));
    }
    lines.concat()
}
