//! Whether the addresses that are no routes answer as they did.

use foldhash::HashSet;

use super::{Assessor, NOT_REACHED, some_of};
use crate::engine::reason::Reason;
use crate::engine::response::Failure;
use crate::report::Verdict;
use crate::site::saved::{Head, Outcome, Step};
use crate::verify::CureStep::Server;
use crate::verify::baseline::{Answered, OldAnswer};
use crate::verify::place::{plain_path, without_build_hash};
use crate::verify::plan::Case;
use crate::verify::{AddressResult, Check};

impl Assessor<'_> {
    pub(super) fn other_addresses(&self, notes: &mut Vec<String>) -> Vec<AddressResult> {
        let screens = self.run.cases.iter().filter_map(Case::screen);
        let called: HashSet<_> =
            screens.flat_map(|screen| &screen.requests).map(|request| plain_path(&request.url)).collect();
        let (mut changed_on_purpose, mut edited) = (Vec::new(), Vec::new());
        let answers = self.run.baseline.iter().flat_map(|baseline| baseline.answers.values());
        let results = answers.filter_map(|old| {
            let outcome = self.run.outcome(old.step, &old.address);
            let is_left_out = self.run.is_signed_in && crate::site::read::sign_in::signs_out(&old.address);
            let mut check = (!is_left_out).then(|| {
                outcome.map_or(Check::unknown(NOT_REACHED), |now| self.answers_as_before(old, now))
            })?;
            if check.step == Some(Server) && self.may_change(old, called.contains(&plain_path(&old.address)))
            {
                changed_on_purpose.push(&old.address);
                check = Check::pass(check.evidence);
            }
            edited.extend(self.edit_to_page(old).filter(|_| check.verdict == Verdict::Pass));
            Some(AddressResult { address: old.address.clone(), check: check.named("Answers as before") })
        });
        let results = results.collect();
        if !changed_on_purpose.is_empty() {
            let list = some_of(changed_on_purpose, ", ");
            notes.push(format!(
                "These answer differently, but were missing before or are no longer called: {list}"
            ));
        }
        if !edited.is_empty() {
            notes.push(format!("These pages of the server have changed: {}", some_of(edited, "; ")));
        }
        results
    }

    /// A broken link may get the app, as any made-up path does. A call that is no longer made may give way to a route.
    fn may_change(&self, old: &OldAnswer, is_called: bool) -> bool {
        let is_route = self.by_path.contains_key(&plain_path(&old.address));
        let is_built =
            || without_build_hash(&old.address) != old.address.split('?').next().unwrap_or_default();
        match (old.step, &old.answered) {
            (Step::Page, Answered::Head(head)) => matches!(head.status, 404 | 410),
            (_, Answered::Head(head)) => {
                !is_called && !old.is_linked && (is_route || head.status < 300 && is_built())
            }
            _ => false,
        }
    }

    fn answers_as_before(&self, old: &OldAnswer, outcome: &Outcome) -> Check {
        let now = match Answered::of(outcome) {
            Ok(Answered::Head(Head { status: status @ (429 | 503), .. })) => {
                return Check::unknown(format!("It answers {status}: the server is busy."));
            }
            Ok(now) => now,
            Err(reason @ Reason::Fetch(Failure::BadRedirect)) => {
                return Check::fail(Server, reason.to_string());
            }
            Err(Reason::NotReached) => return Check::unknown(NOT_REACHED),
            Err(reason) => return Check::unknown(reason),
        };
        let is_same = match (&old.answered, &now) {
            (Answered::Page(_), Answered::Page(_)) => match self.other_page(old) {
                Some(check) => return check,
                None => true,
            },
            // An address that was failing has nothing to keep.
            (Answered::Head(Head { status: 429 | 500.., .. }), _) => true,
            (Answered::Head(before), Answered::Head(now)) => kind_of(before) == kind_of(now),
            (before, now) => before == now,
        };
        let evidence =
            format!("It {}, where before it {}.", describe(&now, "s"), describe(&old.answered, "ed"));
        let is_app = self.run.app_pages.contains(&plain_path(&old.address));
        match outcome.visit().filter(|_| !is_app).map(|now| self.no_old_links(&now.page)) {
            _ if !is_same && !self.is_site_open() => Check::unknown(evidence),
            _ if !is_same => Check::fail(Server, evidence),
            Some(links) if links.verdict == Verdict::Fail => links,
            _ => Check::pass(format!("It {}.", describe(&now, "s"))),
        }
    }
}

/// Servers name one type in several ways, and the type of an error's page is of no account.
fn kind_of(Head { status, media_type }: &Head) -> (u16, &str) {
    let family = ["html", "javascript", "json", "xml", "markdown"]
        .into_iter()
        .find(|family| media_type.contains(family));
    match status {
        200..300 => (200, family.unwrap_or(media_type)),
        410 => (404, ""),
        _ => (*status, ""),
    }
}

/// `ending` gives the tense.
fn describe(answered: &Answered, ending: &str) -> String {
    match answered {
        Answered::Page(_) => format!("answer{ending} 200 with a page"),
        Answered::Head(Head { status: status @ 200..300, media_type }) if !media_type.is_empty() => {
            format!("answer{ending} {status} with {media_type}")
        }
        Answered::Head(head) => format!("answer{ending} {}", head.status),
        Answered::NoPage => format!("answer{ending} with a file"),
        Answered::SignIn => format!("ask{ending} a guest to sign in"),
        Answered::Elsewhere => format!("redirect{ending} to another site"),
    }
}
