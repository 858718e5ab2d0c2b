//! From an href and its page to a suggestion.

use std::collections::BTreeMap;

use url::Url;

use super::classify::clean;
use super::holes::Masked;
use super::judge::{Judge, Judgement, no_path};
use super::platforms::PageClues;
use super::{Confidence, Kind, Resolver, Root, escaped, without_fragment};

/// What is known about the document that a link stands in.
pub struct Context<'a> {
    pub document: &'a Url,
    pub resolver: &'a Resolver,
    /// Set by the user, for every route.
    pub chosen_root: Option<&'a Root>,
    /// For fragment-only routes: the root that the other links name.
    pub shared_root: Option<Root>,
    /// Whether the document is a developer's file, whose hrefs may hold a server's code.
    pub is_source: bool,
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
            clues,
            platforms: clues.platforms(),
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

impl Suggestion {
    /// For what only the rest of the page shows: keeps the real path, but as a guess.
    pub fn doubt(&mut self, reason: &'static str) {
        if let Some((_, confidence)) = &mut self.real {
            (*confidence, self.reason) = (Confidence::Guess, reason);
        }
    }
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
    let mut judgement = match context.resolver.internal_class(link.as_str()).needs_attention() {
        true => judge.judge(),
        false => no_path(
            Kind::Template,
            "The mark is inside a template expression, so it has to be changed by hand.",
        ),
    };
    let named_root = (judgement.kind == Kind::Route && !is_fragment_only).then(|| Root::of(&link));
    judgement.lower_confidence(href, &masked, context);
    let Judgement { kind, real, reason } = judgement;
    Some(Suggestion {
        kind,
        target: masked.restore(without_fragment(&link).into()),
        address: masked.restore(link.into()),
        real: real.map(|(url, confidence)| (masked.restore(url.into()), confidence)),
        reason,
        named_root,
    })
}
