//! Which of a site's audits is its baseline: the newest from before the move began.

use foldhash::{HashMap, HashSet};

use crate::address::{address_forms, document_of, from_path, has_route};
use crate::engine::reason::Reason;
use crate::site::SiteAudit;
use crate::site::saved::{Outcome, Step, Visit};

use super::place::plain_path;

/// Takes a site's audits one by one, the oldest first, so that only one is in memory at a time.
#[derive(Default)]
pub struct BaselineChoice {
    wants_session: bool,
    chosen: Option<BaselineState>,
}

impl BaselineChoice {
    /// A site is best compared with itself as the same visitor saw it: a guest, or the user.
    pub fn new(wants_session: bool) -> Self {
        Self { wants_session, chosen: None }
    }

    /// Whether this audit takes the place of those before it.
    pub fn offer(&mut self, audit: &SiteAudit) -> bool {
        let rank = |state: &BaselineState| (state.is_private == self.wants_session, state.is_whole);
        let later = Some(audit).filter(|audit| is_unmoved(audit)).map(BaselineState::of).filter(|later| {
            let gives_way =
                |earlier: &BaselineState| rank(later) >= rank(earlier) && !later.has_moved_since(earlier);
            self.chosen.as_ref().is_none_or(gives_way)
        });
        later.map(|later| self.chosen = Some(later)).is_some()
    }
}

/// Whether the audit shows, by itself, a site whose routes are still behind the `#`.
pub fn is_unmoved(audit: &SiteAudit) -> bool {
    let (mut stayed, mut left) = (0, 0);
    for (address, visit) in routes(audit).filter(|(_, visit)| visit.doubt != Some(Reason::SignIn)) {
        let page = document_of(address);
        let page = audit.records.visit(Step::Page, page).map_or(page, |served| &served.landed);
        let end = plain_path(&visit.landed);
        if end == plain_path(page) {
            stayed += usize::from(has_route(&visit.landed));
        } else if real_path(audit, address).is_some_and(|real| real == end) {
            return false;
        } else {
            left += 1;
        }
    }
    stayed > left && stayed >= app_paths(audit).len()
}

fn routes(audit: &SiteAudit) -> impl Iterator<Item = (&str, &Visit)> {
    screens(audit).filter(|(address, _)| has_route(address))
}

fn screens(audit: &SiteAudit) -> impl Iterator<Item = (&str, &Visit)> {
    audit.records.of(Step::Screen).filter_map(|(address, outcome)| Some((address, outcome.visit()?)))
}

fn real_path(audit: &SiteAudit, route: &str) -> Option<String> {
    let real = address_forms(&audit.site.absolute(route), audit.header.root.as_deref()).ok()?.real?;
    Some(plain_path(from_path(&real)))
}

/// The other paths that the server answers with the app's own empty page.
fn app_paths(audit: &SiteAudit) -> HashSet<String> {
    let start = audit.records.visit(Step::Page, audit.site.start_document()).filter(|start| start.is_shell);
    let pages = audit.records.of(Step::Page).filter_map(|(_, outcome)| outcome.visit());
    let is_the_app = |page: &&Visit| {
        start.is_some_and(|start| {
            page.is_shell
                && page.page.title == start.page.title
                && plain_path(&page.landed) != plain_path(&start.landed)
        })
    };
    pages.filter(is_the_app).map(|page| plain_path(&page.landed)).collect()
}

/// What the first steps of a move change, before any route has left its old address.
struct BaselineState {
    is_private: bool,
    /// It ran to its end, and saw a route in full.
    is_whole: bool,
    has_base: bool,
    real_paths: HashSet<String>,
    app_paths: HashSet<String>,
    /// Whether each address answers with a page.
    gives_page: HashMap<String, bool>,
    /// The digest of each route's screen.
    screens: HashMap<String, u32>,
}

impl BaselineState {
    fn of(audit: &SiteAudit) -> Self {
        let answers = [Step::Page, Step::Head].into_iter().flat_map(|step| audit.records.of(step));
        let gives_page = answers.filter_map(|(address, outcome)| match outcome {
            Outcome::Visit(_) => Some((address.into(), true)),
            Outcome::Broken(_) => Some((address.into(), false)),
            Outcome::Head(head) => {
                Some((address.into(), head.status < 300 && head.media_type == "text/html"))
            }
            _ => None,
        });
        let digests = routes(audit)
            .filter_map(|(address, visit)| Some((address.into(), visit.screen.as_ref()?.digest)));
        Self {
            is_private: audit.header.walked_as_user,
            is_whole: audit.header.is_finished && routes(audit).any(|(_, visit)| visit.doubt.is_none()),
            has_base: routes(audit)
                .any(|(_, visit)| visit.page.app.as_ref().is_some_and(|app| app.base.is_some())),
            real_paths: routes(audit).filter_map(|(address, _)| real_path(audit, address)).collect(),
            app_paths: app_paths(audit),
            gives_page: gives_page.collect(),
            screens: digests.collect(),
        }
    }

    fn has_moved_since(&self, earlier: &Self) -> bool {
        let has_fallback = self
            .gives_page
            .iter()
            .any(|(address, now)| *now && earlier.gives_page.get(address) == Some(&false));
        let links_to_paths =
            self.app_paths.difference(&earlier.app_paths).any(|path| earlier.real_paths.contains(path));
        let (then, now): (HashSet<&u32>, HashSet<&u32>) =
            self.screens.iter().filter_map(|(route, now)| Some((earlier.screens.get(route)?, now))).unzip();
        // A router of paths shows one screen, whatever follows the `#`.
        let ignores_routes = now.len() == 1 && then.len() > 1;
        has_fallback || self.has_base && !earlier.has_base || links_to_paths || ignores_routes
    }
}
