//! `redirect.js`, and the JavaScript that several servers' files share.

use std::collections::BTreeSet;

use super::layout::AppLayout;
use super::{paths, sitemap};
use crate::address::Mark;
use crate::map::{RouteMap, Row, pattern};
use crate::template::fill;

/// Every visitor loads the script, so it follows no more routes than this from other pages.
const MOST_KNOWN_ROUTES: usize = 500;

/// The script that belongs in the app's folder as `redirect.js`.
pub fn redirect_script(map: &RouteMap) -> String {
    let (root, shell) = (map.root().as_str(), map.shell());
    let used = || map.rows().iter().filter(|row| row.is_used());
    let mut app_pages = vec![&*shell];
    app_pages.extend(shell[root.len()..].starts_with("index.").then_some(root));
    let old_pages: BTreeSet<_> = used().map(|row| row.page()).chain([root, &shell]).collect();
    let is_public = |row: &&Row| !row.key.is_empty() && !sitemap::holds_token(&row.key);
    let known =
        used().filter(is_public).filter(|row| !paths::fits_anything(&row.key)).take(MOST_KNOWN_ROUTES);
    let bare = used().filter(|row| Mark::written_in(&row.old) == Mark::Bare).filter(is_public);
    fill(
        &include_str!("templates/redirect.js")
            .replace("__SHARED__;", "__SHARED__")
            .replace("__TOKENS__;", "__TOKENS__"),
        &[
            ("SHARED", &indented(&real_address(map))),
            ("TOKENS", &indented(include_str!("templates/tokens.js"))),
            ("SHELL", &quoted(&shell)),
            ("APP_PAGES", &array(app_pages)),
            ("OLD_PAGES", &array(old_pages)),
            ("KNOWN", &routes_regex(known)),
            ("BARE", &routes_regex(bare)),
        ],
    )
}

fn indented(script: &str) -> String {
    script.trim_end().replace('\n', "\n  ").replace("  \n", "\n")
}

/// A quoted regex for the old routes of `rows`.
fn routes_regex<'a>(rows: impl Iterator<Item = &'a Row>) -> String {
    let choices: Vec<_> = rows.map(|row| paths::route_regex(&row.key, pattern::literal)).collect();
    quoted(&if choices.is_empty() { "(?!)".into() } else { format!("^(?:{})/?$", choices.join("|")) })
}

/// Declares `ROOT` and `realAddress(address)`.
pub fn real_address(map: &RouteMap) -> String {
    let list = |entries: String| if entries.is_empty() { "[]".into() } else { format!("[\n{entries}]") };
    let entry = |key: &str, target: Option<&str>| {
        format!("  [{}, {}],\n", quoted(key), target.map_or("null".into(), quoted))
    };
    let exceptions = map.exceptions().into_iter().map(|(key, target)| entry(key, target));
    let patterns = map.patterns().into_iter().map(|(key, target)| {
        let with_captures = |target| {
            pattern::fill(key, target, &|text| text.replace('$', "$$"), &|at| format!("${}", at + 1))
        };
        entry(&pattern::regex(key), target.map(with_captures).as_deref())
    });
    fill(
        include_str!("templates/real-address.js"),
        &[
            ("ROOT", &quoted(map.root().as_str())),
            ("EXCEPTIONS", &list(exceptions.collect())),
            ("PATTERNS", &list(patterns.collect())),
        ],
    )
}

/// Declares `redirectFor(request)`, which gives a 301 or nothing, for hosts that use the Fetch API.
pub fn escaped_fragment_redirect(map: &RouteMap) -> String {
    const REDIRECT: &str = r#"
function redirectFor(request) {
  const real = ["GET", "HEAD"].includes(request.method) && realAddress(request.url);
  const headers = { Location: String(real), "Cache-Control": "max-age=3600" };
  return real ? new Response(null, { status: 301, headers }) : undefined;
}"#;
    real_address(map) + REDIRECT
}

/// Declares `isRoute(method, path)`: whether the app may have a request that nothing else answers.
pub fn route_test(layout: &AppLayout<'_>) -> String {
    const TEST: &str = r#"const FILE = new RegExp(__FILE__, "i");
// The map's routes that could be taken for files.
const LOOKALIKE = new RegExp(__LOOKALIKE__);
const isRoute = (method, path) =>
  ["GET", "HEAD"].includes(method) && path.startsWith(__ROOT__) && (!FILE.test(path) || LOOKALIKE.test(path));"#;
    let lookalikes = paths::any_of(layout.map, &paths::lookalikes(layout.map), pattern::literal);
    let file = paths::file_regex(&pattern::literal(layout.root));
    fill(
        TEST,
        &[("FILE", &quoted(&file)), ("LOOKALIKE", &quoted(&lookalikes)), ("ROOT", &quoted(layout.root))],
    )
}

/// A JavaScript string that is also safe inside an inline `<script>`.
pub fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("a string").replace('<', "\\u003c")
}

pub fn array<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    format!("[{}]", texts.into_iter().map(quoted).collect::<Vec<_>>().join(", "))
}
