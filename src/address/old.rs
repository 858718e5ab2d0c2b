//! An address in one of the old forms, taken apart, and the tests on text that other modules need.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use url::Url;

use super::judge::is_same_page;
use super::{Document, Route, escaped};

/// What stands between the page and the route.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// `#!`, or the `_escaped_fragment_` that stood for it.
    HashBang,
    /// `#`, before a slash.
    Hash,
    /// `#` alone, which only some routers read as a route.
    Bare,
}

impl Mark {
    /// The mark of an address as [`OldAddress::written_with`] gives it.
    pub fn written_in(address: &str) -> Self {
        match address.as_bytes().get(document_of(address).len() + 1) {
            Some(b'!') => Self::HashBang,
            Some(b'/') | None => Self::Hash,
            Some(_) => Self::Bare,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OldAddress {
    /// The document that the address loads, with its own query.
    pub page: Url,
    pub mark: Mark,
    pub route: Route,
}

impl OldAddress {
    /// `None` for an address with no route, or with a filler like `#!` or `#!;`.
    pub fn of(url: &Url) -> Option<Self> {
        let mut page = with_mark(url).into_owned();
        let route = Route::of(&page).filter(Route::names_a_screen)?;
        let mark = if page.fragment()?.starts_with('!') { Mark::HashBang } else { Mark::Hash };
        page.set_fragment(None);
        Some(Self { page, mark, route })
    }

    /// For an address that is known to hold a route, so that `#list` is one too.
    pub fn of_route(url: &Url) -> Option<Self> {
        if Route::of(&with_mark(url)).is_some() {
            return Self::of(url);
        }
        let route = Some(Route::parse(url.fragment()?)).filter(Route::names_a_screen)?;
        let mut page = url.clone();
        page.set_fragment(None);
        Some(Self { page, mark: Mark::Bare, route })
    }

    /// An address, or a route alone like `/cart`, as an href.
    pub fn href_for(address_or_route: &str) -> String {
        let is_address = ["#", "://", escaped::PARAMETER].iter().any(|sign| address_or_route.contains(sign));
        format!("{}{address_or_route}", if is_address { "" } else { "#!" })
    }

    /// From the path on, with no query or section, and with `path` as the route's path after its first slash.
    pub fn written_with(&self, path: &str) -> String {
        let reads_back_alone = || {
            let route = Route::parse(path);
            route.path == path && route.names_a_screen()
        };
        let mark = match self.mark {
            Mark::Bare if !path.starts_with('!') && reads_back_alone() => "#",
            Mark::Bare | Mark::Hash => "#/",
            Mark::HashBang if !self.route.path.starts_with('/') && reads_back_alone() => "#!",
            Mark::HashBang => "#!/",
        };
        // Two slashes at the start would name a host.
        format!("/{}{mark}{path}", self.page.path().trim_start_matches('/'))
    }
}

/// The address with its `_escaped_fragment_`, if it has one, turned back into `#!`.
pub(super) fn with_mark(url: &Url) -> Cow<'_, Url> {
    let Some(mut pretty) = escaped::to_pretty(url) else { return Cow::Borrowed(url) };
    // Where both forms are present, the fragment is the one that the app acts on.
    if url.fragment().is_some_and(|fragment| fragment.starts_with(['!', '/'])) {
        pretty.set_fragment(url.fragment());
    }
    Cow::Owned(pretty)
}

/// The fragment of a section link to its own page, if it could be a route.
pub(crate) fn bare_route(href: &str, document: &Document<'_>) -> Option<String> {
    let link = document.resolver.resolve(href).filter(|link| is_same_page(link, &document.url))?;
    let fragment =
        link.fragment().filter(|fragment| fragment.starts_with(|c: char| c.is_ascii_alphabetic()))?;
    let is_filler =
        ["top", "void", "null", "none", "undefined"].iter().any(|word| fragment.eq_ignore_ascii_case(word));
    (!is_filler).then(|| percent_decode_str(fragment).decode_utf8_lossy().into())
}

pub fn has_hash_bang(address: &str) -> bool {
    memchr::memchr_iter(b'#', address.as_bytes()).any(|at| address[at + 1..].starts_with('!'))
}

/// Whether an address shows any of the old forms.
pub fn looks_old(address: &str) -> bool {
    has_hash_bang(address) || address.contains("#/") || address.contains(escaped::PARAMETER)
}

/// Whether an href takes its page from the document that it stands in.
pub fn is_fragment_only(href: &str) -> bool {
    href.trim_start().starts_with('#')
}

/// `#top`, but no route.
pub fn is_section_link(href: &str) -> bool {
    href.strip_prefix('#').is_some_and(|fragment| !fragment.starts_with(['!', '/']))
}

/// The `cart` of the fragments `!/cart`, `/cart` and `!cart`.
pub fn after_mark(fragment: &str) -> &str {
    let route = fragment.strip_prefix('!').unwrap_or(fragment);
    route.strip_prefix('/').unwrap_or(route)
}

/// Whether an href is there only to make its element clickable.
pub fn leads_nowhere(href: &str) -> bool {
    matches!(href.trim(), "" | "#" | "#!" | "#0")
}

/// `/app/` for `/app/#!/cart`.
pub fn document_of(address: &str) -> &str {
    address.split_once('#').map_or(address, |(document, _)| document)
}

/// Whether an address has a fragment, which in a list of screens is a route.
pub fn has_route(address: &str) -> bool {
    address.contains('#')
}

/// `model`'s document and mark, with another route, which is given like `/cart`.
pub fn with_route_like(model: &str, route: &str) -> String {
    let (document, fragment) = model.split_once('#').unwrap_or((model, "/"));
    let mark = ["!/", "!", "/"].into_iter().find(|mark| fragment.starts_with(mark)).unwrap_or_default();
    format!("{document}#{mark}{}", route.strip_prefix('/').unwrap_or(route))
}
