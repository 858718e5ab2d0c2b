//! What an audit as a whole left out, and the choices that would let it see more.

use std::collections::BTreeSet;

use super::{Results, ScreenState};
use crate::engine::reason::{Reason, Remedy};
use crate::engine::rendering::{DataRequest, RequestEnd};
use crate::site::limits::SITEMAPS;
use crate::site::read::robots::Robots;
use crate::site::saved::{AuditHeader, Outcome, Step};
use crate::wording::count;

const MOST_NAMED: usize = 5;

#[derive(Debug, thiserror::Error)]
pub(super) enum Omission {
    #[error("The {name} limit of {limit} cut the audit short, with at least {left} more to check.")]
    CutShort { name: &'static str, limit: u32, left: u32 },
    #[error("The audit has not finished.")]
    Unfinished,
    #[error("robots.txt disallows {}, which unbang left out.", count(*.0, "page"))]
    Disallowed(u64),
    #[error("Redirects lead off the site from {}, which unbang left out.", count(*.0, "page"))]
    OffSite(u64),
    #[error("unbang left out {}, to keep you signed in.", count(*.0, "sign-out link"))]
    SignOut(u64),
    #[error("robots.txt redirects to another site, so the audit went on as if there were none.")]
    RobotsElsewhere,
    #[error("The sitemap {0} was not read in full. Its XML is malformed or breaks off.")]
    SitemapDamaged(String),
    #[error("The sitemap {0} was not read in full. It is missing, or is no sitemap.")]
    SitemapMissing(String),
    #[error("The sitemap {0} was not read in full. {1}")]
    SitemapUnread(String, Reason),
    #[error("unbang did not ask for {} on another site.", count(*.0, "sitemap"))]
    ForeignSitemaps(u64),
    #[error("The sitemaps name {} on {host}, which unbang left out. If this site is a copy of that one, they can be read as its own.", count(*.pages, "page"))]
    ForeignPages { pages: u64, host: String },
    #[error(
        "One page of each template was rendered. unbang checked {} with scripts as served only.", count(*.0, "other page")
    )]
    OnlySampled(u64),
    #[error("No page was rendered, so links that scripts add to {} were not seen.", count(*.0, "page"))]
    NoneRendered(u64),
    #[error("A request for {0} stayed open. unbang took it for a long poll, and read the screen without it.")]
    LongPoll(String),
    #[error("The script {0} did not load. The app shows its screens without it.")]
    NeedlessScript(String),
}

