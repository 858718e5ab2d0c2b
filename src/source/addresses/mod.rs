//! Finds this site's hash addresses in a file, and gives each its real path or the reason to leave it.

mod app;
mod escaped;
mod lookalikes;
mod signs;
mod strings;
mod usage;
mod written;

use std::ops::Range;

use foldhash::HashSet;

pub use app::AppAddress;
pub use signs::{may_be_in, may_have_bare_route};
pub use usage::Usage;

use super::extract::Extract;
use super::extract::mask::{self, HOLE, JOINT};
use super::language::is_test;
use super::spot::{Action, Spot};
use super::text::{before, words};
use super::{Cause, Language, Topic};
use crate::address::{OldAddress, looks_old};
use crate::wording::is_among;
use app::Target;
use written::{Written, with_numbered_holes};

const ROUTE_WORDS: &str = "path route url to";

fn is_mark(text: &str, at: usize) -> bool {
    text.get(at..at + 2).is_some_and(looks_old)
}

/// Whose routes the fragment-only links of a file are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    App,
    /// A whole page that is not the app's.
    OwnPage {
        /// Whether it lies in the folder of the app's page, so that `index.html` is the app.
        is_beside_app: bool,
    },
    OtherApp,
}

/// The first segment of each route that the source declares, as a router in hash mode takes `#list` for one.
#[derive(Default)]
pub struct BareRoutes {
    pub starts: HashSet<String>,
    /// Whether the router writes its own routes so. For others, such a link is more often to a section.
    pub are_usual: bool,
}

pub struct AddressSearch<'a> {
    app: &'a AppAddress<'a>,
    extract: &'a Extract<'a>,
    pub owner: Owner,
    is_test: bool,
    is_config: bool,
    bare_routes: &'a BareRoutes,
    /// Ids that a link in this file may be meant for.
    pub ids: HashSet<&'a str>,
    /// Whether `#!/panel` may be, as well as `#panel`.
    pub marks_may_mean_ids: bool,
    has_schema: bool,
    pub spots: Vec<Spot>,
    /// Those of the changed addresses, like `/phones/:id1`.
    pub routes: Vec<String>,
    /// Each address that was judged, and each full one of another site, as an href.
    pub hrefs: Vec<(Range<usize>, String)>,
}

impl<'a> AddressSearch<'a> {
    pub fn new(
        app: &'a AppAddress<'a>,
        extract: &'a Extract<'a>,
        file: &str,
        bare_routes: &'a BareRoutes,
    ) -> Self {
        const SCHEMA_SIGNS: [&str; 5] = ["$ref\"", "$ref'", "$ref:", "$schema", "schemaPath"];
        let (ids, spots, routes, hrefs) = Default::default();
        Self {
            app,
            extract,
            owner: Owner::App,
            is_test: is_test(file),
            is_config: Language::of(file) == Ok(Language::Config),
            bare_routes,
            ids,
            marks_may_mean_ids: false,
            has_schema: SCHEMA_SIGNS.iter().any(|sign| extract.text.contains(sign)),
            spots,
            routes,
            hrefs,
        }
    }

    pub fn run(&mut self) {
        for passage in &self.extract.passages {
            self.search(&passage.text, passage.start, passage.usage);
        }
        for (script, usage) in &self.extract.scripts {
            self.search_script(script, *usage);
        }
        self.spots.extend(escaped::addresses(self.extract, self.app.host()));
    }

