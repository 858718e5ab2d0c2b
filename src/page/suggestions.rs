//! Real paths for a page's links, with what only the page as a whole can tell: its root and its platform.

use std::collections::BTreeMap;

use url::Url;

use super::Document;
use super::links::Tallies;
use crate::address::{
    Class, Confidence, Context, Kind, PageClues, Root, Route, Suggestion, is_fragment_only, is_internal,
    looks_old, settle_elements, shared_root, suggest, suggest_bare,
};
use crate::html::Form;
use crate::report::Link;
use crate::{Error, Result, limits};

/// A suggestion, with the index of its tally.
pub(super) type Suggested = (usize, Suggestion);

/// One for each tally that needs attention, in their order, and the page's root.
pub(super) fn suggest_all(
    documents: &[Document<'_>],
    tallies: &Tallies<'_>,
    chosen_root: Option<&Root>,
) -> Result<(Vec<Suggested>, Option<Root>)> {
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

    let mut suggestions = Vec::new();
    let mut page_root = None;
    for (frame, indexes) in by_frame {
        let members: Vec<_> = (frame..documents.len())
            .filter(|&index| documents[index].frame == documents[frame].frame)
            .collect();
        let clues = clues_in(members.iter().map(|&index| &documents[index]));
        let latest = members[members.len() - 1];
        let mut contexts = BTreeMap::new();
        for &index in &members {
            let mut context = Context::new(&documents[index].url, &documents[index].resolver, &clues);
            (context.chosen_root, context.is_source) =
                (chosen_root, documents[index].html.form() == Form::Source);
            contexts.insert(index, context);
        }
        let suggest_for = |indexes: &[usize],
                           contexts: &BTreeMap<usize, Context<'_>>,
                           found: &mut Vec<Suggested>| {
            found.extend(indexes.iter().filter_map(|&index| {
                let ((_, class, value), tally) = tallies.get_index(index)?;
                let context = &contexts[&tally.document];
                let is_bare = *class == Class::HashRoute && !context.resolver.has_marked_route(value);
                Some((index, if is_bare { suggest_bare(value, context) } else { suggest(value, context) }?))
            }));
        };
        let count = |index: usize| tallies[index].served.max(tallies[index].rendered);
        let may_share = chosen_root.is_none() && documents[latest].html.outline.base.is_none();
        let share_root = |found: &[Suggested], unjudged: u32, contexts: &mut BTreeMap<usize, Context<'_>>| {
            let votes = found.iter().map(|(index, suggestion)| (suggestion, count(*index)));
            let shared = shared_root(&documents[latest].url, votes, unjudged);
            let shared = shared.filter(|shared| may_share && *shared != contexts[&latest].root());
            shared
                .map(|shared| {
                    contexts.values_mut().for_each(|context| context.shared_root = Some(shared.clone()))
                })
                .is_some()
        };

        // The links that name a page go first, as they may decide the root of the others.
        let (on_this_page, on_a_named_page): (Vec<_>, Vec<_>) = indexes
            .iter()
            .partition(|&&index| tallies.get_index(index).is_some_and(|(key, _)| is_fragment_only(&key.2)));
        let mut found = Vec::with_capacity(indexes.len());
        suggest_for(&on_a_named_page, &contexts, &mut found);
        share_root(&found, on_this_page.iter().copied().map(count).sum(), &mut contexts);
        let named = found.len();
        suggest_for(&on_this_page, &contexts, &mut found);
        // Some of those were no routes, and so have no vote against the root.
        if share_root(&found, 0, &mut contexts) {
            found.truncate(named);
            suggest_for(&on_this_page, &contexts, &mut found);
        }
        settle_elements(
            &mut found.iter_mut().map(|(_, suggestion)| suggestion).collect::<Vec<_>>(),
            &clues,
            || may_be_part_of_an_app(&documents[latest]),
        );
        suggestions.append(&mut found);
        page_root.get_or_insert_with(|| contexts[&latest].root());
    }
    suggestions.sort_by_cached_key(|(index, _)| *index);
    Ok((suggestions, page_root))
}

/// Whether a file with no script may get one from elsewhere: it is a partial, or links to what may have been routes.
fn may_be_part_of_an_app(Document { html, url, resolver, .. }: &Document<'_>) -> bool {
    let is_a_real_path = |href: &str| {
        !is_fragment_only(href)
            && !looks_old(href)
            && resolver.resolve(href).is_some_and(|link| is_internal(url, &link))
    };
    html.form() == Form::Source
        && !html.outline.has_script
        && (html.is_partial()
            || html.outline.anchors.iter().any(|anchor| is_a_real_path(&html.value(&anchor.href))))
}

/// What the page's own address is, if it has a route, judged like a link on that page.
pub(super) fn kind_of_own_address(url: &Url, documents: &[Document<'_>], links: &[Link]) -> Option<Kind> {
    url.fragment()?;
    if let Some(link) =
        links.iter().filter(|link| link.address == url.as_str()).min_by_key(|link| link.kind == Kind::Button)
    {
        let is_among_routes = link.kind == Kind::Section && link.confidence == Some(Confidence::Guess);
        return Some(if is_among_routes { Kind::Route } else { link.kind });
    }
    Route::of(url)?;
    let own = || documents.iter().filter(|document| document.frame.is_none());
    let clues = clues_in(own());
    let mut suggestion = suggest(url.as_str(), &Context::new(url, &own().next_back()?.resolver, &clues))?;
    let with = |kind| links.iter().filter(|link| link.kind == kind).count();
    if suggestion.names_an_element() && with(Kind::Route) > with(Kind::Panel) {
        return Some(Kind::Route);
    }
    settle_elements(&mut [&mut suggestion], &clues, || false);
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
