//! From what was gathered to a verdict. A check that cannot be judged until an earlier one passes is
//! unknown, so that a failure names only the step that is missing.

mod addresses;
mod arrival;
mod crawlers;
mod files;
mod fingerprints;
mod links;
mod notes;
mod parts;
mod screen;
mod server_page;

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::CureStep;
use super::baseline::{OldScreen, content_of};
use super::clicks::Click;
use super::page_load::{loops, never_settled};
use super::place::{Destinations, plain_path};
use super::plan::Case;
use super::results::BaselineLabel;
use super::{AddressResult, Check, RouteResult, VERSION, Verification, Verify};
use crate::address::{has_route, looks_old};
use crate::engine::reason::Reason;
use crate::map::Lookup;
use crate::report::Verdict;
use crate::site::results::ScreenState;
use crate::wording::count;

const PRIVATE: &str = "(private)";
const LOOPS: &str =
    "It loops. The router, or a redirect in the page, may still send a real path back to the fragment.";
const NOT_REACHED: &str = "Verify stopped before it got there.";

struct Assessor<'a> {
    run: &'a Verify,
    lookup: Lookup<'a>,
    destinations: Destinations<'a>,
    by_path: HashMap<String, &'a Case>,
    /// The routes that show one screen now.
    alike: HashMap<Vec<String>, Vec<&'a Case>>,
    /// For each case, the clicks that were made on its screen.
    clicks: Vec<Vec<&'a Click>>,
    /// For each case, a link of its screen that failed where it was clicked.
    failed_elsewhere: Vec<Option<&'a Click>>,
    bans: crawlers::Bans,
    /// Some real path ran out of time too.
    is_site_slow: bool,
    has_new_error: bool,
}

impl Verify {
    /// Routes that a stop left unchecked are unknown.
    pub fn verification(&self) -> Verification {
        let judge = Assessor::new(self);
        let routes: Vec<_> =
            self.cases.iter().enumerate().map(|(index, case)| judge.route(index, case)).collect();
        let unmapped = self.unmapped();
        let mut notes = judge.site_notes(&unmapped);
        let addresses = judge.other_addresses(&mut notes);
        let checks = || {
            routes.iter().flat_map(|route| &route.checks).chain(addresses.iter().map(|other| &other.check))
        };
        let steps: BTreeSet<_> = checks().filter_map(|check| check.step).collect();
        let is_unmoved = self.is_unmoved();
        let old_reasons = self.cases.iter().filter_map(|case| match &self.before(case)?.state {
            ScreenState::Unknown(reason) => Some(reason),
            _ => None,
        });
        let reasons =
            old_reasons.chain(self.cases.iter().filter_map(|case| case.arrival.as_ref()?.as_ref().err()));
        Verification {
            version: VERSION,
            site: self.site.absolute(self.map.root().as_str()),
            verdict: checks()
                .map(|check| check.verdict)
                .max()
                .filter(|_| !routes.is_empty())
                .unwrap_or_default(),
            summary: self.summary(&routes, &addresses, unmapped.len(), is_unmoved),
            missing: steps.into_iter().map(CureStep::advice).collect(),
            baseline: self.baseline.as_ref().map(|old| BaselineLabel {
                site: old.header.start.clone(),
                started: old.header.started.clone(),
            }),
            is_private: self.is_signed_in || self.has_private_baseline(),
            remedies: reasons
                .filter_map(|reason| reason.remedy())
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect(),
            is_unmoved,
            routes,
            addresses,
            notes,
        }
    }

