//! The links to click. An address says where a link should lead; only a click shows where it does.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::Verify;
use super::baseline::content_of;
use super::limits::{ROUTE_CLICKS, SECTION_CLICKS, SERVER_CLICKS};
use super::page_load::PageLoad;
use super::place::{is_at, is_own, plain_path, section_of};
use super::plan::Case;
use crate::address::{has_route, is_section_link, leads_nowhere, looks_old};
use crate::engine::content::ShownLink;
use crate::site::read::sign_in;
use crate::site::results::ScreenState;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ClickTarget {
    /// With the case that it leads to.
    Route(usize),
    Section,
    /// An address that the app has no route for.
    Server,
}

pub(super) struct Click {
    /// The case on whose screen the link is.
    pub case: usize,
    /// The other cases whose screens have it.
    pub also_on: Vec<usize>,
    pub link: ShownLink,
    pub target: ClickTarget,
    pub load: Option<PageLoad>,
}

impl Verify {
    /// Each link once, on the deepest screen that has it, and how many are past the limits.
    pub(super) fn choose_clicks(&self) -> (Vec<Click>, usize) {
        let usable = |case: &Case| {
            self.comparable(case).is_ok_and(|old| old.state != ScreenState::Dead)
                && case.screen().is_some_and(|screen| is_at(&screen.landed, &case.to))
        };
        let mut sources: Vec<_> = self.cases.iter().enumerate().filter(|(_, case)| usable(case)).collect();
        let routes: foldhash::HashMap<_, _> =
            sources.iter().map(|(index, case)| (plain_path(&case.to), *index)).collect();
        sources.sort_by_key(|(_, case)| (self.is_home(case), Reverse(case.to.matches('/').count())));

        let mut found = IndexMap::<_, Click>::new();
        for (index, case) in sources {
            let (Some(old), Some(screen)) = (self.before(case), case.screen()) else { continue };
            let olds = content_of(&old.visit).links.iter().filter(|link| is_own(&link.url));
            let (sections, others): (Vec<_>, Vec<_>) = olds.partition(|link| self.is_to_a_section(link));
            let sections: foldhash::HashSet<_> = sections.iter().map(|link| section_of(&link.url)).collect();
            let served =
                others.iter().filter(|link| !self.is_to_the_app(link)).map(|link| plain_path(&link.url));
            let served: foldhash::HashSet<_> = served.collect();
            for link in content_of(screen).links.iter().filter(|link| self.may_click(link)) {
                let path = plain_path(&link.url);
                let (target, name) = match routes.get(&path) {
                    _ if sections.contains(&section_of(&link.url)) => {
                        (ClickTarget::Section, link.href.clone())
                    }
                    Some(&to) if to != index => (ClickTarget::Route(to), String::new()),
                    None if served.contains(&path) => {
                        (ClickTarget::Server, format!("{path} {}", link.target))
                    }
                    _ => continue,
                };
                let click =
                    || Click { case: index, also_on: Vec::new(), link: link.clone(), target, load: None };
                let click = found.entry((target, name)).or_insert_with(click);
                if *click.also_on.last().unwrap_or(&click.case) != index {
                    click.also_on.push(index);
                }
            }
        }
        // The menu comes first, as it is on most screens.
        found.sort_by_key(|_, click| Reverse(click.also_on.len()));
        let (mut room, mut left_out) = ([ROUTE_CLICKS, SECTION_CLICKS, SERVER_CLICKS], 0);
        let clicks = found.into_values().filter(|click| {
            let kind = match click.target {
                ClickTarget::Route(_) => 0,
                ClickTarget::Section => 1,
                ClickTarget::Server => 2,
            };
            // A link that belongs to the server may act for the user.
            let has_room = room[kind] > 0 && !(click.target == ClickTarget::Server && self.is_signed_in);
            room[kind] -= usize::from(has_room);
            left_out += usize::from(!has_room && kind > 0);
            has_room
        });
        (clicks.collect(), left_out)
    }

    fn may_click(&self, link: &ShownLink) -> bool {
        is_own(&link.url)
            && matches!(&*link.target, "" | "_self")
            && !leads_nowhere(&link.href)
            && !looks_old(&link.url)
            && !(self.is_signed_in && sign_in::signs_out(&link.url))
    }

    /// Of a link in the baseline. Some routers read a bare fragment as a route.
    pub(super) fn is_to_a_route(&self, link: &ShownLink) -> bool {
        looks_old(&link.url)
            || has_route(&link.url)
                && self.baseline.as_ref().is_some_and(|old| old.screens.contains_key(&link.url))
    }

    pub(super) fn is_to_a_section(&self, link: &ShownLink) -> bool {
        is_section_link(&link.href) && !leads_nowhere(&link.href) && !self.is_to_a_route(link)
    }

    pub(super) fn is_to_the_app(&self, link: &ShownLink) -> bool {
        self.is_to_a_route(link) || self.app_pages.contains(&plain_path(&link.url))
    }
}
