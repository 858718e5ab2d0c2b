//! The site as it was: what Verify takes from a site audit.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use url::Url;

use super::noise::ChangingContent;
use super::place::{file_name, plain_path};
use crate::address::{Route, document_of, from_path};
use crate::engine::content::Content;
use crate::engine::fingerprint::Fingerprint;
use crate::engine::reason::Reason;
use crate::engine::scope::Site;
use crate::site::SiteAudit;
use crate::site::read::robots::Robots;
use crate::site::results::ScreenState;
use crate::site::saved::{AuditHeader, Head, Outcome, Step, Visit};

pub struct Baseline {
    pub(super) header: AuditHeader,
    pub(super) site: Site,
    pub(super) screens: IndexMap<String, OldScreen>,
    /// Every other address that the audit asked for.
    pub(super) answers: IndexMap<String, OldAnswer>,
    pub(super) robots: Robots,
    /// How many of the server's pages have each hash in the sketch of their text.
    pub(super) pages_with: HashMap<u32, usize>,
    /// Names of files that failed on some screen and loaded on none.
    pub(super) missing_files: HashSet<String>,
}

pub(super) struct OldScreen {
    pub state: ScreenState,
    /// Empty where it could not be rendered.
    pub visit: Visit,
    /// What differed between two loads of it.
    pub changing: ChangingContent,
}

pub(super) struct OldAnswer {
    pub address: String,
    /// `Page` or `Head`.
    pub step: Step,
    /// A link leads there, so it is asked for as a navigation would.
    pub is_linked: bool,
    pub answered: Answered,
}

/// How an address answers a GET.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Answered {
    Page(ServedPage),
    /// With no type where that was not kept.
    Head(Head),
    NoPage,
    SignIn,
    Elsewhere,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct ServedPage {
    pub title: String,
    pub is_shell: bool,
    /// Absent in an audit of format 1.
    pub text: Option<Fingerprint>,
}

impl Answered {
    pub fn of(outcome: &Outcome) -> Result<Self, Reason> {
        let status = |status| Ok(Self::Head(Head { status, media_type: String::new() }));
        match outcome {
            Outcome::Visit(visit) => Ok(Self::Page(ServedPage {
                title: visit.page.title.clone(),
                is_shell: visit.is_shell,
                text: visit.markup.clone(),
            })),
            Outcome::Head(head) => Ok(Self::Head(head.clone())),
            Outcome::Broken(code) | Outcome::Failed(Reason::Status(code)) => status(*code),
            Outcome::Failed(Reason::Password) => status(401),
            Outcome::Failed(Reason::Forbidden) => status(403),
            Outcome::Failed(Reason::SignIn) => Ok(Self::SignIn),
            Outcome::Elsewhere => Ok(Self::Elsewhere),
            Outcome::Absent => Ok(Self::NoPage),
            other => Err(other.reason()),
        }
    }
}

impl Baseline {
    /// `moved` is where the moved site is served, which may be another host.
    pub(super) fn new(audit: &SiteAudit, moved: &Site) -> Self {
        let (results, records) = (audit.results(), &audit.records);
        let screens = records.of(Step::Screen).map(|(address, outcome)| {
            let visit = outcome.visit().cloned().unwrap_or_default();
            let visit = without_hosts(visit, &[&audit.site, moved]);
            (
                address.into(),
                OldScreen { state: results.state_of(address), visit, changing: ChangingContent::default() },
            )
        });
        let is_file = |address: &str| {
            records.get(Step::Page, address) == Some(&Outcome::Absent)
                && records.get(Step::Head, address).is_some()
        };
        let pages = records.of(Step::Page).filter(|(address, _)| !is_file(address));
        let heads =
            records.of(Step::Head).filter(|(at, _)| is_file(at) || records.get(Step::Page, at).is_none());
        let all = pages.map(|record| (Step::Page, record)).chain(heads.map(|record| (Step::Head, record)));
        let answers = all.filter_map(|(step, (address, outcome))| {
            let is_linked = records.get(Step::Page, address).is_some();
            Some(OldAnswer {
                address: address.into(),
                step,
                is_linked,
                answered: Answered::of(outcome).ok()?,
            })
        });
        let texts = records.of(Step::Page).filter_map(|(_, outcome)| outcome.visit()?.markup.as_ref());
        let mut pages_with = HashMap::default();
        let distinct: HashMap<_, _> = texts.map(|text| (text.digest, &text.sketch)).collect();
        distinct.into_values().flatten().for_each(|hash| *pages_with.entry(*hash).or_default() += 1);
        let screens: IndexMap<_, _> = screens.collect();
        let mut baseline = Self {
            pages_with,
            missing_files: missing_files(screens.values()),
            header: audit.header.clone(),
            site: audit.site.clone(),
            screens,
            answers: answers.map(|old| (old.address.clone(), old)).collect(),
            robots: records.get(Step::Robots, "/robots.txt").map(robots_of).unwrap_or_default(),
        };
        baseline.compare_twins();
        baseline
    }