    fn summary(
        &self,
        routes: &[RouteResult],
        addresses: &[AddressResult],
        unmapped: usize,
        is_unmoved: bool,
    ) -> String {
        let with = |verdict| routes.iter().filter(|route| route.verdict == verdict).count();
        let all = count(routes.len() as u64, "route");
        let mut summary = match (with(Verdict::Pass), with(Verdict::Fail), with(Verdict::Unknown)) {
            (0, 0, 0) => "There are no routes to verify".into(),
            (passed, 0, 0) => format!("{passed} of {all} passed"),
            (passed, failed, unknown) => {
                format!("Of {all}: {passed} passed, {failed} failed, {unknown} unknown")
            }
        };
        for (verdict, words) in [(Verdict::Fail, "failed"), (Verdict::Unknown, "could not be checked")] {
            match addresses.iter().filter(|other| other.check.verdict == verdict).count() {
                0 => {}
                1 => summary += &format!(". 1 other address {words}"),
                many => summary += &format!(". {many} other addresses {words}"),
            }
        }
        match unmapped as u64 {
            0 => {}
            left => summary += &format!(". The map leaves out {}", count(left, "recorded route")),
        }
        match (is_unmoved, &self.baseline) {
            (true, _) => format!("The site has not moved yet. {summary}"),
            (_, None) => format!("{summary}. There is no baseline to compare with"),
            _ => summary,
        }
    }

    /// No old address left its page, and no real path shows a screen of its own.
    fn is_unmoved(&self) -> bool {
        let routes = || self.cases.iter().filter(|case| has_route(&case.from) && !self.is_home(case));
        let ends = || routes().filter_map(|case| Some((case, &case.arrival.as_ref()?.as_ref().ok()?.landed)));
        let stays =
            |(case, end): (&Case, &String)| has_route(end) && plain_path(end) == plain_path(&case.from);
        let real = routes().filter_map(Case::screen).filter(|screen| !looks_old(&screen.landed));
        let distinct: BTreeSet<_> = real.map(|screen| &content_of(screen).headings).collect();
        // Some routes lead on to others, but most keep their own.
        let kept = ends().filter(|(case, end)| self.map.key_for(end) == self.map.key_for(&case.from)).count();
        kept > 0 && kept * 2 >= ends().count() && ends().all(stays) && distinct.len() <= 1
    }

    fn has_private_baseline(&self) -> bool {
        self.baseline.as_ref().is_some_and(|baseline| baseline.header.walked_as_user)
    }

    /// The old screen of a route, or why there is none to compare with.
    pub(super) fn comparable(&self, case: &Case) -> Result<&OldScreen, String> {
        match self.before(case) {
            None if self.baseline.is_none() => Err("There is no baseline to compare it with.".into()),
            None => Err("The baseline does not have this route.".into()),
            Some(_) if self.has_private_baseline() && !self.is_signed_in => {
                Err("The baseline was recorded signed in, so verify signed in too.".into())
            }
            Some(OldScreen { state: ScreenState::Unknown(reason), .. }) => {
                Err(format!("Its old screen was not seen. {reason}"))
            }
            Some(old) => Ok(old),
        }
    }
}

impl<'a> Assessor<'a> {
    fn new(run: &'a Verify) -> Self {
        let mut clicks = vec![Vec::new(); run.cases.len()];
        run.clicks.iter().for_each(|click| clicks[click.case].push(click));
        let mut alike = HashMap::<_, Vec<_>>::default();
        for (case, screen) in run.cases.iter().filter_map(|case| Some((case, case.screen()?))) {
            alike.entry(run.changing.steady_lines(screen)).or_default().push(case);
        }
        let mut judge = Self {
            run,
            lookup: run.map.lookup(),
            destinations: Destinations::new(&run.map),
            by_path: run.cases.iter().map(|case| (plain_path(&case.to), case)).collect(),
            alike,
            clicks,
            failed_elsewhere: vec![None; run.cases.len()],
            bans: crawlers::Bans::of(run),
            is_site_slow: run.cases.iter().flat_map(|case| &case.loads).any(never_settled),
            has_new_error: run.has_new_error(),
        };
        for click in run.clicks.iter().filter(|click| !click.also_on.is_empty()) {
            if judge.has_failed(click) {
                click.also_on.iter().for_each(|&on| _ = judge.failed_elsewhere[on].get_or_insert(click));
            }
        }
        judge
    }

