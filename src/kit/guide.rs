//! The steps for this site, in the order that is safe to deploy.

use super::{Kit, SERVERS, Server};
use crate::address::from_path;
use crate::formats::markdown::code;
use crate::map::RouteMap;
use crate::page::app::is_relative;
use crate::report::{App, Page};
use crate::routers;
use crate::template::{fill, section};
use crate::wording::name_of;

const PARTS: &str = include_str!("templates/guide-parts.md");

pub fn write(kit: &Kit, map: &RouteMap, pages: &[Page], server: Server, has_pages: bool) -> String {
    let root = map.root().as_str();
    let is_the_apps =
        |page: &&Page| page.root.as_deref() == Some(root) || from_path(&page.url).starts_with(root);
    let mut apps: Vec<_> = pages.iter().filter(is_the_apps).filter_map(|page| page.app.as_ref()).collect();
    if apps.is_empty() {
        apps.extend(pages.iter().filter_map(|page| page.app.as_ref()));
    }
    let detected = routers::detect(&apps.iter().flat_map(|app| app.signs.clone()).collect::<Vec<_>>());
    let router = map.router.unwrap_or(detected.router);

    let shell = map.shell();
    let site = map.origin().unwrap_or("https://example.com");
    let names =
        [("ROOT", root), ("BARE_ROOT", root.trim_end_matches('/')), ("SHELL", &shell), ("SITE", site)];
    let part = |name: &str, is_wanted: bool, list: &str| match is_wanted {
        true => fill(section(PARTS, name), &[&names[..], &[("LIST", list)]].concat()) + "\n\n",
        false => String::new(),
    };
    let listed = |name: &str, list: String| part(name, !list.is_empty(), list.trim_end());

    let has_base = apps.iter().filter_map(|app| app.base.as_deref()).any(|base| !is_relative(base));
    let assets = bullets(&apps, |app| &app.relative_assets);
    let assets = match has_base {
        true => part("has-base", true, ""),
        false => {
            part("base", true, "") + &part("needs-base", router.needs_base(), "") + &listed("assets", assets)
        }
    } + &listed("sections", bullets(&apps, |app| &app.section_links));

    let rows = map.rows();
    let clashes = map.clashes().into_iter().enumerate().filter_map(|(index, other)| {
        let (row, other) = (&rows[index], &rows[other.filter(|&other| other < index)?]);
        Some(format!("- {} and {} both land on {}.\n", code(&other.old), code(&row.old), code(&row.path)))
    });
    let is_renamed = |row: &&crate::map::Row| row.is_used() && row.is_renamed(map.root());
    let renamed = rows
        .iter()
        .filter(is_renamed)
        .map(|row| format!("- {} becomes {}\n", code(&row.old), code(&row.path)));
    let omitted = kit
        .omitted
        .iter()
        .map(|(old, why)| format!("- {}: {why}\n", code(&old.chars().take(200).collect::<String>())));

    let server_step =
        fill(section(include_str!("templates/guide-servers.md"), &name_of(server)), &names) + "\n\n";
    let switch = fill(router.switch(), &names) + "\n\n";
    let values = [
        ("SERVER", SERVERS[server as usize].1),
        ("SERVER_STEP", &(server_step + &part("pages", has_pages, ""))),
        ("ASSETS_STEP", &assets),
        ("ROUTER", router.title()),
        (
            "ROUTER_STEP",
            &(part("thin", map.router.is_none() && detected.is_thin, &detected.evidence)
                + &switch
                + &listed("renamed", renamed.collect())),
        ),
        ("SITEMAP_STEP", &part(if map.origin().is_some() { "sitemap" } else { "no-sitemap" }, true, "")),
        ("NOTES", &(listed("omitted", omitted.collect()) + &listed("clashes", clashes.collect()))),
    ];
    let values: Vec<_> = values.iter().map(|(name, text)| (*name, text.trim_end())).chain(names).collect();
    fill(include_str!("templates/guide.md"), &values).trim_end().to_owned() + "\n"
}

fn bullets(apps: &[&App], texts: fn(&App) -> &Vec<String>) -> String {
    const MOST: usize = 100;
    let mut distinct = Vec::new();
    for text in apps.iter().flat_map(|app| texts(app)) {
        if distinct.len() < MOST && !distinct.contains(&text) {
            distinct.push(text);
        }
    }
    distinct.iter().map(|text| format!("- {}\n", code(text))).collect()
}
