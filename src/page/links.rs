//! Merges the links of the served HTML and the live DOM into the list that a report holds.

use std::borrow::Cow;
use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::elements::{self, Occurrence};
use super::suggestions::suggest_all;
use super::{Document, bare_routes};
use crate::address::{Class, Kind, Root};
use crate::html::{Html, Positions};
use crate::report::{Link, Place};
use crate::{Error, Result, limits};

pub(super) struct Links {
    pub counts: BTreeMap<Class, u32>,
    pub listed: Vec<Link>,
    pub root: Option<Root>,
}

/// What makes two hrefs one: the frame, the class and the attribute's value.
type Key<'a> = (usize, Class, Cow<'a, str>);

#[derive(Default)]
pub(super) struct Tally<'a> {
    pub served: u32,
    pub rendered: u32,
    /// The document that gives the address: the first live one, if there is one.
    pub document: usize,
    /// Kept only for an href that needs attention.
    occurrences: Vec<Occurrence<'a>>,
}

pub(super) type Tallies<'a> = IndexMap<Key<'a>, Tally<'a>, foldhash::fast::RandomState>;

pub(super) fn gather(documents: &mut [Document<'_>], chosen_root: Option<&Root>) -> Result<Links> {
    let mut by_class = [None::<(Class, u32)>; Class::Other as usize + 1];
    let mut count = |class: Class, number| by_class[class as usize].get_or_insert((class, 0)).1 += number;
    let tallies = tally(documents, &mut count);
    for ((_, class, _), tally) in &tallies {
        count(*class, tally.served.max(tally.rendered));
    }
    let mut links = Links { counts: BTreeMap::new(), listed: Vec::new(), root: None };
    links.counts.extend(by_class.into_iter().flatten());
    if !links.counts.keys().any(|class| class.needs_attention()) {
        return Ok(links);
    }

    let suggestions;
    (suggestions, links.root) = suggest_all(documents, &tallies, chosen_root)?;
    let has_routes = suggestions.iter().any(|(index, suggestion)| {
        tallies.get_index(*index).is_some_and(|((_, _, href), _)| suggestion.is_surely_a_route(href))
    });
    let mut listed_bytes = 0;
    links.listed.reserve(suggestions.len());
    for (index, suggestion) in suggestions {
        let Some(((_, class, value), tally)) = tallies.get_index(index) else { continue };
        let (first_document, first) = tally.occurrences[0];
        let href = documents[first_document].as_written(&first.href);
        let groups = elements::group(documents, &tally.occurrences, suggestion.kind == Kind::Placeholder);
        listed_bytes += groups.len() * suggestion.target.len();
        if listed_bytes > limits::LISTED_BYTES {
            return Err(Error::TooMuchToList);
        }
        let is_shared = groups.len() > 1;
        for (suggestion, group) in std::iter::repeat_n(suggestion, groups.len()).zip(groups) {
            let suggestion = suggestion.for_element(value, group.on_click, has_routes);
            let (suggested, confidence) = suggestion.real.unzip();
            let places =
                group.served.iter().map(|anchor| Place { line: 0, column: 0, bytes: anchor.href.clone() });
            links.listed.push(Link {
                value: (href != *value).then(|| value.to_string()),
                href: href.to_string(),
                text: group.text,
                class: *class,
                kind: suggestion.kind,
                address: suggestion.address,
                target: suggestion.target,
                suggested,
                confidence,
                reason: suggestion.reason.into(),
                served: group.served.len() as u32,
                rendered: group.live.len() as u32,
                frame: documents[tally.document].frame.clone(),
                places: places.collect(),
                clashes: false,
                indexes: is_shared.then_some(group.live),
            });
        }
    }
    bare_routes::doubt_sections(&mut links.listed, documents);
    number_places(&mut links.listed, documents[0].html);
    Ok(links)
}

/// A link that is not listed, and has no other document to be matched with, goes straight to `count`.
fn tally<'a>(documents: &mut [Document<'a>], count: &mut impl FnMut(Class, u32)) -> Tallies<'a> {
    let bare_routes = bare_routes::find(documents);
    let most = documents.iter().map(|document| document.html.outline.anchors.len()).max().unwrap_or(0);
    let is_alone = documents.len() == 1;
    let mut tallies = Tallies::with_capacity_and_hasher(if is_alone { 0 } else { most }, Default::default());
    for index in 0..documents.len() {
        let frame = documents.iter().position(|other| other.frame == documents[index].frame).unwrap_or(index);
        let document = &mut documents[index];
        let (html, is_live) = (document.html, document.is_live());
        for anchor in &html.outline.anchors {
            let value = html.value(&anchor.href);
            let class = match document.resolver.classify(&value) {
                Class::Section if document.frame.is_none() && bare_routes.contains(&*value) => {
                    Class::HashRoute
                }
                class => class,
            };
            if is_alone && !class.needs_attention() {
                count(class, 1);
                continue;
            }
            let tally = tallies.entry((frame, class, value)).or_default();
            if class.needs_attention() {
                tally.occurrences.push((index, anchor));
            }
            if tally.rendered == 0 {
                tally.document = index;
            }
            *(if is_live { &mut tally.rendered } else { &mut tally.served }) += 1;
        }
    }
    tallies
}

/// Gives each place its line and column, in one pass over the served HTML.
fn number_places(links: &mut [Link], served: &Html<'_>) {
    let mut places: Vec<_> = links.iter_mut().flat_map(|link| &mut link.places).collect();
    places.sort_by_cached_key(|place| place.bytes.start);
    let mut positions = Positions::new(served);
    for place in places {
        (place.line, place.column) = positions.at(place.bytes.start);
    }
}
