//! Links like `#list` and `#item/7`, which are routes under a router that needs no mark.

use foldhash::HashSet;

use crate::address::{Class, Confidence, Document, Kind, bare_route};
use crate::html::{Html, OnClick};
use crate::report::Link;
use crate::routers;

/// The hrefs of the page's own documents that are such routes.
///
/// Many sites load Backbone for a widget, and have a few dead section links. So these must be how
/// the page mostly gets about, or one must have the slash of a route.
pub(super) fn find(documents: &mut [Document<'_>]) -> HashSet<String> {
    let own = || documents.iter().filter(|document| document.frame.is_none());
    if !own().any(|document| loads_such_a_router(document.html)) {
        return HashSet::default();
    }
    let pages: Vec<_> = own().map(|document| document.html).collect();
    let (mut routes, mut paths, mut has_slash) = (HashSet::default(), HashSet::default(), false);
    for document in documents.iter_mut().filter(|document| document.frame.is_none()) {
        for anchor in &document.html.outline.anchors {
            let href = document.html.value(&anchor.href);
            match document.resolver.classify(&href) {
                Class::Path => drop(paths.insert(href)),
                Class::Section => {
                    let Some(route) = bare_route(&href, document) else { continue };
                    let is_no_element = pages.iter().all(|page| page.visibility_of(&route).is_none());
                    if is_no_element && document.html.on_click(anchor) != OnClick::Taken {
                        has_slash |= route.contains('/');
                        routes.insert(href.into_owned());
                    }
                }
                _ => {}
            }
        }
    }
    if has_slash || routes.len() >= paths.len() { routes } else { HashSet::default() }
}

/// Without its mark, `#!#faq` would be a route under such a router, unless an element has that name.
pub(super) fn doubt_sections(links: &mut [Link], documents: &[Document<'_>]) {
    let pages = || documents.iter().filter(|document| document.frame.is_none()).map(|document| document.html);
    let mut sections = links.iter_mut().filter(|link| link.kind == Kind::Section).peekable();
    if sections.peek().is_none() || !pages().any(loads_such_a_router) {
        return;
    }
    for link in sections {
        let Some((_, name)) = link.suggested.as_deref().and_then(|real| real.split_once('#')) else {
            continue;
        };
        if pages().all(|page| page.visibility_of(name).is_none()) {
            link.confidence = Some(Confidence::Guess);
            link.reason =
                "No element has this section’s name, and the page’s router may take it for a route.".into();
        }
    }
}

fn loads_such_a_router(html: &Html<'_>) -> bool {
    !html.outline.scripts.is_empty() && routers::shows_a_router_of_bare_fragments(html)
}
