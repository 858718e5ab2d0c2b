//! What is worth knowing of the whole site, but is no fault of the move.

use foldhash::HashSet;

use super::{Assessor, some_of};
use crate::address::has_route;
use crate::site::results::ScreenState;
use crate::site::saved::{Head, Outcome, Step, Visit};
use crate::verify::Verify;
use crate::verify::plan::Case;
use crate::wording::count;

impl Assessor<'_> {
    pub(super) fn site_notes(&self, unmapped: &[&String]) -> Vec<String> {
        let run = self.run;
        let head = |address: &str| match run.outcome(Step::Head, address) {
            Some(Outcome::Head(head)) => Some(head),
            _ => None,
        };
        let is_no_file = |head: &Head| head.status >= 400 || head.media_type == "text/html";
        let baseline = run.baseline.as_ref();
        let has_content =
            baseline.is_none_or(|old| old.screens.values().any(|screen| screen.visit.content.is_some()));
        let is_cut_short = baseline.is_some_and(|old| {
            !old.header.is_finished || old.header.progress.pages_left + old.header.progress.screens_left > 0
        });
        let notes = [
            (
                baseline.is_none(),
                "With no baseline, nothing shows that a screen is what it was, so the result cannot be a pass.",
            ),
            (
                !has_content,
                "The baseline is from an older unbang. It holds each screen’s words and links, but not its images, styles or API calls.",
            ),
            (
                run.cases.len() > 1 && self.alike.values().any(|alike| alike.len() == run.cases.len()),
                "All the routes look alike, so nothing shows that the router tells them apart. Try them by hand.",
            ),
            (is_cut_short, "The baseline’s audit was cut short, so what it did not reach was not compared."),
            (
                baseline.is_some() && run.is_signed_in && !run.has_private_baseline(),
                "The baseline shows the site to a guest, but this run was signed in.",
            ),
            (
                self.bans.excuses_noindex,
                "Every route says noindex. That suits a preview: take it off the live site.",
            ),
            (
                self.bans.excuses_robots_txt,
                "robots.txt bans the whole site. That suits a preview: take it off the live site.",
            ),
            (
                head(&run.made_up_path()).is_some_and(|head| head.status == 200),
                "A made-up path answers 200. Have the app’s not-found screen say noindex, or the server answer 404.",
            ),
            (
                run.sitemap_addresses().iter().all(|address| head(address).is_some_and(is_no_file)),
                "There is no sitemap. The kit has one, which helps search engines find the real paths.",
            ),
            (
                run.cases.iter().filter_map(Case::screen).any(Visit::has_meta_fragment),
                "The page still has <meta name=\"fragment\">, which search engines ignore. Remove it.",
            ),
        ];
        let mut notes: Vec<String> =
            notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.into()).collect();
        if run.unclicked > 0 {
            let links = count(run.unclicked as u64, "link");
            notes.push(format!("{links} to the server or to a section went unclicked: past the limit, or as you were signed in."));
        }
        if !unmapped.is_empty() {
            let list = some_of(unmapped, ", ");
            notes.push(format!("These routes are not moved by the map, so they were not verified: {list}"));
        }
        notes
    }
}

impl Verify {
    /// The routes that worked in the baseline, and that the map lacks or leaves out.
    pub(super) fn unmapped(&self) -> Vec<&String> {
        let planned: HashSet<_> = self.cases.iter().filter_map(|case| self.map.key_for(&case.from)).collect();
        let screens = self.baseline.iter().flat_map(|baseline| &baseline.screens);
        let seen = screens.filter(|(at, old)| has_route(at) && old.state == ScreenState::Seen);
        let is_planned = |at: &str| self.map.key_for(at).is_some_and(|key| planned.contains(&key));
        seen.map(|(at, _)| at).filter(|at| !is_planned(at)).collect()
    }
}
