//! The addresses in a script's strings, template literals and concatenations.

use std::cell::LazyCell;

use foldhash::HashSet;

use super::{AddressSearch, AppAddress, Usage};
use crate::address::looks_old;
use crate::routers::Patch;
use crate::routers::syntax::{Node, Script, Syntax};
use crate::source::Cause;
use crate::source::extract::mask::{HOLE, JOINT, cover};
use crate::source::hash_code::{is_in_another_window, is_location_hash, is_new_location};
use crate::source::spot::{Action, Spot};
use crate::source::text::before;

/// A string, a template or a whole concatenation, with all but its literal text covered.
fn masked(string: Node<'_>) -> String {
    let start = string.range().start;
    let mut masked = JOINT.to_string().repeat(string.range().len());
    let mut parts = vec![string];
    while let Some(part) = parts.pop() {
        let range = part.range().start - start..part.range().end - start;
        match part.syntax() {
            Syntax::Sum => parts.extend(part.children()),
            Syntax::Quoted => {
                masked.replace_range(range.start + 1..range.end - 1, part.string().unwrap_or_default())
            }
            Syntax::Template => {
                cover(&mut masked, range.start + 1..range.end - 1, HOLE);
                for text in part.children().filter(|child| child.is(Syntax::TemplateText)) {
                    masked.replace_range(text.range().start - start..text.range().end - start, text.text());
                }
            }
            _ => cover(&mut masked, range, HOLE),
        }
    }
    masked
}

fn is_sample(node: Node<'_>) -> bool {
    let tags = node.ancestors().take(4).filter(|it| it.is(Syntax::Element)).filter_map(|it| it.child(0));
    tags.into_iter().any(|tag| ["code", "pre", "samp", "kbd"].contains(&tag.name()))
}

/// Where each statement starts that sets the location and is followed by `location.reload()`.
fn moves_before_reloads(script: &Script<'_>) -> HashSet<usize> {
    let reloads = |statement: Node<'_>| {
        statement.child(0).is_some_and(|call| call.name() == "reload" && call.owner() == "location")
    };
    let moves = |statement: Node<'_>| {
        let target = statement.child(0).and_then(|action| action.child(0));
        target.is_some_and(|target| [target.name(), target.owner()].contains(&"location"))
    };
    let blocks = script.all(Syntax::Block).chain([script.top()]);
    let pairs = blocks.flat_map(|block| block.children().zip(block.children().skip(1)));
    pairs
        .filter(|(first, next)| reloads(*next) && moves(*first))
        .map(|(first, _)| first.range().start)
        .collect()
}

/// A name like `baseUrl` is taken for this site's, unless the script gives it another's address.
fn names_of_other_sites<'s>(script: &'s Script<'s>, app: &AppAddress<'_>) -> HashSet<&'s str> {
    let is_setting =
        |node: &Node<'_>| matches!(node.syntax(), Syntax::Declarator | Syntax::Assignment | Syntax::Property);
    script
        .top()
        .descendants()
        .filter(is_setting)
        .filter(|it| names_other_site(*it, app))
        .map(Node::name)
        .collect()
}

fn names_other_site(setting: Node<'_>, app: &AppAddress<'_>) -> bool {
    let is_other = |address: &str| address.starts_with("http") && app.is_another_site(&format!("{address}/"));
    setting.value().and_then(Node::string).is_some_and(is_other)
}

