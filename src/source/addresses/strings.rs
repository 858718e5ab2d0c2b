//! The addresses in a script's strings, template literals and concatenations.

use super::{AddressSearch, Usage};
use crate::address::looks_old;
use crate::routers::Patch;
use crate::routers::syntax::{Node, Script, Syntax};
use crate::source::Cause;
use crate::source::extract::mask::{HOLE, JOINT, cover};
use crate::source::hash_code::is_location_hash;
use crate::source::spot::{Fate, Spot};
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

impl AddressSearch<'_> {
    pub(super) fn search_script(&mut self, script: &Script<'_>, outer: Usage) {
        let mut searched = None;
        for node in script.top().descendants() {
            match node.syntax() {
                Syntax::Assignment if node.child(0).is_some_and(is_location_hash) => {
                    self.search_hash_assignment(node);
                    searched = node.value();
                }
                Syntax::Quoted | Syntax::Template | Syntax::Sum => {
                    let is_whole = node.inside(Syntax::Sum).is_none() && Some(node) != searched;
                    if is_whole && node.text().contains('#') && !is_sample(node) {
                        self.search(&masked(node), node.range().start, Usage::of_string(node, outer));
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
        }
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
        if !self.is_test && name.is(Syntax::Name) && text.trim_start_matches(JOINT).starts_with('#') {
            self.search(&text, start, Usage::Link);
        }
        match self.spots.get_mut(found) {
            Some(Spot { fate: Fate::Change(_, patches), .. }) => {
                patches[0].range.start += usize::from(is_implied);
                patches.push(Patch { range: name.range(), text: "href".into() });
            }
            Some(_) => {}
            None if value
                .string()
                .is_some_and(|section| !section.is_empty() && !section.contains(['/', '!'])) => {}
            None => self.spots.push(Spot::by_hand(assignment.range(), Cause::WritesHash)),
        }
    }
}
