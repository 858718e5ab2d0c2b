//! Links like `#list` and `#item/7`, which are routes under a router that needs no mark.

use foldhash::HashSet;

use crate::address::{Class, Document, bare_route};
use crate::html::{Html, OnClick};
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

fn loads_such_a_router(html: &Html<'_>) -> bool {
    !html.outline.scripts.is_empty() && routers::shows_a_router_of_bare_fragments(html)
}
