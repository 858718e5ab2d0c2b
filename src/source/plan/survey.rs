//! The first pass: one search of each file's bytes, and a parse of the few that name a router.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use aho_corasick::{AhoCorasick, MatchKind};

use super::Project;
use crate::routers::syntax::Syntax;
use crate::routers::{Mode, Obstacle, Router, SWITCHES, Switch, Switching};
use crate::source::extract::Extract;
use crate::source::language::is_test;
use crate::source::text::{LineIndex, SourceText};
use crate::source::{Cause, Language, Skip, addresses, hash_code, server_paths, setup};

pub struct Surveyed<'a> {
    pub name: &'a str,
    pub language: Language,
    pub routers: Vec<RouterUse>,
    /// Whether it may have a hash address, or code that reads one.
    pub has_signs: bool,
    pub has_move_signs: bool,
    pub has_server_routes: bool,
    /// How much it looks like an app's page, if it is a whole page at all.
    pub page_rank: Option<u8>,
}

/// What a router's switch finds in one file.
pub struct RouterUse {
    pub router: Router,
    pub mode: Option<Mode>,
    pub is_by_hand: bool,
    pub routes: Vec<String>,
}

#[derive(Clone, Copy)]
enum Trigger {
    Router,
    Sign,
    MoveSign,
    ServerRoute,
}

/// Which kinds of trigger the text has, in the order of [`Trigger`].
fn triggers_in(text: &str) -> [bool; 4] {
    static SEARCH: LazyLock<(AhoCorasick, Vec<Trigger>)> = LazyLock::new(|| {
        let routers = SWITCHES.iter().flat_map(|(_, switch)| switch.triggers);
        // Up to 64 distinct words are searched with vector instructions.
        let distinct: BTreeMap<_, _> = (routers.map(|word| (*word, Trigger::Router)))
            .chain(hash_code::TRIGGERS.map(|word| (word, Trigger::Sign)))
            .chain(hash_code::MOVE_TRIGGERS.map(|word| (word, Trigger::MoveSign)))
            .chain(server_paths::TRIGGERS.map(|word| (word, Trigger::ServerRoute)))
            .collect();
        let (words, kinds): (Vec<_>, _) = distinct.into_iter().unzip();
        let searcher = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(words);
        (searcher.expect("a few short words"), kinds)
    });
    let ((searcher, kinds), mut found, mut from) = (&*SEARCH, [false; 4], 0);
    // One word may start inside another.
    while let Some(hit) = searcher.find(&text.as_bytes()[from..]) {
        found[kinds[hit.pattern()] as usize] = true;
        from += hit.start() + 1;
    }
    found
}

pub struct Surveyor<'a> {
    project: &'a Project<'a>,
    root: &'a str,
    saw_relative_address: AtomicBool,
}

impl<'a> Surveyor<'a> {
    pub fn new(project: &'a Project<'a>, root: &'a str) -> Self {
        Self { project, root, saw_relative_address: false.into() }
    }

    pub fn saw_relative_address(&self) -> bool {
        self.saw_relative_address.load(Ordering::Relaxed)
    }

