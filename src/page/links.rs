//! Merges the links of the served HTML and the live DOM into the list that a report holds.

use std::borrow::Cow;
use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::Document;
use super::suggestions::suggest_all;
use crate::Result;
use crate::address::{Class, Root};
use crate::html::{Anchor, Html, Positions};
use crate::report::{Link, Place};

pub(super) struct Links {
    pub counts: BTreeMap<Class, u32>,
    pub listed: Vec<Link>,
    pub root: Option<Root>,
}

/// What makes two links one: the frame, the class and the attribute's value.
type Key<'a> = (usize, Class, Cow<'a, str>);

/// An anchor, with the index of its document.
type Occurrence<'a> = (usize, &'a Anchor);

pub(super) struct Tally<'a> {
    pub served: u32,
    pub rendered: u32,
    /// Gives the spelling.
    first: Occurrence<'a>,
    /// Gives the address and the text: the first in the live DOM, if there is one.
    pub best: Occurrence<'a>,
    may_be_a_button: bool,
}

pub(super) type Tallies<'a> = IndexMap<Key<'a>, Tally<'a>, foldhash::fast::RandomState>;

pub(super) fn gather(documents: &mut [Document<'_>], chosen_root: Option<&Root>) -> Result<Links> {
    let (tallies, mut served_places) = tally(documents);
    let mut by_class = [None::<(Class, u32)>; Class::Other as usize + 1];
    for ((_, class, _), tally) in &tallies {
        by_class[*class as usize].get_or_insert((*class, 0)).1 += tally.served.max(tally.rendered);
    }
    let mut links =
        Links { counts: by_class.into_iter().flatten().collect(), listed: Vec::new(), root: None };
    if !links.counts.keys().any(|class| class.needs_attention()) {
        return Ok(links);
    }

    let mut places = vec![Vec::new(); tallies.len()];
    let mut positions = Positions::new(documents[0].html);
    served_places.sort_by_key(|(_, anchor)| anchor.href.start);
    for (index, anchor) in served_places {
        let (line, column) = positions.at(anchor.href.start);
        places[index].push(Place { line, column, bytes: anchor.href.clone() });
    }

    let suggestions;
    (suggestions, links.root) = suggest_all(documents, &tallies, chosen_root)?;
    for ((((_, class, value), tally), suggestion), places) in tallies.iter().zip(suggestions).zip(places) {
        let Some(mut suggestion) = suggestion else { continue };
        if tally.may_be_a_button {
            suggestion.doubt(
                "A script acts on a click here, so this may be a button and not a link to the app’s root.",
            );
        }
        let href = documents[tally.first.0].as_written(&tally.first.1.href);
        let best = &documents[tally.best.0];
        let (suggested, confidence) = suggestion.real.unzip();
        links.listed.push(Link {
            value: (href != *value).then(|| value.to_string()),
            href: href.into(),
            text: best.html.label(tally.best.1),
            class: *class,
            kind: suggestion.kind,
            address: suggestion.address,
            target: suggestion.target,
            suggested,
            confidence,
            reason: suggestion.reason.into(),
            served: tally.served,
            rendered: tally.rendered,
            frame: best.frame.clone(),
            places,
        });
    }
    Ok(links)
}

/// Also gives each served anchor that needs attention, with the index of its tally.
fn tally<'a>(documents: &mut [Document<'a>]) -> (Tallies<'a>, Vec<(usize, &'a Anchor)>) {
    let most = documents.iter().map(|document| document.html.outline.anchors.len()).max().unwrap_or(0);
    let mut tallies = Tallies::with_capacity_and_hasher(most, Default::default());
    let mut served_places = Vec::new();
    for index in 0..documents.len() {
        let frame = documents.iter().position(|other| other.frame == documents[index].frame).unwrap_or(index);
        let document = &mut documents[index];
        let (html, is_live) = (document.html, document.is_live());
        for anchor in &html.outline.anchors {
            let value = html.value(&anchor.href);
            let class = document.resolver.classify(&value);
            let entry = tallies.entry((frame, class, value));
            if !is_live && class.needs_attention() {
                served_places.push((entry.index(), anchor));
            }
            let tally = entry.or_insert(Tally {
                served: 0,
                rendered: 0,
                first: (index, anchor),
                best: (index, anchor),
                may_be_a_button: false,
            });
            tally.may_be_a_button |= class.needs_attention() && may_be_a_button(html, anchor);
            if is_live && tally.rendered == 0 {
                tally.best = (index, anchor);
            }
            *(if is_live { &mut tally.rendered } else { &mut tally.served }) += 1;
        }
    }
    (tallies, served_places)
}

/// An empty route on an element that a script acts on is often there only to make it clickable.
fn may_be_a_button(html: &Html<'_>, anchor: &Anchor) -> bool {
    let has = |sign: &&str| html.written(&anchor.tag).to_ascii_lowercase().contains(sign);
    matches!(&html.bytes()[anchor.href.clone()], b"#/" | b"#!/")
        && ["click=", "-toggle=", "-dismiss="].iter().any(has)
}
