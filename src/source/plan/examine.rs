//! The second pass, for one file: all that it holds, as edits and chores.

use super::Project;
use super::change::{FileChange, SourceEdit};
use super::routing::Routing;
use super::survey::Surveyed;
use super::switches::each_switch;
use crate::routers::{Obstacle, Patch, Router};
use crate::source::addresses::{self, AddressSearch, AppAddress, BareRoutes, Owner};
use crate::source::extract::Extract;
use crate::source::language::{folder_of, is_test};
use crate::source::spot::{Action, Spot};
use crate::source::text::{LineIndex, SourceText, rest_of_line};
use crate::source::{Cause, Chore, Language, Topic, hash_code, server_paths};

pub struct Examiner<'a> {
    pub project: &'a Project<'a>,
    pub app: &'a AppAddress<'a>,
    pub routing: &'a Routing<'a>,
}

#[derive(Default)]
pub struct Examined {
    pub change: Option<FileChange>,
    pub chores: Vec<Chore>,
    pub routes: Vec<String>,
    /// How many are changed.
    pub addresses: usize,
}

impl Examined {
    pub fn edits(&self) -> impl Iterator<Item = &SourceEdit> {
        self.change.iter().flat_map(|change| &change.edits)
    }
}

/// Such text can take the place of other such text in any string, and the script parses as it did.
fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"#!/?=.:_-".contains(&byte))
}

