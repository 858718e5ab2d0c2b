//! From an href and its page to a suggestion.

use std::collections::BTreeMap;

use url::Url;

use super::classify::clean;
use super::holes::Masked;
use super::judge::Judge;
use super::judgement::{FILLERS, Judgement, no_path};
use super::old::with_mark;
use super::platforms::PageClues;
use super::{Confidence, Kind, Resolver, Root, without_fragment};
use crate::html::OnClick;

/// What is known about the document that a link stands in.
pub struct Context<'a> {
    pub document: &'a Url,
    pub resolver: &'a Resolver,
    /// Set by the user, for the routes of this document's app.
    pub chosen_root: Option<&'a Root>,
    /// For fragment-only routes: the root that the other links name.
    pub shared_root: Option<Root>,
    /// Whether the document is a developer's file, whose hrefs may hold a server's code.
    pub is_source: bool,
    /// The folder that fragment-only links resolve to.
    pub(super) base_root: Root,
    pub(super) clues: &'a PageClues<'a>,
    pub(super) platforms: u32,
}

impl<'a> Context<'a> {
    pub fn new(document: &'a Url, resolver: &'a Resolver, clues: &'a PageClues<'a>) -> Self {
        Self {
            document,
            resolver,
            chosen_root: None,
            shared_root: None,
            is_source: false,
            base_root: Root::of(resolver.base()),
            clues,
            platforms: clues.platforms(),
        }
    }

    /// The root of this document's fragment-only routes.
    pub fn root(&self) -> Root {
        self.chosen_root.or(self.shared_root.as_ref()).unwrap_or(&self.base_root).clone()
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
    /// The id of this page's element that the route names.
    element: Option<String>,
}

impl Suggestion {
    /// For what only the rest of the page shows: keeps the real path, but as a guess.
    fn doubt(&mut self, reason: &'static str) {
        if let Some((_, confidence)) = &mut self.real {
            (*confidence, self.reason) = (Confidence::Guess, reason);
        }
    }

    pub fn names_an_element(&self) -> bool {
        self.element.is_some()
    }

    /// Whether its `href` shows that the page has routes, and could not be there only to make an element clickable.
    pub fn is_surely_a_route(&self, href: &str) -> bool {
        self.real.is_some() && !FILLERS.contains(&href) && !is_empty_route(href)
    }

    fn withdraw(&mut self, kind: Kind, reason: &'static str) {
        (self.kind, self.real, self.reason) = (kind, None, reason);
    }

    /// The suggestion for one of the elements that have `href`. `has_routes` is for the page's other links.
    pub fn for_element(mut self, href: &str, on_click: OnClick, has_routes: bool) -> Self {
        match on_click {
            _ if matches!(self.kind, Kind::Placeholder | Kind::State) => {}
            OnClick::Taken => self.withdraw(
                Kind::Button,
                "This opens a dialog, a menu or a tab, and is not a page. Use a <button>.",
            ),
            _ if !has_routes
                && (FILLERS.contains(&href) || on_click == OnClick::Heard && is_empty_route(href)) =>
            {
                self.withdraw(
                    Kind::Button,
                    "This stands in for a button, on a page with no routes. Use a <button>.",
                )
            }
            OnClick::Heard if is_empty_route(href) => self.doubt(
                "A script acts on a click here, so this may be a button and not a link to the app’s root.",
            ),
            _ => {}
        }
        self
    }
}

fn is_empty_route(href: &str) -> bool {
    matches!(href, "#/" | "#!/")
}

/// Decides what the links are that name an element of their page, which takes all of its links.
/// `may_be_part_of_an_app` is asked only where there is such a link.
pub fn settle_elements(
    links: &mut [&mut Suggestion],
    clues: &PageClues<'_>,
    may_be_part_of_an_app: impl FnOnce() -> bool,
) {
    let routes = links.iter().filter(|link| link.kind == Kind::Route).count();
    let elements = links.iter().filter(|link| link.element.is_some()).count();
    let (are_outnumbered, may_be_routes) = (routes >= elements, elements > 0 && may_be_part_of_an_app());
    for link in links {
        match &link.element {
            // In an app, `#!/contact` is a route even if the footer happens to have that id.
            Some(_) if are_outnumbered => link.doubt(
                "The page has an element with this id, but the links beside it are routes. Check which this is.",
            ),
            Some(id) if clues.may_hide(id) => link.withdraw(
                Kind::Panel,
                "This names a panel of this page, which its script shows. Another href would not open it: \
                 to be a page, the panel needs a file of its own.",
            ),
            Some(_) if may_be_routes => link.doubt(
                "The file has an element with this id, but may be part of an app that has this route. Check which this is.",
            ),
            _ => {}
        }
    }
}

/// The root that most of a document's route links name by path, if the document lies under it.
/// Takes each distinct link's suggestion with the number of times it occurs, and how many more links may be routes.
pub fn shared_root<'a>(
    document: &Url,
    links: impl Iterator<Item = (&'a Suggestion, u32)>,
    unjudged: u32,
) -> Option<Root> {
    let (mut votes, mut routes) = (BTreeMap::<&Root, u32>::new(), unjudged);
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
    let around_holes = context.resolver.resolve(&masked.text);
    let shows_mark = around_holes
        .as_ref()
        .is_some_and(|link| context.resolver.internal_class(link.as_str()).needs_attention());
    // With its mark masked, the rest may be no address at all.
    let link = around_holes.or_else(|| context.resolver.resolve(href))?;
    let is_fragment_only = clean(&masked.text).starts_with('#');
    let judge = Judge { link: &with_mark(&link), is_fragment_only, context };
    let mut judgement = match shows_mark {
        true => judge.judge(),
        false => no_path(
            Kind::Template,
            "The mark is inside a template expression, so it has to be changed by hand.",
        ),
    };
    let named_root = (judgement.kind == Kind::Route && !is_fragment_only).then(|| Root::of(&link));
    judgement.lower_confidence(href, &masked, &judge);
    let Judgement { kind, real, reason, element, .. } = judgement;
    Some(Suggestion {
        kind,
        target: masked.restore(without_fragment(&link).into()),
        address: masked.restore(link.into()),
        real: real.map(|(url, confidence)| (masked.restore(url.into()), confidence)),
        reason,
        named_root,
        element,
    })
}

/// For an href like `#list`, under a router that reads it as `#/list`.
pub fn suggest_bare(href: &str, context: &Context<'_>) -> Option<Suggestion> {
    let mut suggestion = suggest(&href.replacen('#', "#/", 1), context)?;
    suggestion.address = suggestion.address.replacen("#/", "#", 1);
    if let Some((_, confidence @ Confidence::Certain)) = &mut suggestion.real {
        *confidence = Confidence::Likely;
        suggestion.reason =
            "No element has this id, and the page’s router takes such a fragment for a route.";
    }
    Some(suggestion)
}
