//! Tells apart the elements that share one href, where the href does not say what each is for.

use foldhash::HashMap;

use crate::address::Document;
use crate::html::{Anchor, OnClick};

/// An anchor, with the index of its document.
pub(super) type Occurrence<'a> = (usize, &'a Anchor);

/// The elements that a report lists as one link.
#[derive(Default)]
pub(super) struct Elements<'a> {
    pub on_click: OnClick,
    pub text: String,
    pub served: Vec<&'a Anchor>,
    /// Each one's index among the live elements that have this href.
    pub live: Vec<u32>,
}

/// Buttons are told apart by their text, and from plain links. `are_buttons` is for an href that leads nowhere.
pub(super) fn group<'a>(
    documents: &[Document<'_>],
    occurrences: &[Occurrence<'a>],
    are_buttons: bool,
) -> Vec<Elements<'a>> {
    let mut groups = Vec::<Elements<'a>>::with_capacity(1);
    let (mut plain, mut buttons, mut next_index) = (None, HashMap::default(), 0);
    for &(document, anchor) in occurrences {
        let document = &documents[document];
        let (label, on_click) = (|| document.html.label(anchor), document.html.on_click(anchor));
        let button_text = (are_buttons || on_click == OnClick::Taken).then(label);
        let place = match &button_text {
            Some(text) => *buttons.entry(text.clone()).or_insert(groups.len()),
            None => *plain.get_or_insert(groups.len()),
        };
        if place == groups.len() {
            groups.push(Elements::default());
        }
        let group = &mut groups[place];
        group.on_click = group.on_click.max(on_click);
        // The live page's text is the one that people see.
        if group.live.is_empty() && (document.is_live() || group.served.is_empty()) {
            group.text = button_text.unwrap_or_else(label);
        }
        if document.is_live() {
            group.live.push(next_index);
            next_index += 1;
        } else {
            group.served.push(anchor);
        }
    }
    if groups.len() > 1 {
        pair_up(&mut groups);
    }
    groups
}

/// A script may have changed an element's text. It is still one element, and must count once.
fn pair_up(groups: &mut Vec<Elements<'_>>) {
    let mut unpaired_live: usize =
        groups.iter().map(|group| group.live.len().saturating_sub(group.served.len())).sum();
    let mut changed = Vec::new();
    for group in groups.iter_mut() {
        let moved = group.served.len().saturating_sub(group.live.len()).min(unpaired_live);
        changed.extend(group.served.drain(group.served.len() - moved..));
        unpaired_live -= moved;
    }
    let mut changed = changed.into_iter();
    for group in groups.iter_mut() {
        group.served.extend(changed.by_ref().take(group.live.len().saturating_sub(group.served.len())));
    }
    groups.retain(|group| !group.served.is_empty() || !group.live.is_empty());
}
