//! The sitemap, and the routes that have no place in one.

use std::collections::BTreeSet;

use super::pages::RouteFiles;
use crate::address::{TOKEN_NAMES, names_a_token};
use crate::map::{RouteMap, limits, pattern};
use crate::template::fill;
use crate::wording;

/// Segments, less their punctuation and ending.
const SIGN_IN_WORDS: &str = "login logon signin logout logoff signout auth oauth oauth2 oidc sso saml callback \
    authcallback signincallback signinoidc forgotpassword resetpassword passwordreset verifyemail confirmemail";
const CALLBACK_WORDS: &str = "oauth oauth2 oidc sso saml callback cb authcallback signincallback signinoidc \
    resetpassword passwordreset verifyemail confirmemail";
/// Last segments of routes that take their token in the query, which a map does not keep.
const LANDING_WORDS: &str = "cb reset confirm activate unsubscribe";
/// What stands before a one-time code, as in `reset/5f2b…`.
const CODE_WORDS: &str = "token reset verify confirm activate invite unsubscribe magic";

pub struct KitSitemap {
    /// A sitemap's addresses are absolute, so there is none for a site whose address is not known.
    pub xml: Option<String>,
    /// The old address of each route that is left out for being private.
    pub private: Vec<String>,
}

impl KitSitemap {
    pub fn new(map: &RouteMap, route_files: &RouteFiles) -> Self {
        let Some(origin) = map.origin() else { return Self { xml: None, private: Vec::new() } };
        let root = map.root().as_str();
        let rows = map.rows().iter().filter(|row| row.is_used() && !row.is_pattern());
        let (private, public): (Vec<_>, Vec<_>) =
            rows.partition(|row| is_private(row.path.strip_prefix(root).unwrap_or(&row.path)));
        let addresses = public.iter().filter_map(|row| {
            let (path, query) = pattern::split(row.path.split('#').next()?);
            Some(route_files.answering_path(path)? + query)
        });
        let mut seen = BTreeSet::new();
        let addresses = addresses.chain([root.into()]).filter(|address| seen.insert(address.clone()));
        let entry = |path| {
            let address = format!("{origin}{path}").replace('[', "%5B").replace(']', "%5D");
            format!("  <url><loc>{}</loc></url>\n", quick_xml::escape::escape(address))
        };
        let entries: String = addresses.take(limits::ROUTES).map(entry).collect();
        Self {
            xml: Some(fill(include_str!("templates/sitemap.xml"), &[("ENTRIES", entries.trim_end())])),
            private: private.iter().map(|row| row.old.clone()).collect(),
        }
    }
}

/// Whether a segment, less its file ending and its hyphens, is one of `words`.
fn is_named(words: &str, segment: &str) -> bool {
    let word = &segment[..segment.bytes().position(|byte| byte == b'.').unwrap_or(segment.len())];
    match word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        true => wording::is_among(words, word),
        false => wording::is_among(words, &word.replace(['-', '_'], "")),
    }
}

/// `auth/google` and `account/login` are private. `docs/guides/login` is a page about signing in.
fn is_private(route: &str) -> bool {
    let path = pattern::split(route).0.trim_end_matches('/');
    let is_manual = |segment| is_named("doc docs guide guides help blog wiki reference", segment);
    let signs_in =
        path.split('/').take_while(|segment| !is_manual(segment)).any(|s| is_named(SIGN_IN_WORDS, s));
    let is_landing = !path.split('/').any(is_manual)
        && path.rsplit('/').next().is_some_and(|last| is_named(LANDING_WORDS, last));
    signs_in || is_landing || holds_token(route)
}

/// Whether a sign-in service or an email sends visitors to this route.
pub fn is_callback(route: &str) -> bool {
    route.split('/').any(|segment| is_named(CALLBACK_WORDS, segment)) && is_private(route)
}

/// Whether a pattern has a token as its parameter, as `reset/:token` has.
pub fn takes_token(route: &str) -> bool {
    pattern::parameters(route)
        .any(|name| TOKEN_NAMES.iter().any(|token| name.to_lowercase().ends_with(token)))
}

pub fn holds_token(route: &str) -> bool {
    let segments: Vec<_> = pattern::split(route).0.split('/').collect();
    let is_code = |segment: &str| segment.len() >= 16 && segment.contains(|c: char| c.is_ascii_digit());
    names_a_token(route)
        // Every JSON Web Token starts so.
        || segments.iter().any(|segment| segment.starts_with("eyJ") && segment.contains('.'))
        || segments.windows(2).any(|pair| {
            is_code(pair[1]) && (is_named(CODE_WORDS, pair[0]) || is_named(SIGN_IN_WORDS, pair[0]))
        })
}
