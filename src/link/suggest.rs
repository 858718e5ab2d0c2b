//! A link's kind and its real path.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use url::Url;

use super::classify::clean;
use super::holes::Masked;
use super::platforms::{self, Evidence, Reading};
use super::{Confidence, Kind, Resolver, Root, Route, escaped, is_internal, without_fragment};

/// What is known about the document that a link stands in.
pub struct Context<'a> {
    pub document: &'a Url,
    pub resolver: &'a Resolver,
    /// Set by the user, for every route.
    pub chosen_root: Option<&'a Root>,
    /// For fragment-only routes: the root that the other links name.
    pub shared_root: Option<Root>,
    evidence: &'a Evidence<'a>,
    platforms: u32,
}

impl<'a> Context<'a> {
    pub fn new(document: &'a Url, resolver: &'a Resolver, evidence: &'a Evidence<'a>) -> Self {
        Self {
            document,
            resolver,
            chosen_root: None,
            shared_root: None,
            evidence,
            platforms: evidence.platforms(),
        }
    }

    /// The root of this document's fragment-only routes.
    pub fn root(&self) -> Root {
        self.chosen_root
            .or(self.shared_root.as_ref())
            .cloned()
            .unwrap_or_else(|| Root::of(self.resolver.base()))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Suggestion {
    pub kind: Kind,
    /// The link resolved, fragment included.
    pub address: String,
    pub target: String,
    pub real: Option<(String, Confidence)>,
    pub reason: &'static str,
    /// The root that the link names by path, if it is a route.
    named_root: Option<Root>,
}

/// The root that most of a document's route links name by path, if the document lies under it.
/// Takes each distinct link's suggestion with the number of times it occurs.
pub fn shared_root<'a>(document: &Url, links: impl Iterator<Item = (&'a Suggestion, u32)>) -> Option<Root> {
    let (mut votes, mut routes) = (BTreeMap::<&Root, u32>::new(), 0);
    for (link, count) in links.filter(|(link, _)| matches!(link.kind, Kind::Route | Kind::Template)) {
        routes += count;
        if let Some(root) = &link.named_root {
            *votes.entry(root).or_default() += count;
        }
    }
    votes
        .into_iter()
        .find(|(root, votes)| votes * 2 > routes && root.contains(document))
        .map(|(root, _)| root.clone())
}

/// For an href, with character references decoded, of a class that needs attention.
pub fn suggest(href: &str, context: &Context<'_>) -> Option<Suggestion> {
    let href = href.trim_matches(|c| c <= ' ');
    let masked = Masked::new(href);
    let link = context.resolver.resolve(&masked.text)?;
    let is_fragment_only = clean(&masked.text).starts_with('#');
    let pretty = escaped::to_pretty(&link).map(|mut pretty| {
        // Where both forms are present, the fragment is the one that the app acts on.
        if link.fragment().is_some_and(|fragment| fragment.starts_with(['!', '/'])) {
            pretty.set_fragment(link.fragment());
        }
        pretty
    });
    let judge = Judge { link: pretty.as_ref().unwrap_or(&link), is_fragment_only, context };
    let Judgement { mut kind, mut real, mut reason } = judge.judge();

    let named_root = (kind == Kind::Route && !is_fragment_only).then(|| Root::of(&link));
    if masked.has_holes()
        && let Some((_, confidence)) = &mut real
    {
        kind = Kind::Template;
        (*confidence, reason) = match masked.hides_the_start() || *confidence == Confidence::Guess {
            true => (
                Confidence::Guess,
                "A template expression may change where this path starts. Check what it gives.",
            ),
            false => (
                Confidence::Likely,
                "This is a template: its expressions stay as they are, in the real path.",
            ),
        };
    }
    Some(Suggestion {
        kind,
        target: masked.restore(without_fragment(&link).into()),
        address: masked.restore(link.into()),
        real: real.map(|(url, confidence)| (masked.restore(url.into()), confidence)),
        reason,
        named_root,
    })
}

/// A folder and its index file are one page.
fn without_index(url: &Url) -> &str {
    let folder = url.path().rfind('/').map_or(0, |slash| slash + 1);
    if url.path()[folder..].starts_with("index.") { &url.path()[..folder] } else { url.path() }
}

struct Judgement {
    kind: Kind,
    real: Option<(Url, Confidence)>,
    reason: &'static str,
}

fn leads_to(kind: Kind, url: Url, confidence: Confidence, reason: &'static str) -> Judgement {
    Judgement { kind, real: Some((url, confidence)), reason }
}

fn no_path(kind: Kind, reason: &'static str) -> Judgement {
    Judgement { kind, real: None, reason }
}

struct Judge<'a> {
    link: &'a Url,
    is_fragment_only: bool,
    context: &'a Context<'a>,
}

