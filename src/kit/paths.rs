//! Which paths a config may give to the app.
//!
//! A missing path is a route unless it looks like a file's. The paths that the map names are routes
//! whatever they look like, and the only ones that a front controller must give up.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;

use crate::map::{RouteMap, Row, pattern};
use crate::wording::is_among;

/// A list, since a dot alone says little: `/users/ann.lee` and `/api/Ext.Ajax` are routes.
const FILE_ENDINGS: &str = "html htm xhtml php asp aspx jsp cgi md markdown mdx rst txt csv tsv json \
    geojson xml rss atom yml yaml toml ini conf env log sql bak js mjs cjs jsx ts tsx vue css scss less map \
    wasm webmanifest appcache tpl tmpl hbs mustache ejs png jpg jpeg gif webp avif svg ico bmp tif tiff woff \
    woff2 ttf otf eot mp3 mp4 m4a m3u8 mov ogg wav webm vtt pdf doc docx xls xlsx ppt pptx epub ics zip gz tgz \
    tar br exe dmg apk bin glb gltf";

/// A folder with one of these answers for itself, even where the map has a route of that name.
pub const INDEX_FILES: [&str; 6] =
    ["index.html", "index.htm", "index.php", "index.shtml", "default.html", "default.htm"];

/// nginx reads no longer word than 4 kB, and Apache no longer line than 8.
const LONGEST_REGEX: usize = 3_500;

/// Matches a file's path, or a hidden one like `.well-known/`, in any letter case. `root` is a regex.
pub fn file_regex(root: &str) -> String {
    format!("^{root}(?:.*/)?[.]|[.](?:{})$", FILE_ENDINGS.replace(' ', "|"))
}

/// The endings as a regex's choices, for a host that takes no flag for letter case.
pub fn endings_in_both_cases() -> String {
    format!("{FILE_ENDINGS} {}", FILE_ENDINGS.to_uppercase()).replace(' ', "|")
}

fn looks_like_a_file(route: &str) -> bool {
    let ending = route.rsplit_once('.').map_or("", |(_, ending)| ending);
    route.split('/').any(|segment| segment.starts_with('.')) || is_among(FILE_ENDINGS, ending)
}

/// A row's real path, from the root on. The home screen has none.
fn route_of<'a>(row: &'a Row, map: &RouteMap) -> Option<&'a str> {
    let route = pattern::split(row.target()).0.strip_prefix(map.root().as_str())?;
    (row.is_used() && !route.is_empty()).then_some(route)
}

/// Like `:user/:repo`, which an API's paths and a missing file's would fit too.
pub fn fits_anything(route: &str) -> bool {
    pattern::parameters(route).count() == route.trim_end_matches('/').split('/').count()
}

/// The old address of each pattern that [`mapped`] skips.
pub fn too_wide(map: &RouteMap) -> impl Iterator<Item = &str> {
    map.rows().iter().filter(|row| route_of(row, map).is_some_and(fits_anything)).map(|row| &*row.old)
}

/// The map's real paths and patterns, from the root on.
pub fn mapped(map: &RouteMap) -> BTreeSet<&str> {
    map.rows().iter().filter_map(|row| route_of(row, map)).filter(|route| !fits_anything(route)).collect()
}

pub fn ends_in_parameter(route: &str) -> bool {
    route.rsplit('/').next().is_some_and(|last| pattern::parameters(last).count() == 1)
}

/// Those of [`mapped`] that could be taken for a file, like `docs/node.js` and `package/:name`.
pub fn lookalikes(map: &RouteMap) -> BTreeSet<&str> {
    mapped(map).into_iter().filter(|route| looks_like_a_file(route) || ends_in_parameter(route)).collect()
}

/// Matches `text` once a server has decoded it, in PCRE and Go alike. It holds no quote, space or brace.
pub fn decoded_literal(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii() && byte != b'%') {
        return pattern::literal(text);
    }
    let piece = |c: char| match c {
        _ if c.is_ascii() => pattern::literal(c.encode_utf8(&mut [0; 4])),
        _ if c.is_control() || c.is_whitespace() || c == char::REPLACEMENT_CHARACTER => "[^/]+".into(),
        _ => c.into(),
    };
    percent_decode_str(text).decode_utf8_lossy().chars().map(piece).collect()
}

/// Matches `route` from its start. `literal` says how the server sees plain text.
pub fn route_regex(route: &str, literal: fn(&str) -> String) -> String {
    let is_rest = |position| pattern::parameters(route).nth(position) == Some("*");
    let parameter = |position| if is_rest(position) { ".+" } else { "[^/]+" }.into();
    pattern::fill(route, route.trim_end_matches('/'), &literal, &parameter)
}

/// Matches each of `routes` under the root, with or without a last slash. With no routes, it matches nothing.
pub fn any_of(map: &RouteMap, routes: &BTreeSet<&str>, literal: fn(&str) -> String) -> String {
    let choices: Vec<_> = routes.iter().map(|route| route_regex(route, literal)).collect();
    if choices.is_empty() { "^$".into() } else { under_root(map, &choices, literal) }
}

/// [`any_of`] for decoded paths, in pieces that each fit a line of a config.
pub fn short_regexes(map: &RouteMap, routes: &BTreeSet<&str>) -> Vec<String> {
    let mut pieces: Vec<(usize, Vec<String>)> = Vec::new();
    let room = LONGEST_REGEX.saturating_sub(decoded_literal(map.root().as_str()).len());
    for route in routes {
        let mut regex = route_regex(route, decoded_literal);
        if regex.len() > room {
            regex = start_of(route, room);
        }
        match pieces.last_mut() {
            Some((length, choices)) if *length + regex.len() < room => {
                *length += regex.len() + 1;
                choices.push(regex);
            }
            _ => pieces.push((regex.len(), vec![regex])),
        }
    }
    pieces.iter().map(|(_, choices)| under_root(map, choices, decoded_literal)).collect()
}

/// Matches what starts as `route` does, for one of hundreds of escaped characters.
fn start_of(route: &str, room: usize) -> String {
    let longest_escape = r"\x00".len();
    route_regex(route.get(..room / longest_escape).unwrap_or(route), decoded_literal) + ".*"
}

fn under_root(map: &RouteMap, choices: &[String], literal: fn(&str) -> String) -> String {
    format!("^{}(?:{})/?$", literal(map.root().as_str()), choices.join("|"))
}
