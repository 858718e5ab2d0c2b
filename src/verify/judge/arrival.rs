//! Whether the real path answers, and the old address gets there.

use foldhash::HashSet;

use super::{Assessor, NOT_REACHED, shortened};
use crate::address::{from_path, has_route, looks_old};
use crate::engine::reason::Reason;
use crate::engine::response::Failure;
use crate::site::saved::{Step, Visit};
use crate::verify::CureStep::{Redirect, Server};
use crate::verify::page_load::{loops, never_settled};
use crate::verify::place::{has_query_of, is_at, plain_path, section_of};
use crate::verify::plan::{Case, INNER_QUERY, OUTER_QUERY};
use crate::verify::{Check, Verify};

impl Assessor<'_> {
    pub(super) fn path_answers(&self, case: &Case) -> Check {
        // A site that lets nobody in says nothing of one route.
        let was_open = self.run.comparable(case).is_ok() && self.is_site_open();
        let turned_away = |evidence: String| {
            if was_open { Check::fail(Server, evidence) } else { Check::unknown(evidence) }
        };
        let answer = match &case.answer {
            Some(Ok(answer)) => answer,
            Some(Err(failure @ Failure::BadRedirect)) => return Check::fail(Server, failure.to_string()),
            Some(Err(failure @ Failure::OffSite)) => return turned_away(failure.to_string()),
            Some(Err(failure)) => return Check::unknown(failure),
            None => return Check::unknown(NOT_REACHED),
        };
        let (status, end) = (answer.status, from_path(&answer.url));
        match status {
            401 | 403 | 407 => turned_away(format!("It answers {status}, and lets no visitor in.")),
            _ if answer.is_busy() => Check::unknown(format!("It answers {status}: the server is busy.")),
            _ if !answer.is_ok() => Check::fail(Server, format!("It answers {status}.")),
            _ if !answer.may_be_html() => {
                Check::fail(Server, format!("It answers with {}, not with the app.", answer.media_type()))
            }
            _ if is_at(end, &case.to) || is_at(end, &case.ends_at) => {
                Check::pass(format!("It answers {status}."))
            }
            _ if self.run.app_pages.contains(&plain_path(end)) => {
                Check::fail(Server, format!("The server redirects it to {end}. Remove that redirect."))
            }
            _ => turned_away(format!("The server sends a visitor to {end}.")),
        }
    }

    pub(super) fn is_site_open(&self) -> bool {
        let root = self.run.outcome(Step::Page, self.run.map.root().as_str());
        root.is_some_and(|root| root.visit().is_some() || matches!(root.reason(), Reason::Status(404)))
    }

    pub(super) fn old_address_arrives(&self, case: &Case) -> Check {
        let real = case.screen().filter(|real| real.doubt != Some(Reason::StillLoading));
        let asked = case.old_with_queries();
        let arrived = match &case.arrival {
            Some(load) if loops(load) && real.is_some() => {
                return Check::fail(Redirect, format!("{asked} never arrives: it loops."));
            }
            Some(load) if never_settled(load) && real.is_some() => {
                return match self.run.has_seen_all_routes() && !self.is_site_slow {
                    true => {
                        Check::fail(Redirect, format!("{asked} never arrives: it loops, or leaves the site."))
                    }
                    false => Check::unknown(format!(
                        "{asked} did not settle in time. It may loop, or only be slow."
                    )),
                };
            }
            Some(Ok(arrived)) => arrived,
            Some(Err(Reason::Status(status @ (404 | 410)))) => {
                return Check::fail(Server, format!("{asked} ends at a page that answers {status}."));
            }
            Some(Err(reason)) => return Check::unknown(reason),
            None => return Check::unknown(NOT_REACHED),
        };
        let end = &arrived.landed;
        let evidence = format!("{asked} ends at {}", shortened(end, 200));
        // An app that leads on to another route decides what becomes of the query.
        let onward = real.map_or(&case.ends_at, |real| &real.landed);
        let leads_on = !is_at(onward, &case.to);
        let is_there = is_at(end, &case.to) || is_at(end, onward);
        let inner = if has_route(&case.from) { INNER_QUERY } else { "" };
        let has_queries =
            has_query_of(end, &case.to) && has_query_of(end, &format!("?{OUTER_QUERY}&{inner}"));
        if real.is_some_and(|real| looks_old(&real.landed)) {
            Check::unknown(format!("{evidence}. This can be checked once the router keeps real paths."))
        } else if arrived.doubt == Some(Reason::StillLoading) {
            Check::unknown(Reason::StillLoading)
        } else if !is_there && real.is_none() && !has_route(end) && case.loads.iter().any(never_settled) {
            Check::unknown(format!("{evidence}. This can be checked once the real path is seen."))
        } else if !is_there {
            Check::fail(Redirect, format!("The old address was not sent to the real path: {evidence}"))
        } else if !leads_on && !has_queries {
            Check::fail(Redirect, format!("The old address loses its query: {evidence}"))
        } else if section_of(&case.to).is_some_and(|section| Some(section) != section_of(end)) {
            Check::fail(Redirect, format!("The old address loses its section: {evidence}"))
        } else if self.run.home().is_some_and(|home| self.run.lacks_own_lines(arrived, case, home)) {
            Check::fail(Redirect, format!("{evidence}, but does not show that path’s screen."))
        } else {
            Check::pass(evidence)
        }
    }
}

impl Verify {
    /// Whether `shown` has less than half of what tells the screen of `wanted` from that of `other`.
    pub(in crate::verify) fn lacks_own_lines(&self, shown: &Visit, wanted: &Case, other: &Case) -> bool {
        let timeless = |visit| HashSet::from_iter(self.changing.steady_lines(visit));
        let (Ok(old), Some(wanted), Some(other)) = (self.comparable(wanted), wanted.screen(), other.screen())
        else {
            return false;
        };
        // A line that the baseline has too is no teaser.
        let own = &(&timeless(wanted) & &timeless(&old.visit)) - &timeless(other);
        own.intersection(&timeless(shown)).count() * 2 < own.len()
    }
}
