//! The app's page: finding it, its `<base>`, and its tag for the redirect script.
//!
//! A `<base>` keeps every relative address meaning what it did under hash routing, those that scripts
//! make included. It is added only where something needs it, as it also sends `#top` to the home page.

use super::Setup;
use super::build::Tool;
use crate::address::is_section_link;
use crate::routers::Patch;
use crate::source::extract::{Extract, StartingTag};
use crate::source::language::file_name;
use crate::source::spot::Spot;
use crate::source::text::start_of;
use crate::source::{Cause, Topic};

/// `None` for a piece of a page. 0 loads no script, 1 does, and more has the marks or the name of an app's page.
pub fn page_rank(name: &str, text: &str) -> Option<u8> {
    const MOUNTS: [&str; 14] = [
        "id=\"root\"",
        "id=\"app\"",
        "id='root'",
        "id='app'",
        "id=root",
        "id=app",
        "ng-app",
        "ng-view",
        "ui-view",
        "<app-",
        "-root>",
        "-app>",
        "content-for",
        "q-app",
    ];
    let start = start_of(text, 2_000).to_ascii_lowercase();
    let is_whole = ["<head>", "<head ", "<html", "<!doctype html"].iter().any(|tag| start.contains(tag));
    let stem = file_name(name).split('.').next().unwrap_or_default();
    if !is_whole || name.ends_with(".vue") {
        return None;
    } else if stem.starts_with(['4', '5']) {
        return Some(0);
    }
    let has_mount = MOUNTS.iter().any(|mount| text.contains(mount));
    let has_script = text.contains("<script");
    let name_rank =
        if stem == "index" { 2 } else { u8::from(["layout", "app", "application", "base"].contains(&stem)) };
    Some(if has_mount || has_script || stem == "index" {
        u8::from(has_script) + 2 * u8::from(has_mount) + name_rank
    } else {
        0
    })
}

fn is_relative(address: &str) -> bool {
    address.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '.')
        && !address.split('/').next().unwrap_or_default().contains(':')
}

/// A quick look for `src="img/a.png"` or `fetch("data.json")`, which no bundler resolves.
pub fn has_relative_address(name: &str, text: &str) -> bool {
    // In these, a bundler takes `./a.png` for an import.
    let imports_dots = name.ends_with(".vue") || name.ends_with(".html");
    ["src=", "fetch(", "axios.get(", "http.get(", "ajax(", "getJSON("].iter().any(|lead| {
        memchr::memmem::find_iter(text.as_bytes(), lead).any(|at| {
            let address = text[at + lead.len()..]
                .trim_start_matches('{')
                .strip_prefix(['"', '\'', '`'])
                .unwrap_or_default();
            let address = address[..address.floor_char_boundary(100)]
                .split(['"', '\'', '`'])
                .next()
                .unwrap_or_default();
            let is_bound = text[..at].ends_with(':');
            is_relative(address)
                && address.contains(['.', '/'])
                && !is_bound
                && !(imports_dots && address.starts_with('.'))
        })
    })
}

impl Setup<'_> {
    pub(super) fn page_spots(&self, extract: &Extract<'_>) -> Vec<Spot> {
        let (text, tags, tool) = (extract.text, &extract.tags, self.build.tool);
        let mut spots = Vec::new();
        let Some(after) = last_opening_tag(tags) else { return vec![Spot::by_hand(0..0, Cause::NoPage)] };
        let next =
            after.range.end + text[after.range.end..].len() - text[after.range.end..].trim_start().len();
        let beside = if after.name == "meta" { after.range.start } else { next };
        let gap = Patch::gap_before(text, beside).unwrap_or_default();
        let mut add = |topic, tag: String| {
            spots.push(Spot::change(topic, Patch::insert(after.range.end, format!("{gap}{tag}"))))
        };

        let base = tags.iter().find(|tag| tag.name == "base").and_then(|tag| tag.attribute("href"));
        let is_loaded_by_browser = |tag: &&StartingTag<'_>| {
            let is_module = tag.attribute("type").is_some_and(|kind| &text[kind] == "module");
            tag.name != "a" && !(tool == Tool::Vite && is_module)
        };
        let assets = tags
            .iter()
            .filter(is_loaded_by_browser)
            .filter_map(|tag| tag.attribute("src").or(tag.attribute("href")));
        let wants_base = self.needs_base
            || tool == Tool::None
            || self.build.loads_relative
            || assets.into_iter().any(|address| is_relative(&text[address]));
        let adds_base = base.is_none() && wants_base;
        let root = self.root.replace('&', "&amp;");
        if adds_base {
            let end = if text[after.range.clone()].ends_with("/>") { " />" } else { ">" };
            add(Topic::BasePath, format!("<base href=\"{root}\"{end}"));
        }
        if self.build.loads_by_tag() && !self.build.has_redirect_script() {
            let folder = if tool == Tool::Vite { "/" } else { &root };
            add(Topic::RedirectScript, format!("<script src=\"{folder}{}\"></script>", self.script));
        }
        if let Some(range) = base.filter(|href| matches!(&text[href.clone()], "" | "." | "./")) {
            spots.push(Spot::change(Topic::BasePath, Patch { range, text: root }));
        }
        let links =
            tags.iter().filter(|tag| adds_base && tag.name == "a").filter_map(|tag| tag.attribute("href"));
        let has_id =
            |id: &str| tags.iter().any(|tag| tag.attribute("id").is_some_and(|value| text[value] == *id));
        let sections = links
            .filter(|href| is_section_link(&text[href.clone()]))
            .take(100)
            .filter(|href| has_id(&text[href.start + 1..href.end]));
        spots.extend(sections.map(|href| Spot::by_hand(href, Cause::SectionLink)));
        spots
    }
}

/// The tag that new ones go after: `<head>`, or the charset that follows it. A later place may be inside
/// a template's condition.
fn last_opening_tag<'a>(tags: &'a [StartingTag<'a>]) -> Option<&'a StartingTag<'a>> {
    let opens = |tag: &&StartingTag<'_>| {
        matches!(&*tag.name, "html" | "head") || tag.name == "meta" && tag.attribute("charset").is_some()
    };
    let head = tags.iter().position(|tag| tag.name == "head").unwrap_or(0);
    tags[head..].iter().take_while(opens).last()
}