    /// `masked` stands for the file's text from `start` on.
    fn search(&mut self, masked: &str, start: usize, usage: Usage) {
        let masked = &mask::with_holes(masked);
        let first = masked.len() - masked.trim_start_matches([JOINT, ' ', '\t', '\r', '\n']).len();
        let mut from = 0;
        for mark in memchr::memchr_iter(b'#', masked.as_bytes()) {
            let is_joined = (masked[..mark].ends_with('/') || usage == Usage::Link)
                && masked[mark + 1..].starts_with([JOINT, HOLE, '$']);
            if mark < from || !(is_mark(masked, mark) || is_joined || self.bare_routes.is_at(masked, mark)) {
                continue;
            }
            let address = Written::around(masked, from, mark, usage == Usage::Prose);
            from = address.range.end;
            let lead = &masked[..address.range.start];
            let usage = match (usage, Usage::of_lead(lead)) {
                (Usage::NoAddress | Usage::SignIn, _) => usage,
                _ if lookalikes::is_in_sample(lead) => Usage::NoAddress,
                _ if address.range.start <= first => usage,
                (Usage::Inspected, Some(Usage::Link)) => Usage::Link,
                (Usage::Inspected, _) => usage,
                (_, Some(usage)) => usage,
                _ if self.is_config => Usage::Unknown,
                _ => Usage::Prose,
            };
            let range = start + address.range.start..start + address.range.end;
            let action = self.judge(&address, lead, start, usage);
            if action.is_some() || address.text.starts_with("http") && usage != Usage::NoAddress {
                let is_joined = address.text.contains(JOINT);
                let href = if is_joined {
                    with_numbered_holes(address.text)
                } else {
                    self.extract.text[range.clone()].into()
                };
                self.hrefs.push((range.clone(), href));
            }
            if let Some(mut action) = action {
                if let Action::Change(_, patches) = &mut action {
                    patches
                        .iter_mut()
                        .for_each(|patch| patch.range = start + patch.range.start..start + patch.range.end);
                }
                self.spots.push(Spot { range, action });
            }
        }
    }