    fn route(&self, index: usize, case: &Case) -> RouteResult {
        let (old, path) = (case.old.clone(), case.path.clone());
        let (verdict, checks, notes, sides) = Default::default();
        let mut result = RouteResult { old, path, verdict, checks, notes, sides };
        result.checks = match case.obstacle.or(case.answer.is_none().then_some(NOT_REACHED)) {
            Some(why) => vec![Check::unknown(why).named("Not checked")],
            None if self.run.before(case).is_some_and(|old| old.state == ScreenState::Dead) => {
                vec![
                    Check::pass("It showed the app’s not-found screen before the move.").named("Dead before"),
                ]
            }
            None => self.checks(index, case, &mut result),
        };
        result.verdict = result.checks.iter().map(|check| check.verdict).max().unwrap_or_default();
        result
    }

    fn checks(&self, index: usize, case: &Case, result: &mut RouteResult) -> Vec<Check> {
        let answers = self.path_answers(case);
        let now = match case.best_load() {
            _ if answers.verdict != Verdict::Pass => {
                Err("This can be checked once the real path answers.".into())
            }
            Some(load) => load.as_ref().map_err(ToString::to_string),
            None => Err(NOT_REACHED.into()),
        };
        let files = now.clone().map_or_else(Check::unknown, |now| self.files_load(case, now));
        let now =
            now.and_then(|now| match files.verdict == Verdict::Fail && self.run.lacks_a_script(case, now) {
                true => Err("This can be checked once the page’s scripts load.".to_owned()),
                false => Ok(now),
            });
        let screen = match case.best_load().is_some_and(loops) && self.run.comparable(case).is_ok() {
            true => Check::fail(CureStep::Router, LOOPS),
            false => now.clone().map_or_else(Check::unknown, |now| self.own_screen(case, now, result)),
        };
        let old_links = now.clone().map_or_else(Check::unknown, |now| self.no_old_links(&now.page));
        let shown = now.and_then(|now| match screen.verdict {
            Verdict::Fail => Err("This can be checked once the real path shows its screen.".to_owned()),
            Verdict::Unknown if self.run.is_unfinished(now, case) => Err(Reason::StillLoading.to_string()),
            _ => Ok(now),
        });
        let links = shown
            .clone()
            .map_or_else(Check::unknown, |now| self.links_lead_on(index, now, &mut result.notes));
        let crawlers =
            shown.map_or_else(Check::unknown, |now| self.open_to_crawlers(case, now, &mut result.notes));
        vec![
            answers.named("Path answers"),
            files.named("Scripts load"),
            screen.named("Own screen"),
            self.old_address_arrives(case).named("Old address arrives"),
            old_links.named("No #! links left"),
            links.named("Links lead on"),
            crawlers.named("Open to crawlers"),
        ]
    }

    /// Text from an old screen, unless that was the user's own.
    fn quote(&self, text: &str) -> String {
        if self.run.has_private_baseline() {
            PRIVATE.into()
        } else {
            format!("“{}”", shortened(text, 80))
        }
    }

    fn quote_new(&self, text: &str) -> String {
        if self.run.is_signed_in { PRIVATE.into() } else { self.quote(text) }
    }
}

fn shortened(text: &str, most: usize) -> String {
    text.chars().take(most).chain(text.chars().nth(most).map(|_| '…')).collect()
}

fn some_of<Text: AsRef<str>>(texts: impl IntoIterator<Item = Text>, between: &str) -> String {
    let mut texts = texts.into_iter();
    let shown: Vec<_> = texts.by_ref().take(3).map(|text| shortened(text.as_ref(), 300)).collect();
    match texts.count() {
        0 => shown.join(between),
        more => format!("{} (and {more} more)", shown.join(between)),
    }
}