impl AddressSearch<'_> {
    pub(super) fn search_script(&mut self, script: &Script<'_>, outer: Usage) {
        let mut searched = None;
        let (app, reloads) = (self.app, script.top().text().contains("reload"));
        let reloaded = if reloads { moves_before_reloads(script) } else { HashSet::default() };
        let other_sites = LazyCell::new(|| names_of_other_sites(script, app));
        for node in script.top().descendants() {
            let found = self.spots.len();
            match node.syntax() {
                Syntax::Assignment if node.child(0).is_some_and(is_location_hash) => {
                    self.search_hash_assignment(node);
                    searched = node.value();
                }
                Syntax::Quoted | Syntax::Template | Syntax::Sum => {
                    let is_whole = node.inside(Syntax::Sum).is_none() && Some(node) != searched;
                    if is_whole && node.text().contains('#') && !is_sample(node) {
                        self.search_string(node, outer);
                    }
                }
                Syntax::Prose if node.text().contains('#') && !is_sample(node) => {
                    self.search(node.text(), node.range().start, Usage::Prose);
                }
                Syntax::Regex if looks_old(&node.text().replace('\\', "")) => {
                    let subject = before(script.text, node.range().start, 80).to_lowercase();
                    if ["url", "href", "hash", "location"].iter().any(|word| subject.contains(word))
                        && !self.has_schema
                    {
                        self.spots.push(Spot::by_hand(node.range(), Cause::Pattern));
                    }
                }
                _ => {}
            }
            if self.spots.len() == found {
                continue;
            }
            let follows_other_site =
                node.descendants().any(|it| it.is(Syntax::Name) && other_sites.contains(it.text()));
            let is_beside_other_site = node
                .inside(Syntax::Property)
                .filter(|it| it.name() == "path")
                .and_then(Node::parent)
                .is_some_and(|object| object.children().take(20).any(|it| names_other_site(it, app)));
            let is_reloaded = !reloaded.is_empty() && reloaded.contains(&node.statement().range().start);
            for spot in
                self.spots[found..].iter_mut().filter(|spot| matches!(spot.action, Action::Change(..)))
            {
                if is_reloaded {
                    spot.action = Action::ByHand(Cause::Reloads);
                } else if is_beside_other_site
                    || follows_other_site && !script.text[spot.range.clone()].starts_with(['#', '/'])
                {
                    spot.action = Action::ByHand(Cause::UnknownSite);
                }
            }
        }
    }

    fn search_string(&mut self, string: Node<'_>, outer: Usage) {
        let (text, found) = (masked(string), self.spots.len());
        self.search(&text, string.range().start, Usage::of_string(string, outer));
        let fragment = text.trim_start_matches([JOINT, '/']).strip_prefix('#');
        let sets_fragment = fragment.is_some_and(|fragment| self.may_be_route(fragment.trim_matches(JOINT)));
        if self.spots.len() == found && sets_fragment && is_new_location(string) {
            self.spots.push(Spot::by_hand(string.range(), Cause::WritesHash));
        }
    }

    /// For a fragment that code sets. A router in hash mode takes even a plain word for a route.
    fn may_be_route(&self, fragment: &str) -> bool {
        !["", "top"].contains(&fragment) && !self.ids.contains(fragment)
    }

    /// `location.hash = "/cart"` becomes `location.href = "/app/cart"`.
    fn search_hash_assignment(&mut self, assignment: Node<'_>) {
        let (Some(name), Some(value)) = (assignment.child(0).and_then(Node::value), assignment.value())
        else {
            return;
        };
        let (mut text, start) = (masked(value), value.range().start);
        // The browser adds the `#` that the value lacks. Here it takes the place of the opening quote.
        let is_implied = text.starts_with(JOINT) && !text[1..].starts_with(['#', JOINT, HOLE]);
        if is_implied {
            cover(&mut text, 0..1, '#');
        }
        let found = self.spots.len();
        // A test's simulated page can change its hash, but cannot load another.
        let is_own_page = !self.is_test && !assignment.child(0).is_some_and(is_in_another_window);
        if is_own_page && name.is(Syntax::Name) && text.trim_start_matches(JOINT).starts_with('#') {
            self.search(&text, start, Usage::Link);
        }
        let fragment = value.string().filter(|fragment| fragment.len() > 1);
        let is_section =
            fragment.is_some_and(|fragment| !self.may_be_route(fragment.trim_start_matches('#')));
        match self.spots.get_mut(found) {
            Some(Spot { action: Action::Change(_, patches), .. }) => {
                patches[0].range.start += usize::from(is_implied);
                patches.push(Patch { range: name.range(), text: "href".into() });
            }
            Some(_) => {}
            None if is_section => {}
            None => self.spots.push(Spot::by_hand(assignment.range(), Cause::WritesHash)),
        }
    }
}
