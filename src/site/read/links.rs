//! The addresses on the site that a page leads to.

use std::borrow::Cow;

use indexmap::IndexSet;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::address::{Class, Document, Kind, Route, scripted};
use crate::engine::scope::Site;
use crate::html::Html;
use crate::report::Link;
use crate::site::saved::AddressList;

/// `listed` are the links that the page's check listed, which are the ones that can hold a route.
pub(super) fn links<'a>(
    site: &Site,
    documents: &[Document<'_>],
    listed: impl Iterator<Item = &'a Link>,
) -> AddressList {
    let most = documents.iter().map(|document| document.html.outline.anchors.len()).sum();
    let mut addresses = IndexSet::with_capacity_and_hasher(most, foldhash::fast::RandomState::default());
    for Document { html, resolver, .. } in documents {
        let is_on_site = site.document(resolver.base()).is_some();
        for url in html.outline.onward.iter().filter_map(|address| resolver.resolve(&html.value(address))) {
            addresses.extend(site.screen(&url).map(|address| address.to_owned().into()));
        }
        for url in scripted_routes(html).filter_map(|address| resolver.resolve(&address)) {
            addresses.extend(site.screen(&url).map(|address| address.to_owned().into()));
        }
        for anchor in &html.outline.anchors {
            let href = html.value(&anchor.href);
            if is_on_site && is_plain_path(&href) {
                addresses.insert(href);
            } else if !href.starts_with('#')
                && !resolver.internal_class(&href).needs_attention()
                && let Some(address) = resolver.resolve(&href).as_ref().and_then(|url| site.document(url))
            {
                addresses.insert(address.to_owned().into());
            }
        }
    }
    for link in listed.filter(|link| link.kind != Kind::Template) {
        let Ok(url) = Url::parse(&link.address) else { continue };
        if documents.first().is_some_and(|page| is_section_of(page, &url)) {
            continue;
        }
        let is_screen = matches!(link.kind, Kind::Route | Kind::Query | Kind::Panel);
        let address = match link.class {
            Class::HashRoute if is_screen => site.route(&url),
            Class::HashBang if is_screen => site.screen(&url),
            _ => site.document(&url),
        };
        if let Some(address) = address {
            addresses.insert(address.to_owned().into());
        }
    }
    // A template's expression that no script has filled in is no address.
    let is_filled_in = |address: &&Cow<'_, str>| !address.contains("{{") && !address.contains("%7B%7B");
    addresses.iter().filter(is_filled_in).map(|address| &**address).collect()
}

/// The routes that inline handlers go to. One that ends open is only the start of an address.
fn scripted_routes<'a>(html: &'a Html<'_>) -> impl Iterator<Item = String> + 'a {
    let handlers = scripted::may_be_in(html.bytes()).then(|| &html.details().handlers).into_iter().flatten();
    let addresses =
        handlers.flat_map(|handler| scripted::addresses(&html.value(&handler.code)).collect::<Vec<_>>());
    addresses.filter(|address| address.ends_with(char::is_alphanumeric))
}

/// With the fragment taken by the route, an app links to its own headings like `#/guide?id=install`.
fn is_section_of(page: &Document<'_>, link: &Url) -> bool {
    let Some(Route { path, query: Some(query), .. }) = Route::of(link) else { return false };
    let names_an_element = |(_, id): (&str, &str)| {
        !id.bytes().all(|byte| byte.is_ascii_digit())
            && page.html.visibility_of(&percent_decode_str(id).decode_utf8_lossy()).is_some()
    };
    Route::of(&page.url).is_some_and(|here| here.path == path)
        && query.split_once('=').is_some_and(names_an_element)
}

/// Most links are a path that the URL parser would leave as it is.
fn is_plain_path(href: &str) -> bool {
    let is_plain = |b: &u8| b.is_ascii_alphanumeric() || matches!(b, b'/' | b'-' | b'_' | b'.');
    let bytes = href.as_bytes();
    bytes.first() == Some(&b'/')
        && bytes.iter().all(is_plain)
        && !bytes.windows(2).any(|pair| matches!(pair, b"//" | b"/."))
}