impl Examiner<'_> {
    pub fn wants(&self, file: &Surveyed<'_>) -> bool {
        file.has_signs
            || !file.routers.is_empty()
            || self.routing.is_switched && file.has_move_signs
            || self.routing.takes_every_link() && file.language.is_markup()
            || file.has_bare_signs && !self.routing.bare_routes.starts.is_empty()
    }

    /// `more` adds what the project's setup needs of this file.
    pub fn examine(&self, name: &str, more: &dyn Fn(&Extract<'_>) -> Vec<Spot>) -> Examined {
        let bytes = (self.project.read)(name).ok().flatten();
        let Some((bytes, source)) =
            bytes.as_deref().and_then(|bytes| Some((bytes, SourceText::decode(bytes)?)))
        else {
            let cause = Cause::Unreadable("it changed while unbang ran".into());
            return Examined { chores: vec![Chore::on(name, "", cause)], ..Examined::default() };
        };
        let language = Language::of(name).unwrap_or(Language::Text);
        let extract = Extract::new(&source.text, language);
        let (mut spots, routes) = self.spots(name, language, &extract);
        spots.extend(more(&extract));
        let broken = extract.broken.len();
        drop(extract);

        let lines = LineIndex::new(&source.text);
        spots.retain(|spot| !lines.is_silenced(spot.range.start));
        let mut patches: Vec<(Topic, &Patch)> = Vec::new();
        for spot in &spots {
            if let Action::Change(topic, some) = &spot.action {
                patches.extend(some.iter().map(|patch| (*topic, patch)));
            }
        }
        patches.sort_by_key(|(_, patch)| (patch.range.start, patch.range.end));
        let edit = |(kind, patch): &(Topic, &Patch)| SourceEdit {
            file: name.into(),
            line: lines.line(patch.range.end - source.text[patch.range.clone()].trim_start().len()),
            kind: *kind,
            old: source.text[patch.range.clone()].into(),
            new: patch.text.clone(),
        };
        let edits = patches.iter().map(edit).collect();
        let keeps_syntax = patches.iter().all(|(topic, patch)| {
            *topic == Topic::Address
                && language.is_script()
                && is_plain(&patch.text)
                && is_plain(&source.text[patch.range.clone()])
        });
        let patches: Vec<_> = patches.into_iter().map(|(_, patch)| patch.clone()).collect();
        let is_sound = patches.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start)
            && (keeps_syntax || Extract::new(&source.patched(&patches), language).broken.len() <= broken);

        let addresses = spots
            .iter()
            .filter(|spot| is_sound && matches!(spot.action, Action::Change(Topic::Address, _)))
            .count();
        spots.sort_by_key(|spot| spot.range.start);
        let breaks = |text: &str| text.matches('\n').count() as i32;
        let (mut earlier, mut added_lines) = (patches.iter().filter(|_| is_sound).peekable(), 0);
        let chores = spots.into_iter().filter_map(|Spot { range, action }| {
            let reason = match action {
                Action::ByHand(cause) => cause,
                Action::Change(..) => Some(Cause::WouldNotParse).filter(|_| !is_sound)?,
            };
            let text =
                source.text[range.clone()].lines().next().unwrap_or_default().chars().take(100).collect();
            let (line, column) = (lines.line(range.start), lines.column(range.start));
            while let Some(patch) = earlier.next_if(|patch| patch.range.end <= range.start) {
                added_lines += breaks(&patch.text) - breaks(&source.text[patch.range.clone()]);
            }
            let line_after = line.saturating_add_signed(added_lines);
            Some(Chore { file: name.into(), line, line_after, column, kind: reason.topic(), text, reason })
        });
        let mut chores: Vec<_> = chores.collect();
        chores.dedup_by(|a, b| a.line == b.line && a.reason == b.reason);
        let change =
            (is_sound && !patches.is_empty()).then(|| FileChange::patching(name, bytes, patches, edits));
        Examined { change, chores, routes, addresses }
    }

    fn spots(&self, name: &str, language: Language, extract: &Extract<'_>) -> (Vec<Spot>, Vec<String>) {
        let (routing, text) = (self.routing, extract.text);
        let is_other_page = routing.page.is_some_and(|page| page != name)
            && extract.tags.iter().any(|tag| tag.name == "head")
            && !is_test(name);
        let owner = match is_other_page {
            _ if routing.is_in_other_app(name) => Owner::OtherApp,
            true => Owner::OwnPage { is_beside_app: routing.page.map(folder_of) == Some(folder_of(name)) },
            false => Owner::App,
        };
        let ids = extract.tags.iter().filter(|tag| tag.attribute("href").is_none());
        // There, `#list` is a link to a heading.
        let is_markdown = matches!(language, Language::Markdown | Language::Mdx);
        let no_routes = BareRoutes::default();
        let mut search = AddressSearch::new(
            self.app,
            extract,
            name,
            if is_markdown { &no_routes } else { &routing.bare_routes },
        );
        search.owner = owner;
        search.ids = ids.filter_map(|tag| Some(&text[tag.attribute("id")?])).collect();
        // With a router that reads only marked routes, an id of the same name is chance.
        search.marks_may_mean_ids = routing.main_file.is_none() || routing.bare_routes.are_usual;
        search.run();
        let AddressSearch { mut spots, mut routes, .. } = search;
        // A test goes to made-up routes too.
        routes.retain(|_| !is_test(name));
        let is_copy = routing.copies.contains(name);
        if let Some(cause) =
            is_copy.then_some(Cause::MayBeCopy).or(routing.is_held.then_some(Cause::RouterFirst))
        {
            let changes = spots.iter_mut().filter(|spot| matches!(spot.action, Action::Change(..)));
            changes.for_each(|spot| spot.action = Action::ByHand(cause.clone()));
        }
        if owner == Owner::OtherApp {
            return (spots, routes);
        }

        spots.extend(self.router_spots(name, extract));
        if hash_code::may_be_in(text) {
            spots.extend(hash_code::in_any_project(extract));
        }
        if routing.is_switched
            && !is_test(name)
            && hash_code::MOVE_TRIGGERS.iter().any(|word| text.contains(word))
        {
            spots.extend(hash_code::for_a_move(extract));
        }
        if routing.takes_every_link()
            && owner == Owner::App
            && language == Language::Markup
            && !is_test(name)
            && !is_copy
        {
            spots.extend(server_paths::keep_links(extract, self.app.root.as_str()));
        }
        let is_pointers = |code: &str| language == Language::Json && code.contains("$ref");
        for (range, at) in &extract.broken {
            let code = &text[range.clone()];
            if addresses::may_be_in(code, self.app.host()) && !is_pointers(code)
                || code.to_lowercase().contains("hash")
            {
                spots.push(Spot::by_hand(rest_of_line(text, *at), Cause::DoesNotParse));
            }
        }
        (spots, routes)
    }

    fn router_spots(&self, name: &str, extract: &Extract<'_>) -> Vec<Spot> {
        let (routing, mut spots) = (self.routing, Vec::new());
        let is_wanted = |router: Router| routing.switches.contains(&(name, router as u8));
        // A test that makes a router without naming its mode works in either.
        if !routing.routers.iter().any(|router| is_wanted(*router))
            || is_test(name) && !extract.text.contains("ash")
        {
            return spots;
        }
        let line_from = |at| rest_of_line(extract.text, at);
        each_switch(self.project, name, self.app.root.as_str(), extract, |router, switching| {
            let first = switching.patches.first().map(|patch| patch.range.start);
            let first = first.or(switching.obstacles.first().map(|(at, _)| *at));
            let Some(first) = first.filter(|_| is_wanted(router)) else { return };
            if routing.has_several_apps {
                spots.push(Spot::by_hand(line_from(first), Cause::SeveralApps));
            } else if routing.is_held {
                let by_hand = |(at, obstacle)| Spot::by_hand(line_from(at), Cause::Switch(router, obstacle));
                let copied = (routing.copies.contains(name) && switching.obstacles.is_empty())
                    .then_some((first, Obstacle::MayBeCopy));
                spots.extend(switching.obstacles.into_iter().chain(copied).map(by_hand));
            } else {
                spots.push(Spot {
                    range: line_from(first),
                    action: Action::Change(Topic::Router, switching.patches),
                });
            }
        });
        spots
    }
}
