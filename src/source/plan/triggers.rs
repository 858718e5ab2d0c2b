//! One search of a file for every word that makes it worth parsing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::routers::SWITCHES;
use crate::source::{hash_code, server_paths};

#[derive(Clone, Copy)]
enum Trigger {
    Router,
    Route,
    MoveSign,
    ServerRoute,
}

struct TriggerSearch {
    /// Up to 64 words are searched with vector instructions, and up to 32 twice as fast. So most files get
    /// only a search for the parts that many of the words share, and for the other words.
    stems: AhoCorasick,
    words: AhoCorasick,
    kinds: Vec<Trigger>,
}

static SEARCH: LazyLock<TriggerSearch> = LazyLock::new(|| {
    let routers = SWITCHES.iter().flat_map(|(_, switch)| switch.triggers);
    let distinct: BTreeMap<_, _> = (routers.map(|word| (*word, Trigger::Router)))
        .chain([("<Route", Trigger::Route)])
        .chain(hash_code::MOVE_TRIGGERS.map(|word| (word, Trigger::MoveSign)))
        .chain(server_paths::TRIGGERS.map(|word| (word, Trigger::ServerRoute)))
        .collect();
    let stem = |word: &'static str| {
        ["oute", "hash", "Hash"].into_iter().find(|stem| word.contains(stem)).unwrap_or(word)
    };
    let search = |words: BTreeSet<&str>| {
        AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(words).expect("a few short words")
    };
    TriggerSearch {
        stems: search(distinct.keys().copied().map(stem).collect()),
        words: search(distinct.keys().copied().collect()),
        kinds: distinct.into_values().collect(),
    }
});

/// Which kinds of trigger the text has, in the order of [`Trigger`].
pub fn triggers_in(text: &str) -> [bool; 4] {
    let mut found = [false; 4];
    let mut from = if SEARCH.stems.find(text).is_some() { 0 } else { text.len() };
    // One word may start inside another.
    while let Some(hit) = SEARCH.words.find(&text.as_bytes()[from..]) {
        found[SEARCH.kinds[hit.pattern()] as usize] = true;
        from += hit.start() + 1;
    }
    found
}
