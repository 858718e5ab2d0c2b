//! Code that counts on the route being in the fragment, or on the page's path never changing.

use super::Cause;
use super::addresses::Usage;
use super::extract::Extract;
use super::spot::Spot;
use crate::routers::syntax::{Node, Syntax};

/// Only a file with one of these can have what [`in_any_project`] finds.
pub const TRIGGERS: [&str; 6] =
    ["ocation.hash", "ocation?.hash", "hashchange", "cy.hash", "cy.location(", "{ hash"];
/// The same for [`for_a_move`].
pub const MOVE_TRIGGERS: [&str; 7] = [
    "erviceWorker",
    "VitePWA",
    "navigateFallback",
    "redirect_uri",
    "edirectUri",
    "edirectURI",
    "callbackURL",
];

pub fn is_location_hash(node: Node<'_>) -> bool {
    node.is(Syntax::Member) && node.name() == "hash" && node.owner() == "location"
}

fn nodes<'s>(extract: &'s Extract<'s>) -> impl Iterator<Item = Node<'s>> {
    extract.scripts.iter().flat_map(|(script, _)| script.top().descendants())
}

pub fn in_any_project<'s>(extract: &'s Extract<'s>) -> impl Iterator<Item = Spot> {
    let parsed = nodes(extract).filter_map(|node| {
        let cause = match (node.syntax(), node.name()) {
            (Syntax::Member, "hash") if is_location_hash(node) => {
                let is_set = node.inside(Syntax::Assignment).is_some_and(|it| it.child(0) == Some(node));
                (!is_set).then_some(Cause::ReadsHash)?
            }
            (Syntax::Property, "hash") => {
                let taken_from = node.inside(Syntax::Pattern)?.inside(Syntax::Declarator)?.value()?;
                (taken_from.name() == "location").then_some(Cause::ReadsHash)?
            }
            (Syntax::Call, name @ ("hash" | "location")) if node.owner() == "cy" => {
                (name == "hash" || node.argument(0)?.string() == Some("hash")).then_some(Cause::ReadsHash)?
            }
            (Syntax::Quoted, name) if name.split([' ', '.', ':']).any(|event| event == "hashchange") => {
                Cause::ListensForHash
            }
            (Syntax::Name, "onhashchange" | "hashchange") => Cause::ListensForHash,
            _ => return None,
        };
        Some(Spot::by_hand(node.range(), cause))
    });
    let attributes = extract.tags.iter().flat_map(|tag| &tag.attributes);
    let handlers = attributes.filter(|(name, _)| name.ends_with("hashchange"));
    let unparsed = extract.other_code.iter().flat_map(|(start, code)| {
        [("location.hash", Cause::ReadsHash), ("hashchange", Cause::ListensForHash)].into_iter().flat_map(
            move |(word, cause)| {
                code.match_indices(word)
                    .map(move |(at, _)| Spot::by_hand(start + at..start + at + word.len(), cause.clone()))
            },
        )
    });
    parsed
        .chain(handlers.map(|(_, value)| Spot::by_hand(value.clone(), Cause::ListensForHash)))
        .chain(unparsed)
}

/// What is in order before and after a move, but needs a look during one.
pub fn for_a_move<'s>(extract: &'s Extract<'s>) -> impl Iterator<Item = Spot> {
    nodes(extract).filter_map(|node| {
        let is_worker = match (node.syntax(), node.name()) {
            (Syntax::Call, "register") => ["serviceWorker", "ServiceWorkerModule"].contains(&node.owner()),
            (Syntax::Call, "VitePWA" | "provideServiceWorker") => true,
            (Syntax::Property | Syntax::Declarator | Syntax::Attribute, name) => {
                let value = node.value().filter(|value| value.range().len() < 500)?.text();
                let is_from_page = value.contains("location.href") || value.contains("location.pathname");
                let is_sign_in = is_from_page && Usage::of_name(name) == Usage::SignIn;
                return is_sign_in.then(|| Spot::by_hand(node.range(), Cause::SignInFromPage));
            }
            _ => false,
        };
        is_worker.then(|| Spot::by_hand(node.range(), Cause::ServiceWorker))
    })
}
