//! Paths that belong to the server, which the app's routes now share a space with.

use super::extract::Extract;
use super::spot::Spot;
use super::{Cause, Topic};
use crate::address::is_file_name;
use crate::map::pattern;
use crate::routers::Patch;
use crate::routers::syntax::Syntax;

pub const TRIGGERS: [&str; 2] = ["app.get(", "app.route("];

/// Each path that an Express app answers, if it is the path of a screen too.
pub fn clashes(extract: &Extract<'_>, root: &str, routes: &[String]) -> Vec<Spot> {
    let shapes: foldhash::HashSet<_> = routes
        .iter()
        .map(|route| pattern::shape(&format!("{}{route}", root.trim_end_matches('/'))))
        .collect();
    let calls = extract.nodes().filter(|node| node.is(Syntax::Call));
    let calls = calls.filter(|call| call.owner() == "app" && ["get", "route"].contains(&call.name()));
    let paths = calls.filter_map(|call| call.argument(0));
    let clashing = paths.filter(|path| {
        path.string().is_some_and(|path| path != root && shapes.contains(&pattern::shape(path)))
    });
    clashing.map(|path| Spot::by_hand(path.range(), Cause::ServerHasPath)).collect()
}

/// While the router is in hash mode, a link with a path is the server's. A router that takes every link
/// leaves it so only if it has a `target`.
pub fn keep_links(extract: &Extract<'_>, root: &str) -> Vec<Spot> {
    let links = extract.tags.iter().filter(|tag| tag.name == "a" && tag.attribute("target").is_none());
    let spots = links.filter_map(|tag| {
        let value = ["href", "ng-href", "data-ng-href"].iter().find_map(|name| tag.attribute(name))?;
        let href = &extract.text[value.clone()];
        let is_relative = href.starts_with(|c: char| c.is_ascii_alphanumeric()) && !href.contains(':');
        let path = href.strip_prefix(root).or(is_relative.then_some(href))?;
        let is_the_app = path.is_empty()
            || path.starts_with(['?', '/'])
            || path.starts_with("index.") && is_file_name(path);
        let quote = extract.text[value.end..].chars().next().filter(|quote| "\"'".contains(*quote));
        let attribute = format!(" target={quote}_self{quote}", quote = quote.unwrap_or('"'));
        let patch = Patch::insert(value.end + usize::from(quote.is_some()), attribute);
        (!is_the_app && !path.contains('#')).then(|| Spot::change(Topic::ServerPath, patch))
    });
    spots.collect()
}
