//! Whether a route tells crawlers to go away.

use url::{Host, Url};

use super::{Assessor, shortened};
use crate::address::{from_path, is_internal, looks_old};
use crate::site::saved::{Outcome, Step, Visit};
use crate::verify::CureStep::Crawlers;
use crate::verify::baseline::content_of;
use crate::verify::place::{is_at, plain_path};
use crate::verify::plan::Case;
use crate::verify::{Check, Verify};

const PREVIEW_WORDS: [&str; 6] = ["staging", "stage", "preview", "uat", "qa", "sandbox"];
/// These serve live sites too.
const PREVIEW_HOSTS: [&str; 6] =
    [".netlify.app", ".vercel.app", ".pages.dev", ".test", ".local", "localhost"];

/// The bans that hold for the whole site.
pub(super) struct Bans {
    /// Those that a preview may have.
    pub excuses_noindex: bool,
    pub excuses_robots_txt: bool,
    had_noindex: bool,
}

impl Bans {
    pub fn of(run: &Verify) -> Self {
        let olds = || run.cases.iter().filter_map(|case| run.comparable(case).ok());
        let had_noindex = olds().next().is_some() && olds().all(|old| has_noindex_tag(&old.visit));
        let mut rendered = run.cases.iter().filter_map(|case| Some((case, case.screen()?))).peekable();
        let has_noindex =
            rendered.peek().is_some() && rendered.all(|(case, now)| noindex_of(case, now).is_some());
        let root = run.map.root().as_str();
        let was_banned = had_noindex || run.baseline.as_ref().is_some_and(|old| !old.robots.allows(root));
        let (here, before) = (&run.site.start, run.baseline.as_ref().map(|old| &old.site.start));
        let is_preview = is_named_a_preview(here)
            || match before.filter(|before| !is_internal(before, here)) {
                Some(before) => may_be_a_preview(here) || !may_be_a_preview(before),
                None => may_be_a_preview(here) && (was_banned || before.is_none()),
            };
        let has_ban = !run.robots.allows(root) && !run.robots.allows(&run.made_up_path());
        Self {
            excuses_noindex: is_preview && has_noindex,
            excuses_robots_txt: is_preview && has_ban,
            had_noindex,
        }
    }
}

fn is_named_a_preview(site: &Url) -> bool {
    let subdomains = site.domain().and_then(|domain| domain.rsplitn(3, '.').nth(2)).unwrap_or_default();
    subdomains.split(['.', '-']).any(|word| PREVIEW_WORDS.contains(&word))
}

fn may_be_a_preview(site: &Url) -> bool {
    match site.host() {
        Some(Host::Domain(domain)) => {
            is_named_a_preview(site) || PREVIEW_HOSTS.iter().any(|end| domain.ends_with(end))
        }
        _ => true,
    }
}

/// A rule may follow a crawler's name, as in `googlebot: none`. `max-image-preview: none` is no ban.
fn says_noindex(rules: &str) -> bool {
    let rules = rules.to_ascii_lowercase();
    let is_none = |rule: &str| !rule.contains("max-") && rule.split([':', ' ']).any(|word| word == "none");
    rules.contains("noindex") || rules.split(',').any(is_none)
}

fn has_noindex_tag(visit: &Visit) -> bool {
    content_of(visit).robots.as_deref().is_some_and(says_noindex)
}

/// The top of the other site that its canonical address is on. The site's own addresses have no host.
fn canonical_host(visit: &Visit) -> Option<Url> {
    Url::parse(content_of(visit).canonical.as_ref()?).ok()?.join("/").ok()
}

/// Where the route says `noindex`.
fn noindex_of(case: &Case, now: &Visit) -> Option<&'static str> {
    let has_header = matches!(&case.answer, Some(Ok(answer)) if says_noindex(&answer.robots_tag));
    has_header.then_some("X-Robots-Tag header").or(has_noindex_tag(now).then_some("robots tag"))
}

impl Assessor<'_> {
    pub(super) fn open_to_crawlers(&self, case: &Case, now: &Visit, notes: &mut Vec<String>) -> Check {
        let mut faults = Vec::new();
        let old = self.run.before(case).map(|old| &old.visit);
        match noindex_of(case, now).filter(|_| !self.bans.excuses_noindex) {
            Some(_) if old.is_some_and(has_noindex_tag) && !self.bans.had_noindex => {
                notes.push("It says noindex, as it did before.".into());
            }
            Some(place) => faults.push(format!("Its {place} says noindex.")),
            None => {}
        }
        if !self.bans.excuses_robots_txt && !self.run.robots.allows(crate::address::document_of(&case.to)) {
            faults.push("robots.txt disallows it.".into());
        }
        if let Some(canonical) = &content_of(now).canonical
            && !self.may_stand_for(from_path(canonical), case, now)
        {
            faults.push(format!(
                "Its canonical address is {}, which is not this screen’s.",
                shortened(canonical, 200)
            ));
        }
        if let Some(other) =
            canonical_host(now).filter(|host| old.and_then(canonical_host).as_ref() != Some(host))
        {
            let evidence = format!(
                "Its canonical address is on another host, {}.",
                other.host_str().unwrap_or_default()
            );
            // A test copy may rightly name the live site.
            match may_be_a_preview(&self.run.site.start) && !is_named_a_preview(&other) {
                true => notes.push(evidence),
                false => faults.push(evidence),
            }
        }
        match (&*faults, self.run.outcome(Step::Robots, "/robots.txt")) {
            ([], Some(Outcome::Failed(reason))) => {
                Check::unknown(format!("robots.txt could not be read. {reason}"))
            }
            ([], _) => Check::pass("Nothing tells crawlers to leave it out."),
            _ => Check::fail(Crawlers, faults.join(" ")),
        }
    }

    /// Its own address, one that shows the same screen, or the route that it named before.
    fn may_stand_for(&self, canonical: &str, case: &Case, now: &Visit) -> bool {
        let old = self.run.before(case).map(|old| &old.visit);
        let named_before = old.and_then(|old| content_of(old).canonical.as_deref()).map(from_path);
        let meant = named_before.and_then(|named| match looks_old(named) {
            true => self.destinations.real_address(named),
            false => Some(named.to_owned()).filter(|named| !self.run.app_pages.contains(&plain_path(named))),
        });
        let other = self.by_path.get(&plain_path(canonical)).filter(|_| !looks_old(canonical));
        let is_the_same = |other: &&Case| {
            let looked_alike =
                old.zip(self.run.before(other)).is_some_and(|(old, other)| old.screen == other.visit.screen);
            is_at(&other.ends_at, &case.ends_at) || looked_alike
        };
        [&now.landed, &case.to].into_iter().chain(&meant).any(|own| is_at(canonical, own))
            || other.is_some_and(is_the_same)
    }
}
