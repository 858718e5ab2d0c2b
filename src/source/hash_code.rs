//! Code that counts on the route being in the fragment, or on the page's path never changing.

use std::cell::LazyCell;
use std::sync::LazyLock;

use foldhash::HashSet;
use memchr::memmem::Finder;

use super::Cause;
use super::addresses::Usage;
use super::extract::Extract;
use super::spot::Spot;
use crate::address::after_mark;
use crate::routers::syntax::{Node, Syntax};

/// Only a file with one of these can have what [`for_a_move`] finds.
pub const MOVE_TRIGGERS: [&str; 7] = [
    "erviceWorker",
    "VitePWA",
    "navigateFallback",
    "redirect_uri",
    "edirectUri",
    "edirectURI",
    "callbackURL",
];

/// Whether a quick look finds anything that [`in_any_project`] might.
pub fn may_be_in(text: &str) -> bool {
    let names_the_location = LazyCell::new(|| text.contains("ocation") || text.contains("document.URL"));
    let cuts_at_mark = |at: usize| {
        text[..at].trim_end_matches(['"', '\'', '`']).ends_with('(')
            && text[at + 1..].starts_with(['"', '\'', '`'])
    };
    static HASH: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("hash"));
    memchr::memchr_iter(b'#', text.as_bytes()).any(|at| cuts_at_mark(at) && *names_the_location)
        || HASH.find_iter(text.as_bytes()).any(|at| {
            let (lead, rest) = (&text[..at], &text[at + "hash".len()..]);
            let is_property = lead.ends_with(['.', '"', '\''])
                || lead.trim_end_matches([' ', '\t', '\r', '\n']).ends_with(['{', ',']);
            let is_set = || rest.trim_start_matches([' ', '=']).starts_with(['"', '\'', '`']);
            rest.starts_with("change")
                || is_property
                    && !rest.starts_with(char::is_alphanumeric)
                    && (lead.ends_with("cy.") || is_set() || *names_the_location)
        })
}

pub fn is_location_hash(node: Node<'_>) -> bool {
    node.is(Syntax::Member) && node.name() == "hash" && node.owner() == "location"
}

/// Whether the page is sent to `address`.
pub fn is_new_location(address: Node<'_>) -> bool {
    address.parent().is_some_and(|taker| match (taker.syntax(), taker.owner(), taker.name()) {
        (Syntax::Assignment, _, "location") | (Syntax::Assignment, "location", "href") => true,
        (Syntax::Call, "location", "assign" | "replace") => true,
        (Syntax::Call, _, "pushState" | "replaceState") => taker.argument(2) == Some(address),
        _ => false,
    })
}

/// Whether it gives the page's address, as `location`, `document.URL` and `new URL(location.href)` do.
fn is_pages_address(node: Node<'_>) -> bool {
    match (node.syntax(), node.owner(), node.name()) {
        (Syntax::Call, _, "URL" | "String" | "$" | "jQuery") => {
            node.argument(0).is_some_and(|it| !it.is(Syntax::Call) && is_pages_address(it))
        }
        (Syntax::Call, "location", "toString") => true,
        (Syntax::Name | Syntax::Member, _, "location")
        | (Syntax::Member, "location", "href")
        | (Syntax::Member, "document", "URL") => true,
        _ => false,
    }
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

/// `is_pages` tells the page's address, under any name.
fn cause_at(node: Node<'_>, is_pages: &dyn Fn(Node<'_>) -> bool) -> Option<Cause> {
    let first_argument = || node.argument(0).and_then(Node::string);
    let is_called_on_pages = || node.child(0).and_then(|method| method.child(0)).is_some_and(is_pages);
    let reads = match (node.syntax(), node.name()) {
        (Syntax::Member, "hash") => {
            match node.inside(Syntax::Assignment).filter(|it| it.child(0) == Some(node)) {
                // The search for addresses has these.
                Some(_) if is_location_hash(node) => false,
                Some(setting) => {
                    let value = setting.value()?;
                    let fragment = value.text().trim_start_matches(['"', '\'', '`']);
                    let is_route = after_mark(fragment) != fragment;
                    let is_moved = is_pages(node.child(0)?) && value.string() != Some("");
                    return (is_route || is_moved).then_some(Cause::WritesHash);
                }
                None => is_pages(node.child(0)?),
            }
        }
        (Syntax::Property, "hash") => {
            is_pages(node.inside(Syntax::Pattern)?.inside(Syntax::Declarator)?.value()?)
        }
        (Syntax::Call, name @ ("hash" | "location")) if node.owner() == "cy" => {
            name == "hash" || first_argument() == Some("hash")
        }
        (Syntax::Call, "attr" | "prop") => first_argument() == Some("hash") && is_called_on_pages(),
        (Syntax::Call, "split" | "indexOf" | "lastIndexOf") => {
            let drops_hash = node.inside(Syntax::Member).is_some_and(|part| part.text().ends_with("[0]"));
            first_argument() == Some("#") && !drops_hash && is_called_on_pages()
        }
        (Syntax::Quoted, name) => {
            return name
                .split([' ', '.', ':'])
                .any(|event| event == "hashchange")
                .then_some(Cause::ListensForHash);
        }
        (Syntax::Name, "onhashchange" | "hashchange") => return Some(Cause::ListensForHash),
        _ => false,
    };
    reads.then_some(Cause::ReadsHash)
}

pub fn in_any_project<'s>(extract: &'s Extract<'s>) -> impl Iterator<Item = Spot> {
    let settings = extract.nodes().filter(|node| node.is(Syntax::Declarator) || node.is(Syntax::Assignment));
    let aliases: HashSet<_> =
        settings.filter(|it| it.value().is_some_and(is_pages_address)).map(Node::name).collect();
    let is_pages = move |node: Node<'_>| {
        is_pages_address(node) || !node.name().is_empty() && aliases.contains(node.name())
    };
    let parsed =
        extract.nodes().filter_map(move |node| Some(Spot::by_hand(node.range(), cause_at(node, &is_pages)?)));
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
    extract.nodes().filter_map(|node| {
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