    /// `None` for a file that no later step can want.
    pub fn survey(&self, name: &'a str) -> Result<Option<Box<Surveyed<'a>>>, (Skip, Option<Cause>)> {
        let language = Language::of(name).map_err(|skip| (skip, None))?;
        let unread = |cause| (Skip::Unreadable, Some(cause));
        let bytes =
            (self.project.read)(name).map_err(|error| unread(Cause::Unreadable(error.to_string())))?;
        let bytes = bytes.ok_or_else(|| unread(Cause::TooLarge))?;
        let text = &*SourceText::decode(&bytes).ok_or((Skip::NotSource, None))?.text;
        if let Some(skip) = language.skips(text) {
            return Err((skip, None));
        }

        let [names_a_router, has_hash_code, has_move_signs, has_server_routes] = triggers_in(text);
        let is_markup = matches!(language, Language::Markup | Language::Svelte);
        let is_code = language.is_script() || is_markup;
        if is_code && !self.saw_relative_address() && setup::has_relative_address(name, text) {
            self.saw_relative_address.store(true, Ordering::Relaxed);
        }
        let has_unparsed_signs = || {
            let mut signs = SWITCHES.iter().flat_map(|(_, switch)| switch.unparsed_signs);
            language == Language::OtherCode && signs.any(|(sign, _)| text.contains(sign))
        };
        let mut routers = Vec::new();
        if (names_a_router || has_hash_code) && is_code || has_unparsed_signs() {
            let extract = Extract::new(text, language);
            each_switch(self.project, name, self.root, &extract, |router, switching| {
                let (mode, is_by_hand) = (switching.mode, !switching.obstacles.is_empty());
                routers.push(RouterUse { router, mode, is_by_hand, routes: switching.routes });
            });
        }
        // A word that is in two lists is found as one of them.
        let has_signs = has_hash_code || names_a_router && is_code || addresses::may_be_in(text);
        let page_rank = is_markup.then(|| setup::page_rank(name, text)).flatten();
        let is_wanted = has_signs || has_move_signs || has_server_routes || !routers.is_empty() || is_code;
        let found =
            Surveyed { name, language, routers, has_signs, has_move_signs, has_server_routes, page_rank };
        Ok(is_wanted.then(|| Box::new(found)))
    }
}

/// Runs the switch of each router that the file names, but for those that a comment silences.
pub fn each_switch(
    project: &Project<'_>,
    name: &str,
    root: &str,
    extract: &Extract<'_>,
    mut take: impl FnMut(Router, Switching<'_>),
) {
    let version = |package: &str| {
        let version = project.dependency(name, package)?;
        version
            .rsplit('@')
            .next()?
            .split(|c: char| !c.is_ascii_digit())
            .find_map(|number| number.parse().ok())
    };
    // A test renders at the top of a simulated site.
    let root = if is_test(name) { "/" } else { root };
    let lines = LineIndex::new(extract.text);
    for (router, switch) in &SWITCHES {
        let mut switching = Switching::new(root, name, &version);
        if switch.triggers.iter().any(|word| extract.text.contains(word)) {
            extract.scripts.iter().for_each(|(script, _)| (switch.edit)(script, &mut switching));
        }
        if switching.mode.is_some() {
            switching.routes.extend(declared_paths(extract));
        }
        read_unparsed(switch, extract, &mut switching);
        let places = switching.patches.iter().map(|patch| patch.range.start);
        let is_silenced =
            places.chain(switching.obstacles.iter().map(|(at, _)| *at)).any(|at| lines.is_silenced(at));
        let is_used =
            switching.mode.is_some() || !switching.patches.is_empty() || !switching.routes.is_empty();
        if is_used && !is_silenced {
            take(*router, switching);
        }
    }
}

/// Most routers' tables name each route's `path`.
fn declared_paths<'s>(extract: &'s Extract<'s>) -> impl Iterator<Item = String> {
    let nodes = extract.scripts.iter().flat_map(|(script, _)| script.top().descendants());
    let paths = nodes.filter(|node| {
        matches!(node.syntax(), Syntax::Property | Syntax::Attribute) && node.name() == "path"
    });
    paths.filter_map(|path| Some(path.value()?.string()?.into()))
}

fn read_unparsed(switch: &Switch, extract: &Extract<'_>, switching: &mut Switching<'_>) {
    let mut signs = switch.unparsed_signs.iter().filter_map(|(sign, mode)| {
        extract.other_code.iter().find_map(|(start, code)| Some((start + code.find(sign)?, *mode)))
    });
    if let Some((at, mode)) = signs.next().filter(|_| switching.mode.is_none()) {
        switching.mode = Some(mode);
        let obstacle =
            if switch.triggers.is_empty() { Obstacle::NoSwitch } else { Obstacle::UnparsedLanguage };
        switching.obstacles.extend((mode != Mode::RealPaths).then_some((at, obstacle)));
    }
    // The script that does not parse may be the one with the router in it.
    let hides_router = |(range, _): &&(std::ops::Range<usize>, usize)| {
        switch.triggers.iter().any(|word| word.contains("Hash") && extract.text[range.clone()].contains(word))
    };
    if let Some((_, at)) = extract.broken.iter().find(hides_router) {
        switching.mode.get_or_insert(Mode::HashByDefault);
        switching.obstacles.push((*at, Obstacle::UnparsedLanguage));
    }
}
