//! A report's links, counted by what they are for.

use url::Url;

use crate::address::{Class, Confidence, Kind, Route, unknown_site};
use crate::report::{Link, Report};

#[derive(Default)]
pub(super) struct LinkTotals {
    /// Every link that the report lists.
    pub listed: u64,
    /// Those of them with `#!`, whatever they are for.
    pub hash_bangs: u64,
    /// In a site audit, the addresses that are linked to and lead to nothing.
    pub broken: u64,
    // Each listed link is in one of the rest.
    pub hash_bang_routes: u64,
    pub hash_routes: u64,
    pub escaped: u64,
    pub panels: u64,
    pub buttons: u64,
    pub widgets: u64,
    pub needless_marks: u64,
}

impl LinkTotals {
    pub fn of(report: &Report) -> Self {
        let broken = report.broken_links.as_ref().map_or(0, Vec::len) as u64;
        let mut totals = Self { broken, ..Self::default() };
        for link in report.pages.iter().flat_map(|page| &page.links) {
            let count = u64::from(link.count());
            totals.listed += count;
            totals.hash_bangs += if link.class == Class::HashBang { count } else { 0 };
            *totals.share_of(link) += count;
        }
        totals
    }

    fn share_of(&mut self, link: &Link) -> &mut u64 {
        match (link.class, link.kind) {
            (Class::EscapedFragment, _) => &mut self.escaped,
            (_, Kind::Placeholder | Kind::Button) => &mut self.buttons,
            (_, Kind::State) => &mut self.widgets,
            (_, Kind::Panel) => &mut self.panels,
            (_, Kind::Section) if !may_be_a_route(link) => &mut self.needless_marks,
            _ if has_nothing_after_the_mark(link) => &mut self.needless_marks,
            (Class::HashBang, _) => &mut self.hash_bang_routes,
            _ => &mut self.hash_routes,
        }
    }

    pub fn routes(&self) -> u64 {
        self.hash_bang_routes + self.hash_routes
    }

    /// A one-page template often has a link or two, such as its logo's, that name no panel.
    pub fn are_mostly_panels(&self) -> bool {
        self.panels > self.routes()
    }
}

/// For a link that names an element, where the page may have a route of that name too.
fn may_be_a_route(link: &Link) -> bool {
    link.confidence == Some(Confidence::Guess)
        && route_in(&link.address).is_some_and(|route| !route.path.is_empty())
}

/// `/about#!` leads to a page of its own. `#!/` is an app's first screen.
fn has_nothing_after_the_mark(link: &Link) -> bool {
    link.suggested.as_ref() == Some(&link.target)
        && route_in(&link.address).is_some_and(|route| !route.path.starts_with('/'))
}

/// Takes an address as a report gives it, which may be a path alone.
pub(super) fn route_in(address: &str) -> Option<Route> {
    let url = Url::options().base_url(Some(&unknown_site())).parse(address).ok()?;
    Route::of(&url)
}
