//! Whether a screen's links lead where they did.

use foldhash::{HashMap, HashSet};

use super::{Assessor, NOT_REACHED, shortened, some_of};
use crate::address::{Class, leads_nowhere, looks_old};
use crate::engine::content::ShownLink;
use crate::engine::reason::Reason;
use crate::engine::rendering::NotRendered;
use crate::engine::scope::is_file;
use crate::report::{Page, Verdict};
use crate::site::saved::{Outcome, Step, Visit};
use crate::verify::Check;
use crate::verify::CureStep::{Links, Router};
use crate::verify::baseline::{OldScreen, content_of};
use crate::verify::clicks::{Click, ClickTarget};
use crate::verify::place::{has_query_of, is_at, is_own, place_elsewhere, plain_path, section_of};
use crate::verify::plan::Case;
use crate::wording::count;

impl Assessor<'_> {
    pub(super) fn no_old_links(&self, page: &Page) -> Check {
        let mut page = page.clone();
        self.lookup.apply(&mut page);
        let left =
            page.links.iter().filter(|link| link.suggested.is_some() && link.class != Class::EscapedFragment);
        match &*left.map(|link| &link.href).collect::<Vec<_>>() {
            [] => Check::pass("No link leads to an old address."),
            hrefs => Check::fail(
                Links,
                format!("{} left: {}", count(hrefs.len() as u64, "link"), some_of(hrefs, ", ")),
            ),
        }
    }

    pub(super) fn links_lead_on(&self, index: usize, now: &Visit, notes: &mut Vec<String>) -> Check {
        let case = &self.run.cases[index];
        let old = match self.run.comparable(case) {
            Ok(old) => old,
            Err(why) => return Check::unknown(why),
        };
        let strays = match old.visit.content {
            Some(_) => self.strays(case, old, now),
            None => self.lost_targets(&old.visit, now),
        };
        let clicked: Vec<_> =
            self.clicks[index].iter().map(|click| self.click(click, case, now, notes)).collect();
        let with = |verdict| clicked.iter().filter(move |check| check.verdict == verdict);
        if !strays.is_empty() || with(Verdict::Fail).next().is_some() {
            let step = with(Verdict::Fail).find_map(|check| check.step).filter(|_| strays.is_empty());
            let all = strays.iter().chain(with(Verdict::Fail).map(|check| &check.evidence));
            Check::fail(step.unwrap_or(Links), some_of(all, " "))
        } else if let Some(unknown) = with(Verdict::Unknown).next() {
            unknown.clone()
        } else if let Some(click) = self.failed_elsewhere[index] {
            let (link, there) = (shortened(&click.link.href, 120), &self.run.cases[click.case].path);
            Check::unknown(format!("Its link to {link} fails on {there}, and was clicked only there."))
        } else if !self.run.has_seen_all_routes() {
            Check::unknown(NOT_REACHED)
        } else if clicked.is_empty() {
            Check::pass("Each link has the address that it should.")
        } else {
            Check::pass(format!(
                "Each link has the address that it should, and {} led there.",
                count(clicked.len() as u64, "click")
            ))
        }
    }

    /// A sentence for each link that has another address than it should.
    fn strays(&self, case: &Case, old: &OldScreen, now: &Visit) -> Vec<String> {
        let changing = self.run.changing_on(case, old);
        let (mut by_text, mut by_path) = (HashMap::<_, Vec<_>>::default(), HashMap::<_, Vec<_>>::default());
        for link in &content_of(now).links {
            by_text.entry(&*link.text).or_default().push(link);
            by_path.entry(plain_path(&link.url)).or_default().push(link);
        }
        let text = content_of(now).lines.join("\n");
        let old_text = content_of(&old.visit).lines.join("\n");
        let mut seen = HashSet::default();
        let olds = content_of(&old.visit).links.iter().filter(|link| seen.insert((&link.text, &link.url)));
        let strays = olds.filter(|link| !changing.has(&link.url)).filter_map(|link| {
            let wanted = self.wanted_address(link)?;
            let leads_there = |new: &&&ShownLink| self.leads_to(&new.url, &wanted);
            let alike = by_path.get(&plain_path(&wanted)).into_iter().flatten().filter(leads_there);
            let named = by_text.get(&*link.text).map_or(&[][..], |links| links);
            let name =
                if link.text.is_empty() { "A link with no text".into() } else { self.quote(&link.text) };
            match named.first() {
                _ if named.iter().any(|new| self.leads_to(&new.url, &wanted)) => None,
                // The check for old links reports this one.
                _ if named.iter().any(|new| looks_old(&new.url) || self.run.changing.has(&new.url)) => None,
                Some(new) => Some(format!("{name} leads to {}, not to {wanted}.", shortened(&new.url, 120))),
                None if alike.count() > 0 => None,
                // A link that went with its text is a teaser's, or is missed on the screen.
                None if old_text.contains(&link.text) && !text.contains(&link.text) => None,
                None => Some(format!("{name} no longer links to {wanted}.")),
            }
        });
        strays.collect()
    }

    /// None for a link that only a click can judge, or that is not the move's to change.
    fn wanted_address(&self, link: &ShownLink) -> Option<String> {
        if leads_nowhere(&link.href) || self.run.is_to_a_section(link) {
            None
        } else if !is_own(&link.url) {
            place_elsewhere(&link.url)
        } else if self.run.is_to_a_route(link) {
            self.destinations.real_address(&link.url)
        } else {
            Some(link.url.clone())
        }
    }

    /// A link may also skip a route that only leads on.
    fn leads_to(&self, address: &str, wanted: &str) -> bool {
        if !is_own(wanted) {
            return place_elsewhere(address).is_some_and(|place| place == wanted);
        }
        let onward = self.by_path.get(&plain_path(wanted)).filter(|case| !is_at(&case.ends_at, &case.to));
        is_at(address, wanted)
            && has_query_of(address, wanted)
            && section_of(wanted).is_none_or(|section| Some(section) == section_of(address))
            || onward.is_some_and(|case| is_at(address, &case.ends_at))
    }

    /// For a baseline that kept only where a screen's links led.
    fn lost_targets(&self, old: &Visit, now: &Visit) -> Vec<String> {
        let targets: HashSet<_> = now.links.iter().map(plain_path).collect();
        let has_old_links = now.links.iter().any(looks_old);
        let wanted = old.links.iter().filter_map(|to| match looks_old(to) {
            true => self.destinations.real_address(to).filter(|_| !has_old_links),
            false => Some(to.to_owned()).filter(|to| !self.run.app_pages.contains(&plain_path(to))),
        });
        wanted
            .filter(|to| !targets.contains(&plain_path(to)))
            .map(|to| format!("No link leads to {to} any more."))
            .collect()
    }

    pub(super) fn has_failed(&self, click: &Click) -> bool {
        let case = &self.run.cases[click.case];
        case.screen()
            .is_some_and(|now| self.click(click, case, now, &mut Vec::new()).verdict == Verdict::Fail)
    }

    fn click(&self, click: &Click, case: &Case, now: &Visit, notes: &mut Vec<String>) -> Check {
        let Click { link, target, .. } = click;
        let name = match (&*link.text, shortened(&link.href, 120)) {
            ("", href) => format!("A click on the link to {href}"),
            (text, href) => format!("A click on {} ({href})", self.quote_new(text)),
        };
        let after = match (&click.load, target) {
            (Some(Ok(after)), _) if after.doubt == Some(Reason::StillLoading) => {
                return Check::unknown(format!("{name} could not be followed. {}", Reason::StillLoading));
            }
            (Some(Ok(after)), _) => after,
            // It left the app. How the server answers is judged with the other addresses.
            (
                Some(Err(
                    Reason::Render(NotRendered::NotLoaded)
                    | Reason::Status(_)
                    | Reason::Password
                    | Reason::Forbidden,
                )),
                ClickTarget::Server,
            ) => {
                return Check::pass("");
            }
            (Some(Err(Reason::Render(NotRendered::NoSuchLink))), _) => {
                notes.push(format!("{name} was not tried, as the link comes and goes."));
                return Check::pass("");
            }
            (Some(Err(Reason::Status(status))), _) => {
                return Check::fail(Links, format!("{name} gets status {status}."));
            }
            (Some(Err(reason)), _) => {
                return Check::unknown(format!("{name} could not be followed. {reason}"));
            }
            (None, _) => return Check::unknown(NOT_REACHED),
        };
        let (end, has_stayed) = (shortened(&after.landed, 120), is_at(&after.landed, &now.landed));
        match *target {
            ClickTarget::Section if has_stayed => Check::pass(""),
            ClickTarget::Section => Check::fail(
                Links,
                format!("{name} leaves the screen for {end}. Put the screen’s own path before the “#”."),
            ),
            ClickTarget::Route(to) => {
                let to = &self.run.cases[to];
                if !is_at(&after.landed, &to.to) {
                    Check::fail(Router, format!("{name} ends at {end}."))
                } else if !self.run.lacks_own_lines(after, to, case) {
                    Check::pass("")
                } else if self.run.is_unfinished(after, to) {
                    Check::unknown(format!("{name} could not be followed. {}", Reason::StillLoading))
                } else {
                    Check::fail(
                        Router,
                        format!("{name} changes the address, but does not show that path’s screen."),
                    )
                }
            }
            ClickTarget::Server => {
                let loaded = content_of(after).loaded_from.as_ref();
                let is_download = is_file(&link.url)
                    || matches!(self.run.outcome(Step::Head, &link.url), Some(Outcome::Head(head)) if head.media_type != "text/html");
                let served_end =
                    self.run.outcome(Step::Page, &link.url).and_then(Outcome::visit).map(|page| &page.landed);
                let comes_back = served_end.is_some_and(|end| is_at(end, &now.landed));
                if loaded.is_some_and(|loaded| !is_at(loaded, &now.landed))
                    || has_stayed && (is_download || comes_back)
                {
                    Check::pass("")
                } else if has_stayed && !self.run.is_home(case) {
                    notes.push(format!("{name} stays on the screen: a script takes it."));
                    Check::pass("")
                } else {
                    Check::fail(
                        Links,
                        format!(
                            "{name} never reaches the server: the router takes it, and ends at {end}. Give the link target=\"_self\"."
                        ),
                    )
                }
            }
        }
    }
}
