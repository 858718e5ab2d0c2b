//! Real paths for a page's links, with what only the page as a whole can tell: its root and its platform.

use std::collections::BTreeMap;

use url::Url;

use super::Document;
use super::links::Tallies;
use crate::address::{
    Confidence, Context, Kind, PageClues, Root, Route, Suggestion, settle_elements, shared_root, suggest,
};
use crate::html::Form;
use crate::report::Link;
use crate::{Error, Result, limits};

/// A suggestion for each tally that needs attention, and the page's root.
pub(super) fn suggest_all(
    documents: &[Document<'_>],
    tallies: &Tallies<'_>,
    chosen_root: Option<&Root>,
) -> Result<(Vec<Option<Suggestion>>, Option<Root>)> {
    let mut by_frame = BTreeMap::<usize, Vec<usize>>::new();
    let mut listed_bytes = 0;
    for (index, ((frame, class, value), tally)) in tallies.iter().enumerate() {
        if class.needs_attention() {
            by_frame.entry(*frame).or_default().push(index);
            listed_bytes += value.len() + documents[tally.document].resolver.base().as_str().len();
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
        let clues = clues_in(members.iter().map(|&index| &documents[index]));
        let latest = members[members.len() - 1];
        let mut contexts: BTreeMap<_, _> = members
            .iter()
            .map(|&index| (index, Context::new(&documents[index].url, &documents[index].resolver, &clues)))
            .collect();
        let suggest_for = |index: usize, contexts: &BTreeMap<usize, Context<'_>>| {
            let ((_, _, value), tally) = tallies.get_index(index)?;
            suggest(value, &contexts[&tally.document])
        };
        for (&index, context) in &mut contexts {
            (context.chosen_root, context.is_source) =
                (chosen_root, documents[index].html.form() == Form::Source);
        }
        let mut found: Vec<_> = indexes.iter().map(|&index| suggest_for(index, &contexts)).collect();

        let votes = indexes.iter().zip(&found).filter_map(|(&index, suggestion)| {
            Some((suggestion.as_ref()?, tallies[index].served.max(tallies[index].rendered)))
        });
        let has_base = documents[latest].html.outline.base.is_some();
        let shared =
            shared_root(&documents[latest].url, votes).filter(|_| chosen_root.is_none() && !has_base);
        if shared.as_ref().is_some_and(|shared| *shared != contexts[&latest].root()) {
            contexts.values_mut().for_each(|context| context.shared_root = shared.clone());
            found = indexes.iter().map(|&index| suggest_for(index, &contexts)).collect();
        }
        settle_elements(&mut found.iter_mut().flatten().collect::<Vec<_>>(), &clues);
        indexes.iter().zip(found).for_each(|(&index, suggestion)| suggestions[index] = suggestion);
        page_root.get_or_insert_with(|| contexts[&latest].root());
    }
    Ok((suggestions, page_root))
}

/// What the page's own address is, if it has a route, judged like a link on that page.
pub(super) fn kind_of_own_address(url: &Url, documents: &[Document<'_>], links: &[Link]) -> Option<Kind> {
    Route::of(url)?;
    if let Some(link) =
        links.iter().filter(|link| link.address == url.as_str()).min_by_key(|link| link.kind == Kind::Button)
    {
        let is_among_routes = link.kind == Kind::Section && link.confidence == Some(Confidence::Guess);
        return Some(if is_among_routes { Kind::Route } else { link.kind });
    }
    let own = || documents.iter().filter(|document| document.frame.is_none());
    let clues = clues_in(own());
    let mut suggestion = suggest(url.as_str(), &Context::new(url, &own().next_back()?.resolver, &clues))?;
    let with = |kind| links.iter().filter(|link| link.kind == kind).count();
    if suggestion.names_an_element() && with(Kind::Route) > with(Kind::Panel) {
        return Some(Kind::Route);
    }
    settle_elements(&mut [&mut suggestion], &clues);
    Some(suggestion.kind)
}

fn clues_in<'a>(documents: impl Iterator<Item = &'a Document<'a>>) -> PageClues<'a> {
    let mut clues = PageClues::default();
    for Document { html, .. } in documents {
        clues.pages.push(html);
        for signature in html.outline.generators.iter().chain(&html.outline.scripts) {
            clues.signatures.extend(["/", &*html.value(signature).to_ascii_lowercase(), " "]);
        }
    }
    clues
}