impl Judge<'_> {
    fn judge(&self) -> Judgement {
        let Some(route) = Route::of(self.link) else {
            return match self.link.fragment() {
                None => leads_to(
                    Kind::Route,
                    self.link.clone(),
                    Confidence::Certain,
                    "The empty parameter stood for the page itself.",
                ),
                Some(_) => no_path(
                    Kind::State,
                    "The mark sits inside another fragment, where a widget keeps its state. It is not a page.",
                ),
            };
        };
        self.without_route(&route)
            .or_else(|| self.by_platform(&route))
            .or_else(|| self.as_query(&route))
            .or_else(|| self.as_panel(&route))
            .unwrap_or_else(|| self.as_route(&route))
    }

    fn is_on_this_page(&self) -> bool {
        let (link, page) = (self.link, self.context.document);
        let is_same = || {
            is_internal(page, link)
                && without_index(link) == without_index(page)
                && link.query() == page.query()
        };
        self.is_fragment_only || is_same()
    }

    /// `#!`, `#!!`, `#!#intro`.
    fn without_route(&self, route: &Route) -> Option<Judgement> {
        let is_filler =
            route.path.bytes().all(|b| b"!;-_*".contains(&b)) || route.path.starts_with("javascript:void");
        if !is_filler || route.query.is_some() {
            return None;
        }
        let document = route.on_document(self.link);
        Some(if document.fragment().is_some() {
            leads_to(
                Kind::Section,
                document,
                Confidence::Likely,
                "This points at a section of the page, and needs no mark before it.",
            )
        } else if self.is_on_this_page() {
            no_path(
                Kind::Placeholder,
                "This leads nowhere and stands in for a button. Use a <button>, or give it a real address.",
            )
        } else {
            leads_to(
                Kind::Route,
                document,
                Confidence::Certain,
                "Nothing follows the mark, so the address works without it.",
            )
        })
    }

    fn by_platform(&self, route: &Route) -> Option<Judgement> {
        let (reading, reason) = platforms::read(&route.path, self.link, self.context.platforms)?;
        Some(match reading {
            Reading::State => no_path(Kind::State, reason),
            Reading::Permalink => {
                let top = Root::of(&self.link.join("/").ok()?);
                leads_to(Kind::Route, route.under(&top, self.link), Confidence::Likely, reason)
            }
            Reading::Route(path, confidence) => leads_to(
                Kind::Route,
                Route { path, ..route.clone() }.under(&self.root().0, self.link),
                confidence,
                reason,
            ),
        })
    }

    /// `#!sym=G`, `#!?sym=G`.
    fn as_query(&self, route: &Route) -> Option<Judgement> {
        let has_key =
            route.path.split_once('=').is_some_and(|(key, _)| !key.is_empty() && !key.contains('/'));
        if !has_key && !route.path.is_empty() {
            return None;
        }
        let parts: Vec<_> = [Some(&*route.path), route.query.as_deref()]
            .into_iter()
            .flatten()
            .filter(|p| !p.is_empty())
            .collect();
        let url = Route { query: Some(parts.join("&")), ..route.clone() }.on_document(self.link);
        Some(leads_to(
            Kind::Query,
            url,
            Confidence::Likely,
            "These are keys and values, which belong in the query of the same page.",
        ))
    }

    /// `#!/pageAbout`, where the page has an element with that id.
    fn as_panel(&self, route: &Route) -> Option<Judgement> {
        let id = route.path.strip_prefix('/').unwrap_or(&route.path);
        let is_plain = !id.is_empty() && route.query.is_none() && route.section.is_none();
        if !(is_plain
            && self.is_on_this_page()
            && self.context.evidence.has_id(&percent_decode_str(id).decode_utf8_lossy()))
        {
            return None;
        }
        let url = Route { section: Some(id.into()), ..route.clone() }.on_document(self.link);
        Some(leads_to(
            Kind::Section,
            url,
            Confidence::Likely,
            "The page has an element with this id, so a plain section link reaches it.",
        ))
    }

    fn as_route(&self, route: &Route) -> Judgement {
        let (root, confidence, reason) = self.root();
        let (confidence, reason) = if route.safe_path() != route.path.strip_prefix('/').unwrap_or(&route.path)
        {
            (
                Confidence::Guess,
                "The route holds “..”, a backslash or a doubled slash, which were dropped to keep it under the app’s root.",
            )
        } else if self.link.fragment().is_some_and(|fragment| fragment.to_ascii_uppercase().contains("#%2F"))
        {
            (
                Confidence::Likely,
                "AngularJS 1.6 escaped an older “#/” link and put it after the current route.",
            )
        } else if !route.path.starts_with('/') {
            (Confidence::Likely, "This reads as a route, though it has no leading slash.")
        } else {
            (confidence, reason)
        };
        leads_to(Kind::Route, route.under(&root, self.link), confidence, reason)
    }

    fn root(&self) -> (Root, Confidence, &'static str) {
        let own = Root::of(self.link);
        let is_folder = own.as_str() == without_index(self.link);
        match (self.context.chosen_root, &self.context.shared_root) {
            (Some(root), _) => (root.clone(), Confidence::Certain, "The route, under the root that you set."),
            (_, Some(root)) if self.is_fragment_only && *root != own => {
                (root.clone(), Confidence::Likely, "The route, under the root that the rest of the app uses.")
            }
            _ if is_folder => (own, Confidence::Certain, "The route, under the app’s root."),
            _ => (
                own,
                Confidence::Likely,
                "The route, under the folder of the address before “#”. Set the root if the app lives elsewhere.",
            ),
        }
    }
}
