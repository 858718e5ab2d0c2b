//! Whether a real path shows its old screen.

use foldhash::HashSet;

use super::parts::{hidden_images, hidden_text, in_every_load, lost_styles};
use super::{Assessor, shortened, some_of};
use crate::address::{MARK_CHARACTERS, looks_old};
use crate::engine::content::ShownLink;
use crate::engine::reason::Reason;
use crate::engine::rendering::RequestEnd;
use crate::site::saved::{Outcome, Step, Visit};
use crate::verify::CureStep::{self, Assets, Content, Router, Server};
use crate::verify::baseline::{OldScreen, content_of};
use crate::verify::difference::Difference;
use crate::verify::noise::{ChangingContent, images_of};
use crate::verify::place::{file_name, is_at, is_own, place_elsewhere};
use crate::verify::plan::Case;
use crate::verify::{Check, RouteResult, Verify};
use crate::wording::count;

/// Where more routes than this look alike, each has lost text of its own.
const RIVALS: usize = 50;

impl Verify {
    /// What changed between loads of this one screen, before the move or after.
    pub(super) fn changing_on(&self, case: &Case, old: &OldScreen) -> ChangingContent {
        let mut changing = ChangingContent::among(case.loads.iter().flatten());
        changing.add(&old.changing);
        changing
    }

    /// After `loads` loads. One more rules out a slow answer, but a teaser may come up the same several times.
    pub(in crate::verify) fn wants_another_load(&self, case: &Case, loads: usize) -> bool {
        let (Ok(old), Some(now)) = (self.comparable(case), case.screen()) else { return false };
        if looks_old(&now.landed) || self.lacks_a_script(case, now) {
            return false;
        } else if old.visit.content.is_none() {
            return loads < 2 && old.visit.screen != now.screen;
        }
        let here = self.changing_on(case, old);
        let images = [images_of(&old.visit), images_of(now)];
        let differs = |[old, new]: [&[String]; 2]| {
            let difference = Difference::between(old, new, &here, &self.changing);
            !difference.gone().is_empty() && (loads < 2 || difference.is_a_swap())
        };
        differs([&content_of(&old.visit).lines, &content_of(now).lines])
            || differs([&images[0], &images[1]])
            || differs([&content_of(&old.visit).fields, &content_of(now).fields])
            || !in_every_load(case, |now| hidden_text(&old.visit, now)).is_empty()
            || loads < 2
                && (self.has_other_links(&old.visit, now)
                    || !hidden_images(&old.visit, now).is_empty()
                    || !lost_styles(&old.visit, now).is_empty())
    }

    /// A quick sign that a link such as “Random article” may lead elsewhere each time.
    fn has_other_links(&self, old: &Visit, now: &Visit) -> bool {
        let ending = |url: &str| {
            url.trim_end_matches('/').rsplit(MARK_CHARACTERS).next().unwrap_or_default().to_owned()
        };
        let mark = |link: &ShownLink| match is_own(&link.url) {
            true => Some(ending(&link.url)),
            false => place_elsewhere(&link.url),
        };
        let endings: HashSet<_> = content_of(now).links.iter().filter_map(mark).collect();
        let mut links = content_of(old).links.iter().filter_map(mark);
        links.any(|end| !end.is_empty() && !endings.contains(&end))
    }
}

