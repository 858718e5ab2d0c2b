//! The steps for this site, in the order that is safe to deploy.

use super::layout::AppLayout;
use super::risks::Forecast;
use super::{Server, paths};
use crate::address::Mark;
use crate::formats::markdown::code;
use crate::map::Row;
use crate::page::app::is_relative;
use crate::report::App;
use crate::routers::{self, Sign};
use crate::template::section;

const PARTS: &str = include_str!("templates/guide-parts.md");

pub struct Guide<'a> {
    pub layout: &'a AppLayout<'a>,
    pub apps: &'a [&'a App],
    pub signs: &'a [Sign],
    pub forecast: &'a Forecast,
    pub server: Server,
    pub server_steps: &'a str,
    pub escaped_steps: &'a str,
    /// The old addresses that the sitemap leaves out.
    pub private: &'a [String],
    pub omitted: &'a [(String, &'static str)],
}

impl Guide<'_> {
    pub fn write(&self) -> String {
        let (router, router_step) = self.router_step();
        let sitemap = if self.layout.map.origin().is_some() { "sitemap" } else { "no-sitemap" };
        let sitemap_step = self.part(sitemap, true)
            + &self.listed("private", &bullets(self.private))
            + &self.part("meta-fragment", self.layout.mark == Mark::HashBang);
        let values = [
            ("START", &*self.start()),
            ("SERVER", self.server.recipe().title),
            ("SERVER_STEP", &self.server_step()),
            ("RISKS", &self.forecast.to_markdown(self.layout.map)),
            ("ASSETS_STEP", &self.part(if self.has_base() { "has-base" } else { "deeper" }, true)),
            ("ROUTER", router),
            ("ROUTER_STEP", &router_step),
            ("SITEMAP_STEP", &sitemap_step),
            ("NOTES", &self.notes()),
        ];
        let values = values.map(|(name, text)| (name, text.trim_end()));
        self.fill(include_str!("templates/guide.md"), &values).trim_end().to_owned() + "\n"
    }

    /// Where the unmoved app loads. The layout has checked that a command line can hold the shell's name.
    fn start(&self) -> String {
        let shell = self.layout.map.shell();
        if shell[self.layout.root.len()..].starts_with("index.") { self.layout.root.into() } else { shell }
    }

    fn server_step(&self) -> String {
        let AppLayout { map, route_files, .. } = self.layout;
        let too_wide = paths::too_wide(map).filter(|_| self.server.recipe().has_front_controllers);
        format!("{}\n\n", self.server_steps.trim_end())
            + &self.listed("unnamed", &bullets(too_wide))
            + &self.part("pages", !route_files.is_empty())
            + &self.part("home", route_files.home.is_some())
    }

    /// Whether the page's `<base>` names the root already, at any depth.
    fn has_base(&self) -> bool {
        let mut bases = self.apps.iter().filter_map(|app| app.base.as_deref());
        bases.any(|base| {
            !is_relative(base) && !base.is_empty() && self.layout.map.address(base).path() == self.layout.root
        })
    }

    /// The `<base>` is here because, before the switch, it would send each old link to the root's page.
    fn router_step(&self) -> (&'static str, String) {
        let map = self.layout.map;
        let detected = routers::detect(self.signs);
        let router = map.router.unwrap_or(detected.router);
        let doubt = if map.router.is_none() && detected.is_thin { &*detected.evidence } else { "" };
        let is_renamed = |row: &&Row| row.is_used() && row.is_renamed(map.root());
        let rename = |row: &Row| format!("- {} becomes {}\n", code(&row.old), code(&row.path));
        let step = self.part("base", !self.has_base())
            + &self.part("needs-base", !self.has_base() && router.needs_base())
            + &self.listed("thin", doubt)
            + &self.fill(&router.switch_for(self.signs), &[])
            + "\n\n"
            + &self.part("named-shell", self.start() != self.layout.root)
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
