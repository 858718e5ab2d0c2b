//! The little of a site audit that a forecast needs. It holds addresses, and no screen's text.

use std::collections::{BTreeMap, BTreeSet};

use url::Url;

use super::Gap;
use super::reply::Reply;
use crate::address::{OldAddress, document_of, from_path, has_route, is_fragment_only, is_section_link};
use crate::engine::content::{Content, ShownLink};
use crate::engine::pace::Pace;
use crate::engine::scope::Site;
use crate::kit::sitemap::holds_token;
use crate::map::pattern;
use crate::page::app::is_relative;
use crate::site::SiteAudit;
use crate::site::results::ScreenState;
use crate::site::saved::Step;

/// For each address, the first screen that has it and how many do.
pub type Sightings = BTreeMap<String, (String, usize)>;

/// What the screens of one document have.
#[derive(Debug, Default)]
pub struct DocumentScreens {
    /// Paths on the site that a link with no route and no `target` leads to.
    pub plain_links: Sightings,
    pub section_links: Sightings,
    /// As they are written.
    pub relative_assets: Sightings,
    pub service_workers: BTreeSet<String>,
    /// For each canonical address, less its fragment, the routes that name it.
    pub canonicals: BTreeMap<String, BTreeSet<String>>,
    /// Routes that were seen with a token in their query, less that query.
    pub token_routes: BTreeSet<String>,
    /// The routes that links ask a sign-in service to come back to.
    pub return_addresses: BTreeSet<String>,
}

#[derive(Debug, Default)]
pub struct Recorded {
    pub pace: Pace,
    /// By path.
    pub replies: BTreeMap<String, Reply>,
    pub documents: BTreeMap<String, DocumentScreens>,
    unseen: usize,
    lacks_content: bool,
}

impl Recorded {
    pub fn of(audit: &SiteAudit) -> Self {
        let mut recorded = Self { pace: audit.header.settings.pace, ..Self::default() };
        for (address, outcome) in audit.records.of(Step::Page).chain(audit.records.of(Step::Head)) {
            let path = pattern::split(address).0;
            if let Some(reply) = Reply::recorded(path, outcome) {
                recorded.replies.entry(path.into()).or_insert(reply);
            }
        }
        let results = audit.results();
        let routes = results.site_routes();
        recorded.unseen = routes.iter().filter(|route| route.reason.is_some()).count();
        for route in routes.iter().map(|route| from_path(&route.address)).filter(|route| holds_token(route)) {
            recorded.screens_of(route).token_routes.insert(without_queries(route));
        }
        let mut landings = BTreeSet::new();
        for (address, outcome) in audit.records.of(Step::Screen) {
            let Some(visit) = outcome.visit().filter(|visit| landings.insert(&visit.landed)) else {
                continue;
            };
            recorded.lacks_content |= visit.content.is_none();
            if let Some(content) =
                visit.content.as_ref().filter(|_| results.state_of(address) != ScreenState::Dead)
            {
                recorded.screens_of(&visit.landed).add(&audit.site, &without_queries(&visit.landed), content);
            }
        }
        recorded
    }

    fn screens_of(&mut self, address: &str) -> &mut DocumentScreens {
        self.documents.entry(pattern::split(address).0.into()).or_default()
    }

    pub fn gaps(&self) -> impl Iterator<Item = Gap> {
        let unseen = (self.unseen > 0).then_some(Gap::UnseenScreens(self.unseen));
        self.lacks_content.then_some(Gap::NoContent).into_iter().chain(unseen)
    }
}

/// A query may hold a token, which must reach no guide.
fn without_queries(address: &str) -> String {
    let parts = address.splitn(2, '#').map(|part| pattern::split(part).0);
    parts.collect::<Vec<_>>().join("#")
}

fn count_once(sightings: &mut Sightings, screen: &str, addresses: impl Iterator<Item = String>) {
    for address in addresses.collect::<BTreeSet<_>>() {
        sightings.entry(address).or_insert_with(|| (screen.into(), 0)).1 += 1;
    }
}

impl DocumentScreens {
    fn add(&mut self, site: &Site, screen: &str, content: &Content) {
        let links = || content.links.iter().filter_map(|link| Some((link, Url::parse(&link.url).ok()?)));
        let is_plain = |(link, url): &(&ShownLink, Url)| {
            link.target.is_empty()
                && !link.href.trim().is_empty()
                && !is_fragment_only(&link.href)
                && url.origin() == site.start.origin()
                && OldAddress::of(url).is_none()
        };
        count_once(&mut self.plain_links, screen, links().filter(is_plain).map(|(_, url)| url.path().into()));

        let hrefs = content.links.iter().map(|link| link.href.trim());
        count_once(
            &mut self.section_links,
            screen,
            hrefs.filter(|href| is_section_link(href)).map(Into::into),
        );

        let assets =
            content.assets.iter().filter(|asset| !asset.has_failed).map(|asset| asset.written.trim());
        let assets =
            assets.filter(|written| is_relative(written)).map(|written| pattern::split(written).0.into());
        count_once(&mut self.relative_assets, screen, assets);

        self.service_workers
            .extend(content.service_worker.as_deref().map(|url| pattern::split(from_path(url)).0.into()));
        if let Some(canonical) = content.canonical.as_deref().filter(|_| has_route(screen)) {
            self.canonicals.entry(document_of(canonical).into()).or_default().insert(screen.into());
        }
        for (_, url) in links() {
            let returns = url.query_pairs().filter(|(name, _)| is_return_parameter(name));
            let returns = returns.filter_map(|(_, address)| site.start.join(&address).ok());
            let routes = returns.filter(|to| site.document(to).is_some() && OldAddress::of(to).is_some());
            self.return_addresses.extend(routes.map(|to| without_queries(from_path(to.as_str()))));
        }
    }
}

/// As OAuth, CAS and most home-made sign-ins name it.
fn is_return_parameter(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["redirect", "return", "callback"].iter().any(|word| name.contains(word)) || name == "service"
}