    /// An audit loads a screen twice where two addresses lead to it, such as a page and the route that it opens.
    fn compare_twins(&mut self) {
        let mut twins = HashMap::<_, Vec<_>>::default();
        for (index, screen) in self.screens.values().enumerate() {
            if screen.state == ScreenState::Seen {
                let landed = &screen.visit.landed;
                let route = Route::of(&self.site.url(landed));
                let is_top = route.is_some_and(|route| route.safe_path().is_empty() && route.query.is_none());
                let document = document_of(landed);
                let rest = if is_top { "" } else { &landed[document.len()..] };
                let query = document.split_once('?').map(|(_, query)| query.to_owned());
                twins.entry((plain_path(document), query, rest.to_owned())).or_default().push(index);
            }
        }
        for indexes in twins.values().filter(|indexes| indexes.len() > 1) {
            let changing = ChangingContent::among(indexes.iter().map(|&index| &self.screens[index].visit));
            indexes.iter().for_each(|&index| self.screens[index].changing = changing.clone());
        }
    }
}

/// A screen may be read before a font's answer comes, so one screen alone does not tell.
fn missing_files<'a>(screens: impl Iterator<Item = &'a OldScreen>) -> HashSet<String> {
    let mut has_loaded = HashMap::<_, bool>::default();
    for asset in screens.flat_map(|old| &content_of(&old.visit).assets) {
        *has_loaded.entry(file_name(&asset.url)).or_default() |= !asset.has_failed;
    }
    has_loaded.into_iter().filter(|(_, has_loaded)| !has_loaded).map(|(name, _)| name.into()).collect()
}

/// The rules that decide whether a route can be found.
pub(super) fn robots_of(outcome: &Outcome) -> Robots {
    if let Outcome::Robots(text) = outcome { Robots::parse_for(text, "googlebot") } else { Robots::default() }
}

/// Empty for a screen of an audit of format 1.
pub(super) fn content_of(visit: &Visit) -> &Content {
    static EMPTY: std::sync::LazyLock<Content> = std::sync::LazyLock::new(Content::default);
    visit.content.as_ref().unwrap_or(&EMPTY)
}

/// Names each address on one of `sites` from its path on, so that two copies of a site can be compared.
pub(super) fn without_hosts(mut visit: Visit, sites: &[&Site]) -> Visit {
    let shorten = |address: &mut String| {
        if Url::parse(address).is_ok_and(|url| sites.iter().any(|site| site.document(&url).is_some())) {
            *address = from_path(address).into();
        }
    };
    visit.requests.iter_mut().for_each(|request| shorten(&mut request.url));
    if let Some(content) = &mut visit.content {
        content.links.iter_mut().for_each(|link| shorten(&mut link.url));
        content.assets.iter_mut().for_each(|asset| shorten(&mut asset.url));
        content.style_rules.iter_mut().for_each(|(sheet, _)| shorten(sheet));
        content.canonical.iter_mut().chain(&mut content.loaded_from).for_each(shorten);
        for line in content.lines.iter_mut().filter(|line| line.contains("://")) {
            sites.iter().for_each(|site| *line = line.replace(site.origin(), ""));
        }
    }
    visit
}