    fn judge(&mut self, address: &Written<'_>, lead: &str, start: usize, usage: Usage) -> Option<Action> {
        let (text, at) = (self.extract.text, start + address.range.start);
        let (page, route) = (address.page(), address.route());
        let target = match self.app.target(page, &text[at..at + page.len()], joined_to(lead), self.is_test) {
            // A router, or Cypress, starts from the app's root.
            Target::Unnamed if usage == Usage::Route => {
                Target::App { kept: 0, head: "/".into(), names_site: false }
            }
            Target::Unnamed if usage == Usage::FromBase && self.app.root.as_str() != "/" => {
                Target::App { kept: 0, head: "./".into(), names_site: false }
            }
            Target::Unclear(Cause::OtherPage) if usage == Usage::Route && page == "/" => {
                Target::App { kept: 1, head: String::new(), names_site: false }
            }
            target => target,
        };
        let names_site = matches!(target, Target::App { names_site: true, .. });
        let usage = match usage {
            Usage::Callback if names_site => Usage::SignIn,
            Usage::Callback => Usage::PathLike,
            Usage::PathLike | Usage::Unknown
                if names_site && !self.is_test && lookalikes::is_callback(route) =>
            {
                Usage::SignIn
            }
            usage => usage,
        };
        let is_link = matches!(usage, Usage::Link | Usage::Route | Usage::FromBase);
        let is_ours = match target {
            _ if usage == Usage::NoAddress => false,
            Target::Elsewhere => false,
            _ if names_site => true,
            _ if self.owner == Owner::OtherApp => false,
            _ if lookalikes::is_file(route, &text[at + address.text.len()..]) => false,
            _ if is_link => true,
            Target::Unnamed if usage == Usage::Prose || self.has_schema => false,
            _ => !lookalikes::is_pointer(route, usage == Usage::PathLike) || page.ends_with('/'),
        };
        let by_hand = |cause| Some(Action::ByHand(cause));
        let is_bare = !is_mark(address.text, address.mark);
        let names_an_id = self.ids.contains(route) && page.is_empty();
        if !is_ours || names_an_id && is_bare {
            return None;
        } else if (!is_bare || address.is_computed() && !page.is_empty())
            && lookalikes::redirects_back(text, at, address, self.is_config)
        {
            return by_hand(Cause::BackToHash);
        } else if is_bare && address.is_computed() {
            // Any other name is more likely that of a section.
            let name = words(&text[at + address.mark..at + address.text.len()]).pop()?;
            return by_hand(Cause::Inspected).filter(|_| is_among(ROUTE_WORDS, &name));
        } else if is_bare {
            let is_link = usage == Usage::Link || !page.is_empty() && matches!(target, Target::App { .. });
            (is_link && self.bare_routes.is_at(address.text, address.mark)).then_some(())?;
            if !self.bare_routes.are_usual {
                return by_hand(Cause::BareRoute);
            }
        }

        let is_home = route.is_empty() && !page.is_empty();
        let (query, fragment) = address.text[page.len()..].split_at(address.mark - page.len());
        let fragment = if is_bare || is_home { &(OldAddress::href_for("/") + route) } else { fragment };
        let real = self.app.real(&with_numbered_holes(&format!("{query}{fragment}")))?;
        let (kept, head) = match (target, usage) {
            (_, Usage::SignIn) => return by_hand(Cause::SignInAddress),
            (_, Usage::Inspected) => return by_hand(Cause::Inspected),
            (Target::Unclear(cause), _) => return by_hand(cause),
            _ if names_an_id && self.marks_may_mean_ids => return by_hand(Cause::MayNameAnId),
            (_, Usage::Link) if lookalikes::is_a_button(text, at) => return by_hand(Cause::Button),
            _ if address.has_no_clear_end() => return by_hand(Cause::NoClearEnd),
            _ if !names_site && lookalikes::is_doubtful(route) => return by_hand(Cause::UnknownUse),
            (_, Usage::Prose) if !names_site => return by_hand(Cause::UnknownUse),
            (_, Usage::Unknown)
                if !names_site && (page.is_empty() || route.is_empty() && !self.is_config) =>
            {
                return by_hand(Cause::UnknownUse);
            }
            _ if self.owner == (Owner::OwnPage { is_beside_app: false })
                && !names_site
                && !page.starts_with('/') =>
            {
                return by_hand(Cause::OtherPage);
            }
            (Target::App { kept, head, .. }, _) => (kept, head),
            _ if self.owner != Owner::App => return by_hand(Cause::OtherPage),
            _ => (0, self.app.root.as_str().into()),
        };
        match real.map(|real| address.patches(kept, &head, &real)) {
            Ok(Some(patches)) => {
                self.routes.extend(as_pattern(route));
                Some(Action::Change(Topic::Address, patches))
            }
            Ok(None) => by_hand(Cause::Inspected),
            Err(cause) => by_hand(cause),
        }
    }
}

/// In code that is not parsed, the `base` of `base + "/#/a"` or `$base . '/#/a'`.
fn joined_to(lead: &str) -> Option<&str> {
    let lead = before(lead, lead.len(), 200).strip_suffix(['"', '\'', '`'])?.trim_end();
    let expression = lead.strip_suffix(['+', '.', '~'])?.trim_end();
    let start = expression.rfind(|c: char| c.is_whitespace() || ",=".contains(c));
    let last = start.map_or(expression, |start| expression[start..].trim_start_matches([',', '=']));
    let last =
        last.rsplit_once('(').filter(|(_, inside)| !inside.contains(')')).map_or(last, |(_, inside)| inside);
    // Nothing is known of an expression with no name in it.
    Some(if last.contains(char::is_alphabetic) { last } else { "unknown" })
}

/// `None` if an expression is only part of a segment.
fn as_pattern(route: &str) -> Option<String> {
    let path = route.split(['?', '#']).next()?.replace(JOINT, "");
    let segments = path.split('/').zip(1..).map(|(segment, number)| match segment.contains(HOLE) {
        true => segment.trim_matches(HOLE).is_empty().then(|| format!("/:id{number}")),
        false => Some(format!("/{segment}")),
    });
    segments.collect()
}
