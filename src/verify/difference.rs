//! What an old list of lines has that a new one lacks, and whether that is noise.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use serde::Serialize;
use tsify::Tsify;

use super::limits::SIDE_ROWS;
use super::noise::{ChangingContent, letters, without_clock};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum LineChange {
    Same,
    /// It changes by itself.
    Noise,
    Changed,
}

/// One row of an old screen beside a new one. A side is empty where it has no line there.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct SideBySide {
    pub old: String,
    pub new: String,
    pub change: LineChange,
}

/// The lines that differ after one that both lists have.
#[derive(Default)]
struct Stretch<'a> {
    old: Vec<&'a str>,
    new: Vec<&'a str>,
    /// Those of `old` that noise does not explain.
    gone: Vec<&'a str>,
    /// Those of `new` that are no noise.
    added: Vec<&'a str>,
}

/// A line, and how often the list had it before.
type SharedLine<'a> = Option<(&'a str, usize)>;

pub(super) struct Difference<'a>(IndexMap<SharedLine<'a>, Stretch<'a>>);

impl<'a> Difference<'a> {
    /// `here` was seen to change on this screen, and `anywhere` on any. Order does not count, as lists get shuffled.
    pub fn between(
        old: &'a [String],
        new: &'a [String],
        here: &ChangingContent,
        anywhere: &ChangingContent,
    ) -> Self {
        let mut gaps = IndexMap::<_, Stretch>::new();
        missing_from(new, old).for_each(|(anchor, line)| gaps.entry(anchor).or_default().old.push(line));
        missing_from(old, new).for_each(|(anchor, line)| gaps.entry(anchor).or_default().new.push(line));
        let all_letters = |lines: &[&str]| lines.iter().flat_map(|line| letters(line)).collect::<String>();
        gaps.retain(|_, gap| all_letters(&gap.old) != all_letters(&gap.new));
        gaps.values_mut().for_each(|gap| gap.explain(here, anywhere));
        Self(gaps)
    }

    pub fn gone(&self) -> Vec<&'a str> {
        self.0.values().flat_map(|gap| gap.gone.iter().copied()).collect()
    }

    pub fn added(&self) -> Vec<&'a str> {
        self.0.values().flat_map(|gap| gap.added.iter().copied()).collect()
    }

    pub fn has_noise(&self) -> bool {
        self.0.values().any(|gap| gap.gone.len() < gap.old.len())
    }

    /// Whether something stands in the place of all that is gone, as with a teaser.
    pub fn is_a_swap(&self) -> bool {
        self.0.values().all(|gap| gap.gone.len() <= gap.new.len())
    }

    /// Each gap, under the line before it.
    pub fn sides(&self) -> Vec<SideBySide> {
        let row = |old: &str, new: &str, change| {
            let short = |text: &str| text.chars().take(300).collect();
            SideBySide { old: short(old), new: short(new), change }
        };
        let rows = self.0.iter().flat_map(|(anchor, gap)| {
            let noise = |all: &[&'a str], counted: &[&str]| -> Vec<&'a str> {
                all.iter().copied().filter(|line| !counted.contains(line)).take(SIDE_ROWS).collect()
            };
            let pairs = |sides: [&[&str]; 2], change| -> Vec<_> {
                let line = |side: usize, place: usize| sides[side].get(place).copied().unwrap_or_default();
                let places = 0..sides[0].len().max(sides[1].len());
                places.map(|place| row(line(0, place), line(1, place), change)).collect()
            };
            let mut changed = pairs([&gap.gone, &gap.added], LineChange::Changed);
            changed.extend(pairs(
                [&noise(&gap.old, &gap.gone), &noise(&gap.new, &gap.added)],
                LineChange::Noise,
            ));
            anchor.map(|(line, _)| row(line, line, LineChange::Same)).into_iter().chain(changed)
        });
        rows.take(SIDE_ROWS).collect()
    }
}

impl Stretch<'_> {
    /// A changing line stands in for one old line, so a teaser cannot hide the passage beside it.
    fn explain(&mut self, here: &ChangingContent, anywhere: &ChangingContent) {
        let timeless = |lines: &[&str]| lines.iter().map(|line| without_clock(line)).collect::<HashSet<_>>();
        let (before, after) = (timeless(&self.old), timeless(&self.new));
        let old: Vec<_> =
            self.old.iter().copied().filter(|line| !after.contains(&without_clock(line))).collect();
        let new: Vec<_> =
            self.new.iter().copied().filter(|line| !before.contains(&without_clock(line))).collect();
        self.added = new.iter().copied().filter(|line| !anywhere.has(line)).collect();
        if old.len() <= new.len() - self.added.len() {
            return;
        }
        let known = old.iter().filter(|line| anywhere.has(line)).count();
        self.gone = old
            .iter()
            .copied()
            .filter(|line| !here.has(line) && (!anywhere.has(line) || known > new.len()))
            .collect();
        // Something is gone either way. This only keeps the teaser out of the evidence.
        let starts: HashSet<_> =
            new.iter().filter(|line| anywhere.has(line)).map(|line| first_word(line)).collect();
        if self.gone.iter().any(|line| !starts.contains(first_word(line))) {
            self.gone.retain(|line| !starts.contains(first_word(line)));
        }
        if self.gone.is_empty() && new.len() <= old.len() {
            self.added.clear();
        }
    }
}

fn first_word(line: &str) -> &str {
    line.split(' ').next().unwrap_or_default()
}

/// The lines of `own` that `other` lacks, each with the last line before it that both have.
fn missing_from<'a>(
    other: &'a [String],
    own: &'a [String],
) -> impl Iterator<Item = (SharedLine<'a>, &'a str)> {
    let mut counts = HashMap::<&str, (usize, usize)>::default();
    other.iter().for_each(|line| counts.entry(line).or_default().0 += 1);
    let mut anchor = None;
    own.iter().filter_map(move |line| {
        let (theirs, seen) = counts.entry(line).or_default();
        *seen += 1;
        if seen > theirs {
            return Some((anchor, &**line));
        }
        anchor = Some((&**line, *seen));
        None
    })
}