impl Results<'_> {
    pub(super) fn not_checked(&self) -> Vec<String> {
        self.omissions().iter().map(Omission::to_string).collect()
    }

    pub fn remedies(&self) -> Vec<Remedy> {
        let screens = self.screens.keys().filter_map(|address| self.doubt_about(address));
        let doubts = screens.chain(self.pages.values().filter_map(|audited| audited.doubt.clone()));
        let for_sitemaps = self.omissions().into_iter().filter_map(|omission| {
            matches!(omission, Omission::ForeignSitemaps(_) | Omission::ForeignPages { .. })
                .then_some(Remedy::AdoptSitemaps)
        });
        let remedies: BTreeSet<_> = doubts.filter_map(|doubt| doubt.remedy()).chain(for_sitemaps).collect();
        remedies.into_iter().collect()
    }

    fn omissions(&self) -> Vec<Omission> {
        let AuditHeader { progress, settings, is_finished, .. } = *self.header;
        let limits = [
            ("page", settings.page_limit, progress.pages_left),
            ("route", settings.route_limit, progress.screens_left),
            ("sitemap", SITEMAPS as u32, progress.sitemaps_left),
        ];
        let reached = limits.into_iter().filter(|(.., left)| is_finished && *left > 0);
        let mut omissions: Vec<_> =
            reached.map(|(name, limit, left)| Omission::CutShort { name, limit, left }).collect();
        omissions.extend((!is_finished).then_some(Omission::Unfinished));

        let having =
            |step, wanted| self.records.of(step).filter(|(_, outcome)| **outcome == wanted).count() as u64;
        let unrendered = self.pages.values().filter(|audited| {
            audited.screens.is_empty()
                && audited.served.is_some_and(|page| page.template.is_some() && !page.is_shell)
        });
        let counted: [(_, fn(_) -> _); 4] = [
            (having(Step::Page, Outcome::Disallowed), Omission::Disallowed),
            (having(Step::Page, Outcome::Elsewhere), Omission::OffSite),
            (
                having(Step::Page, Outcome::SignsOut) + having(Step::Screen, Outcome::SignsOut),
                Omission::SignOut,
            ),
            (
                unrendered.count() as u64,
                if progress.screens > 0 { Omission::OnlySampled } else { Omission::NoneRendered },
            ),
        ];
        omissions
            .extend(counted.into_iter().filter(|(number, _)| *number > 0).map(|(number, of)| of(number)));
        omissions.extend((having(Step::Robots, Outcome::Elsewhere) > 0).then_some(Omission::RobotsElsewhere));
        self.add_sitemap_omissions(&mut omissions);
        self.add_screen_omissions(&mut omissions);
        omissions
    }

    /// What the screens that count as seen went without.
    fn add_screen_omissions(&self, omissions: &mut Vec<Omission>) {
        let seen = self.screens.iter().filter(|(_, state)| **state == ScreenState::Seen);
        let (mut polls, mut scripts) = (BTreeSet::new(), BTreeSet::new());
        for visit in seen.filter_map(|(address, _)| self.records.visit(Step::Screen, address)) {
            let open = visit.requests.iter().filter(|request| request.end == RequestEnd::Open);
            // One that was answered before may only happen to be under way.
            let was_answered = |name: &String| {
                visit.requests.iter().any(|other| other.end != RequestEnd::Open && other.name() == *name)
            };
            polls.extend(open.map(DataRequest::name).filter(|name| !was_answered(name)));
            if let Some(Reason::ScriptLost(script)) = &visit.doubt {
                scripts.insert(script.clone());
            }
        }
        omissions.extend(polls.into_iter().take(MOST_NAMED).map(Omission::LongPoll));
        omissions.extend(scripts.into_iter().take(MOST_NAMED).map(Omission::NeedlessScript));
    }

    fn add_sitemap_omissions(&self, omissions: &mut Vec<Omission>) {
        let (mut sitemaps, mut pages, mut host) = (0, 0, None);
        if let Some(Outcome::Robots(text)) = self.records.get(Step::Robots, "/robots.txt") {
            let named = Robots::parse(text).sitemaps;
            let named =
                named.iter().filter_map(|at| self.site.listed(at, self.header.settings.adopt_sitemaps));
            sitemaps += named.filter(|url| self.site.document(url).is_none()).count() as u64;
        }
        for (address, outcome) in self.records.of(Step::Sitemap) {
            omissions.extend(match outcome {
                Outcome::Sitemap(listing) => {
                    sitemaps += u64::from(listing.foreign);
                    if let Some((number, on)) = &listing.foreign_pages {
                        (pages, host) = (pages + u64::from(*number), host.or(Some(on)));
                    }
                    listing.is_damaged.then(|| Omission::SitemapDamaged(address.into()))
                }
                // That one was only a guess.
                Outcome::Absent
                | Outcome::Disallowed
                | Outcome::Failed(Reason::Password | Reason::RobotsUnread(_))
                    if address == "/sitemap.xml" =>
                {
                    None
                }
                Outcome::Absent => Some(Omission::SitemapMissing(address.into())),
                _ => Some(Omission::SitemapUnread(address.into(), outcome.reason())),
            });
        }
        omissions.extend((sitemaps > 0).then_some(Omission::ForeignSitemaps(sitemaps)));
        omissions.extend(host.map(|host| Omission::ForeignPages { pages, host: host.clone() }));
    }
}
