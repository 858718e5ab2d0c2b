//! Code that counts on the route being in the fragment, or on the page's path never changing.

use super::Cause;
use super::addresses::Usage;
use super::extract::Extract;
use super::spot::Spot;
use crate::routers::syntax::{Node, Syntax};

/// Only a file with one of these can have what [`in_any_project`] finds.
pub const TRIGGERS: [&str; 7] =
    ["ocation.hash", "ocation.href.", "ocation?.hash", "hashchange", "cy.hash", "cy.location(", "{ hash"];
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

/// Whether `target`, like `popup.location.href`, goes through the location of a frame or another window.
pub fn is_in_another_window(target: Node<'_>) -> bool {
    const OWN: [&str; 6] = ["window", "win", "document", "self", "global", "globalThis"];
    let mut members = std::iter::successors(Some(target), |member| member.child(0)).take(2);
    let location = members.find(|member| member.is(Syntax::Member) && member.name() == "location");
    location.and_then(|location| location.child(0)).is_some_and(|window| {
        window.text() != "this" && !OWN.contains(&window.name().trim_start_matches(['$', '_']))
    })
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
            (Syntax::Call, "split" | "indexOf" | "lastIndexOf") if node.owner() == "href" => {
                let is_the_pages = node.child(0)?.child(0)?.owner() == "location";
                let drops_hash = node.inside(Syntax::Member).is_some_and(|part| part.text().ends_with("[0]"));
                (is_the_pages && !drops_hash && node.argument(0)?.string() == Some("#"))
                    .then_some(Cause::ReadsHash)?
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
