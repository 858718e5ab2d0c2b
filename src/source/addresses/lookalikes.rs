//! Text that has the form of a route and is something else, and redirects that must not be rewritten.

use super::written::Written;
use crate::html::{Html, OnClick};
use crate::source::text::{around, before, start_of, words};
use crate::wording::is_among;

const ONLY_POINTERS: &str = "definitions $defs allOf anyOf oneOf additionalProperties components/schemas \
    components/responses components/parameters components/requestBodies";

fn starts_with_any(route: &str, starts: &str) -> bool {
    let mut rests = starts.split(' ').filter_map(|start| route.strip_prefix(start));
    rests.any(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// `is_named` is for text with a name like `url`, where `items/1` is more likely a route.
pub fn is_pointer(route: &str, is_named: bool) -> bool {
    const KEYWORDS: &str = "components properties items paths parameters responses required type";
    route.contains("~1")
        || starts_with_any(route, ONLY_POINTERS)
        || !is_named && starts_with_any(route, KEYWORDS)
}

/// Even a link may hold a pointer, as to a part of an API's docs, or a mere run of symbols.
pub fn is_doubtful(route: &str) -> bool {
    let is_symbol = |byte: u8| byte.is_ascii_punctuation() && !b"/?".contains(&byte);
    is_pointer(route, true) || route.len() > 1 && route.bytes().all(is_symbol)
}

/// Whether a sign-in service would send users to a route of this name.
pub fn is_callback(route: &str) -> bool {
    let path = route.split('?').next().unwrap_or_default();
    words(path).iter().any(|word| is_among("callback oauth oidc", word))
}

/// A shebang, or a file or glob under an import alias.
pub fn is_file(route: &str, after: &str) -> bool {
    const ENDINGS: [&str; 14] = [
        "js", "jsx", "mjs", "ts", "tsx", "vue", "svelte", "json", "css", "scss", "png", "jpg", "svg", "webp",
    ];
    route.starts_with("usr/")
        || route.starts_with("bin/")
        || after.starts_with('*')
        || route.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending))
}

/// Whether markup in a string has opened a code sample, and not closed it.
pub fn is_in_sample(lead: &str) -> bool {
    let lead = before(lead, lead.len(), 500);
    let last = |tags: &[&str]| tags.iter().filter_map(|tag| lead.rfind(tag)).max();
    last(&["<code>", "<code ", "<pre>", "<pre "]) > last(&["</code", "</pre"])
}

/// Whether a widget takes the clicks of the link whose href is at `at`: in markup, in JSX or in a string.
pub fn is_a_button(text: &str, at: usize) -> bool {
    let lead = before(text, at, 500);
    let Some(offset) = lead.rfind("<a").map(|start| lead.len() - start) else { return false };
    // A string's escapes become white space, which a tag may have around its quotes.
    let markup = start_of(&text[at - offset..], offset + 500).replace('\\', " ");
    Html::source(markup.as_bytes(), Some("utf-8")).is_ok_and(|html| {
        let link = html.outline.anchors.first().filter(|anchor| anchor.href.contains(&offset));
        link.is_some_and(|anchor| html.on_click(anchor) == OnClick::Taken)
    })
}

/// Whether this sends a real path to its own hash address. As a real path, it would loop.
pub fn redirects_back(text: &str, at: usize, address: &Written<'_>, is_config: bool) -> bool {
    const REQUESTED_PATH: [&str; 9] = [
        "pathname",
        "originalUrl",
        "req.url",
        "req.path",
        "request.path",
        "request_uri",
        "REQUEST_URI",
        "$uri",
        "fullpath",
    ];
    let mut lead = before(text, at, 400);
    // The end of a longer path would pass for a whole one.
    if lead.len() < at {
        lead = lead.trim_start_matches(|c| !parts_tokens(c));
    }
    let (above, line) = lead.rsplit_once('\n').unwrap_or(("", lead));
    let redirects = is_config
        || ["edirect", "location", "Location", "destination"].iter().any(|word| line.contains(word));
    let attribute = line.trim_end_matches(['"', '\'', '`', '\\', '=', '{']).strip_suffix("href");
    let is_a_link = attribute.is_some_and(|before| !before.ends_with('.'));
    if !redirects || is_a_link {
        return false;
    } else if address.is_computed() {
        return is_config || REQUESTED_PATH.iter().any(|path| around(text, at, 1_500).contains(path));
    }
    // The same path, as the one that a rule or a handler is for.
    let start =
        address.route().split(|c: char| c.is_control() || "?#$:".contains(c)).next().unwrap_or_default();
    let is_whole = start.len() == address.route().len();
    let above = above.rsplit('\n').take(if is_config { 2 } else { 5 });
    let takes_requests = |line: &&str| {
        let signs = [
            "get", "Get", "all(", "use(", "oute", "Mapping", "path", "Path", "req.", "source", "from",
            "when(",
        ];
        is_config || signs.iter().any(|sign| line.contains(sign))
    };
    above.chain([line]).filter(takes_requests).any(|line| {
        let mut tokens = line.split(parts_tokens);
        let ends_at = line.find("edirect(").unwrap_or(line.len());
        tokens.any(|token| {
            let is_before_redirect = token.as_ptr().addr() - line.as_ptr().addr() < ends_at;
            let path = token.strip_prefix('/').or(Some(token).filter(|_| is_config && !start.is_empty()));
            let rest = path
                .filter(|_| is_before_redirect && !token.contains('#'))
                .and_then(|path| path.strip_prefix(start));
            rest.is_some_and(|rest| !is_whole || matches!(rest, "" | "/" | "/?"))
        })
    })
}

fn parts_tokens(c: char) -> bool {
    c.is_whitespace() || "\"'`^$(),".contains(c)
}
