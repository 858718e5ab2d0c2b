//! A screen's fingerprint, and how alike two screens are.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::html::{Html, visible_text};

const EXCERPT_CHARS: usize = 400;
const SKETCH_SIZE: usize = 128;

/// Small, whatever the size of the page. Saved audits hold these, so the hashes must not change.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Tsify)]
pub struct Fingerprint {
    pub title: String,
    /// The start of the text.
    pub excerpt: String,
    pub words: u32,
    /// A hash of all the words, in order.
    pub digest: u32,
    /// The smallest hashes of the pairs of neighbouring words, in ascending order.
    pub sketch: Vec<u32>,
}

impl Fingerprint {
    pub fn new(title: &str, text: &str) -> Self {
        let (mut words, mut digest, mut previous) = (0, 0, 0);
        let mut sketch = Vec::new();
        for word in words_of(text) {
            let word = word.chars().flat_map(char::to_lowercase).fold(0, |hash, c| mix(hash, c.into()));
            let pair = mix(mix(0, previous), word);
            if let Err(place @ ..SKETCH_SIZE) = sketch.binary_search(&pair) {
                sketch.insert(place, pair);
                sketch.truncate(SKETCH_SIZE);
            }
            (words, digest, previous) = (words + 1, mix(digest, word), word);
        }
        Self { title: excerpt(title), excerpt: excerpt(text), words, digest, sketch }
    }

    /// Markup does not say what CSS hides, so compare this only with another screen made from markup.
    pub fn of_html(html: &Html<'_>) -> Self {
        Self::new(&html.title(), &visible_text(&html.written(&(0..html.bytes().len()))))
    }

    pub fn is_blank(&self) -> bool {
        self.words == 0
    }

    /// The same title and the same words. Two screens of one app may differ in a single word, so
    /// nothing less will do; for a page with a clock or a random teaser, see [`Self::is_nearer_to`].
    pub fn is_same(&self, other: &Self) -> bool {
        (&self.title, self.words, self.digest) == (&other.title, other.words, other.digest)
    }

    /// The share of their text that two screens have in common, from 0 to 100. An estimate for long texts.
    pub fn likeness(&self, other: &Self) -> u32 {
        // A full sketch says nothing of the hashes past its last.
        let end = |screen: &Self| screen.sketch.get(SKETCH_SIZE - 1).copied().unwrap_or(u32::MAX);
        let end = end(self).min(end(other));
        let [ours, theirs] =
            [self, other].map(|screen| &screen.sketch[..screen.sketch.partition_point(|&hash| hash <= end)]);
        let shared = ours.iter().filter(|hash| theirs.binary_search(hash).is_ok()).count();
        (shared * 100).checked_div((ours.len() + theirs.len()).saturating_sub(shared)).unwrap_or(100) as u32
    }

    /// Whether its text has the pair of words with this hash. `None` where the sketch does not reach that far.
    pub fn has_pair(&self, hash: u32) -> Option<bool> {
        let is_in_reach = self.sketch.get(SKETCH_SIZE - 1).is_none_or(|last| hash <= *last);
        is_in_reach.then(|| self.sketch.binary_search(&hash).is_ok())
    }

    /// Whether this is more like `wanted` than like `rival`, such as the home screen.
    pub fn is_nearer_to(&self, wanted: &Self, rival: &Self) -> bool {
        let nearness = |other: &Self| (self.is_same(other), self.title == other.title, self.likeness(other));
        nearness(wanted) > nearness(rival)
    }
}

/// Thai, Lao, Chinese and Japanese are written without spaces, so each of their characters ends a word.
fn words_of(text: &str) -> impl Iterator<Item = &str> {
    let is_unspaced = |c| matches!(c, '\u{e00}'..='\u{eff}' | '\u{2e80}'..='\u{9fff}');
    text.split_whitespace().flat_map(move |word| word.split_inclusive(is_unspaced))
}

pub(crate) fn mix(hash: u32, value: u32) -> u32 {
    let hash = (hash ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b1);
    hash ^ (hash >> 15)
}

fn excerpt(text: &str) -> String {
    let mut characters =
        text.split_whitespace().flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
    let mut excerpt: String = characters.by_ref().take(EXCERPT_CHARS).collect();
    excerpt.extend(characters.next().map(|_| '…'));
    excerpt
}
