//! Merges the links of the served HTML and the live DOM, and gives each its real path.

use std::borrow::Cow;
use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::Document;
use crate::html::{Anchor, Form, Html, Positions};
use crate::link::{Class, Context, Evidence, Kind, Root, Suggestion, shared_root, suggest};
use crate::report::{Link, Place};
use crate::{Error, Result, limits};

pub(super) struct Links {
    pub counts: BTreeMap<Class, u32>,
    pub listed: Vec<Link>,
    pub root: Option<Root>,
}

/// What makes two links one: the frame, the class and the attribute's value.
type Key<'a> = (usize, Class, Cow<'a, str>);

/// An anchor, with the index of its document.
type Occurrence<'a> = (usize, &'a Anchor);

struct Tally<'a> {
    served: u32,
    rendered: u32,
    /// Gives the spelling.
    first: Occurrence<'a>,
    /// Gives the address and the text: the first in the live DOM, if there is one.
    best: Occurrence<'a>,
    may_be_a_button: bool,
}

type Tallies<'a> = IndexMap<Key<'a>, Tally<'a>, foldhash::fast::RandomState>;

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

/// A suggestion for each tally that needs attention, and the page's root.
fn suggest_all(
    documents: &[Document<'_>],
    tallies: &Tallies<'_>,
    chosen_root: Option<&Root>,
) -> Result<(Vec<Option<Suggestion>>, Option<Root>)> {
    let mut by_frame = BTreeMap::<usize, Vec<usize>>::new();
    let mut listed_bytes = 0;
    for (index, ((frame, class, value), tally)) in tallies.iter().enumerate() {
        if class.needs_attention() {
            by_frame.entry(*frame).or_default().push(index);
            listed_bytes += value.len() + documents[tally.best.0].resolver.base().as_str().len();
            if value.len() > limits::HREF_BYTES {
                return Err(Error::HrefTooLong);
            } else if listed_bytes > limits::LISTED_BYTES {
                return Err(Error::TooMuchToList);
            }
        }
    }

    let mut suggestions = vec![None; tallies.len()];
    let mut page_root = None;
    for (frame, indexes) in by_frame {
        let members: Vec<_> = (frame..documents.len())
            .filter(|&index| documents[index].frame == documents[frame].frame)
            .collect();
        let evidence = evidence_in(members.iter().map(|&index| &documents[index]));
        let latest = members[members.len() - 1];
        let mut contexts: BTreeMap<_, _> = members
            .iter()
            .map(|&index| (index, Context::new(&documents[index].url, &documents[index].resolver, &evidence)))
            .collect();
        let suggest_for = |index: usize, contexts: &BTreeMap<usize, Context<'_>>| {
            let ((_, _, value), tally) = tallies.get_index(index)?;
            suggest(value, &contexts[&tally.best.0])
        };
        for (&index, context) in &mut contexts {
            (context.chosen_root, context.is_source) =
                (chosen_root, documents[index].html.form() == Form::Source);
        }
        indexes.iter().for_each(|&index| suggestions[index] = suggest_for(index, &contexts));

        let votes = indexes.iter().filter_map(|&index| {
            Some((suggestions[index].as_ref()?, tallies[index].served.max(tallies[index].rendered)))
        });
        let has_base = documents[latest].html.outline.base.is_some();
        let shared =
            shared_root(&documents[latest].url, votes).filter(|_| chosen_root.is_none() && !has_base);
        if shared.as_ref().is_some_and(|shared| *shared != contexts[&latest].root()) {
            contexts.values_mut().for_each(|context| context.shared_root = shared.clone());
            indexes.iter().for_each(|&index| suggestions[index] = suggest_for(index, &contexts));
        }
        doubt_panels_among_routes(&mut suggestions, &indexes);
        page_root.get_or_insert_with(|| contexts[&latest].root());
    }
    Ok((suggestions, page_root))
}

/// In an app, `#!/contact` is a route even if the footer happens to have that id.
fn doubt_panels_among_routes(suggestions: &mut [Option<Suggestion>], indexes: &[usize]) {
    let is = |kind, index: usize| {
        suggestions[index].as_ref().is_some_and(|found| found.kind == kind && found.address.contains("#!/"))
    };
    let panels: Vec<_> = indexes.iter().copied().filter(|&index| is(Kind::Section, index)).collect();
    if indexes.iter().filter(|&&index| is(Kind::Route, index)).count() >= panels.len() {
        for index in panels {
            suggestions[index].iter_mut().for_each(|panel| panel.doubt("The page has an element with this id, but the links beside it are routes. Check which this is."));
        }
    }
}

/// An empty route on an element that a script acts on is often there only to make it clickable.
fn may_be_a_button(html: &Html<'_>, anchor: &Anchor) -> bool {
    let has = |sign: &&str| html.written(&anchor.tag).to_ascii_lowercase().contains(sign);
    matches!(&html.bytes()[anchor.href.clone()], b"#/" | b"#!/")
        && ["click=", "-toggle=", "-dismiss="].iter().any(has)
}

fn evidence_in<'a>(documents: impl Iterator<Item = &'a Document<'a>>) -> Evidence<'a> {
    let mut evidence = Evidence::default();
    for Document { html, .. } in documents {
        evidence.pages.push(html);
        for maker in html.outline.generators.iter().chain(&html.outline.scripts) {
            evidence.makers.extend(["/", &*html.value(maker).to_ascii_lowercase(), " "]);
        }
    }
    evidence
}