impl Assessor<'_> {
    pub(super) fn own_screen(&self, case: &Case, now: &Visit, result: &mut RouteResult) -> Check {
        let end = shortened(&now.landed, 200);
        if looks_old(&now.landed) {
            return Check::fail(
                Router,
                format!("The router, or a redirect in the page, still uses the fragment: it went to {end}"),
            );
        }
        let old = match self.run.comparable(case) {
            Ok(old) => old,
            Err(why) => return Check::unknown(why),
        };
        if now.page.title != old.visit.page.title {
            let (before, after) = (self.quote(&old.visit.page.title), self.quote_new(&now.page.title));
            result.notes.push(format!("Its title was {before}, and is {after}."));
        }
        let faults = match old.visit.content {
            Some(_) => Ok(self.faults(case, old, now, result)),
            None => self.faults_by_fingerprint(case, &old.visit, now, result),
        };
        let has_left = !is_at(&now.landed, &case.to) && !is_at(&now.landed, &case.ends_at);
        match faults {
            _ if has_left && self.knows_where_it_led(case, old) => {
                Check::fail(Router, format!("The app went on to {end}, which it did not do before."))
            }
            Err(unknown) => Check::unknown(unknown),
            Ok(faults) if faults.is_empty() && self.sent_guests_home(case, &old.visit) => Check::unknown(
                format!("It sends a guest to {end}, as it did before, so its own screen was never seen."),
            ),
            Ok(faults) if faults.is_empty() => Check::pass("It shows its old screen."),
            Ok(_) if !self.run.has_seen_all_routes() => {
                Check::unknown("It differs, and Verify stopped before it knew why.")
            }
            Ok(_) if self.run.is_unfinished(now, case) => Check::unknown(Reason::StillLoading),
            Ok(faults) => {
                let (step, cause) = self.cause(&old.visit, now);
                Check::fail(step, faults.into_iter().chain(cause).collect::<Vec<_>>().join(" "))
            }
        }
    }

    /// A route may have led on to one that the map lacks, and then any end will do.
    fn knows_where_it_led(&self, case: &Case, old: &OldScreen) -> bool {
        old.visit.landed == case.from
            || !looks_old(&old.visit.landed)
            || self.destinations.real_address(&old.visit.landed).is_some()
    }

    /// An alias of the home screen looks the same, but its data is not refused.
    fn sent_guests_home(&self, case: &Case, old: &Visit) -> bool {
        let is_refused =
            old.requests.iter().any(|request| matches!(request.end, RequestEnd::Status(401 | 403)));
        let is_guarded = ["account", "admin", "dashboard", "editor", "profile", "settings"]
            .iter()
            .any(|word| case.to.split('/').any(|part| part == *word));
        !is_at(&case.ends_at, &case.to)
            && self.run.home().is_some_and(|home| is_at(&case.ends_at, &home.ends_at))
            && !self.run.is_home(case)
            && (is_refused || is_guarded)
    }

    /// A sentence for each kind of thing that is gone.
    fn faults(&self, case: &Case, old: &OldScreen, now: &Visit, result: &mut RouteResult) -> Vec<String> {
        let (before, after) = (content_of(&old.visit), content_of(now));
        let here = self.run.changing_on(case, old);
        let text = Difference::between(&before.lines, &after.lines, &here, &self.run.changing);
        let (gone, added) = (text.gone(), text.added());
        let mut faults = Vec::new();
        let other = self.rightful_owner(case, now, &added);
        faults.extend(other.map(|other| format!("It shows the screen of {}.", other.old)));

        let headings: HashSet<_> = before.headings.iter().map(String::as_str).collect();
        let (headings, passages): (Vec<&str>, Vec<&str>) =
            gone.iter().partition(|line| headings.contains(**line));
        let quoted = |lines: Vec<&str>| lines.into_iter().map(|line| self.quote(line)).collect();
        let kinds: [(_, _, Vec<String>); 7] = [
            ("heading", "gone", quoted(headings)),
            ("passage", "gone", quoted(passages)),
            ("passage", "made invisible", quoted(in_every_load(case, |now| hidden_text(&old.visit, now)))),
            ("form field", "gone", quoted(self.run.lost_fields(&old.visit, now, &here))),
            ("image", "gone", self.run.lost_images(&old.visit, now, &here)),
            ("image", "made invisible", in_every_load(case, |now| hidden_images(&old.visit, now))),
            ("style sheet", "gone", in_every_load(case, |now| lost_styles(&old.visit, now))),
        ];
        for (noun, fate, items) in kinds.iter().filter(|(.., items)| !items.is_empty()) {
            faults.push(format!("{} {fate}: {}.", count(items.len() as u64, noun), some_of(items, ", ")));
        }
        if text.has_noise() {
            result.notes.push("Some of its text changes by itself, as a clock or a teaser does.".into());
        }
        if faults.is_empty() && !added.is_empty() {
            result.notes.push(format!("It has {}.", count(added.len() as u64, "new passage")));
        }
        result.sides = text.sides();
        faults
    }

    /// A route that looks the same now, and had what this one has gained. A filter that is ignored loses no line.
    fn rightful_owner(&self, case: &Case, now: &Visit, added: &[&str]) -> Option<&Case> {
        let first = added.first()?;
        let had_it = |other: &&&Case| {
            let old = self.run.comparable(other).ok().filter(|_| other.old != case.old);
            old.is_some_and(|old| content_of(&old.visit).lines.iter().any(|line| line == first))
        };
        self.alike.get(&self.run.changing.steady_lines(now))?.iter().take(RIVALS).find(had_it).copied()
    }

    /// Which step is missing, and what shows it.
    fn cause(&self, old: &Visit, now: &Visit) -> (CureStep, Option<String>) {
        let needs_base = old.page.app.iter().flat_map(|app| &app.signs).any(|sign| sign.router.needs_base());
        if needs_base && now.page.app.as_ref().is_some_and(|app| app.base.is_none()) {
            return (Assets, Some("The page has no <base>, which its router needs.".into()));
        }
        let asked_before = |url: &str| old.requests.iter().find(|request| request.url == url);
        for request in now.requests.iter().filter(|request| is_own(&request.url)) {
            let url = shortened(&request.url, 200);
            let elsewhere = old.requests.iter().find(|old| {
                is_own(&old.url)
                    && request.url.len() > old.url.len()
                    && file_name(&old.url) == file_name(&request.url)
            });
            let head = self.run.outcome(Step::Head, &request.url);
            let gives_html = matches!(head, Some(Outcome::Head(head)) if head.media_type == "text/html" && head.status < 300);
            match (asked_before(&request.url), elsewhere, request.end) {
                (None, Some(old), _) => {
                    return (Assets, Some(format!("It asks for {url}, where it asked for {}.", old.url)));
                }
                (Some(old), _, RequestEnd::Status(status @ 400..)) if old.end != request.end => {
                    return (Server, Some(format!("Its request for {url} gets status {status}.")));
                }
                (Some(_), ..) if gives_html && !url.contains(".htm") => {
                    return (Server, Some(format!("Its request for {url} gets a page.")));
                }
                _ => {}
            }
        }
        let (before, after, changing) = (content_of(old), content_of(now), &self.run.changing);
        let text = Difference::between(&before.lines, &after.lines, changing, changing);
        let gone = text.gone();
        let is_its_screen = gone.len() * 2 < before.lines.len()
            && !before.headings.iter().any(|heading| gone.contains(&&**heading))
            && self.alike.get(&changing.steady_lines(now)).is_none_or(|alike| alike.len() == 1);
        match old.content {
            Some(_) if gone.is_empty() && text.added().is_empty() => (Assets, None),
            _ if is_its_screen => (Content, None),
            _ => (Router, None),
        }
    }
}
