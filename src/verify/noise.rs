//! What changes by itself, and so says nothing of a move.

use foldhash::{HashMap, HashSet};

use super::baseline::content_of;
use super::place::without_build_hash;
use crate::address::MARK_CHARACTERS;
use crate::engine::content::AssetKind;
use crate::engine::reason::Reason;
use crate::site::saved::Visit;
use crate::wording::is_among;

const UNITS: &str = "second seconds minute minutes hour hours day days week weeks";
/// These make a length of time count from now.
const FROM_NOW: &str = "ago in left remaining since until";
const CALENDAR: &str = "ago am pm \
    jan january feb february mar march apr april may jun june jul july aug august sep sept september \
    oct october nov november dec december mon monday tue tuesday wed wednesday thu thursday fri friday \
    sat saturday sun sunday";

/// The lines, images, fields and link targets that some loads of a screen had, and others lacked.
#[derive(Debug, Clone, Default)]
pub(super) struct ChangingContent(HashSet<String>);

impl ChangingContent {
    /// A load that was cut short lacks things for another reason.
    pub fn among<'a>(loads: impl Iterator<Item = &'a Visit>) -> Self {
        let counts: Vec<_> = loads
            .filter(|load| matches!(load.doubt, None | Some(Reason::ScriptLost(_))))
            .map(items_of)
            .collect();
        let differs = |item: &&String| counts.iter().any(|count| count.get(*item) != counts[0].get(*item));
        Self(counts.iter().flat_map(HashMap::keys).filter(differs).cloned().collect())
    }

    pub fn add(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    pub fn has(&self, item: &str) -> bool {
        self.0.contains(item)
    }

    /// A screen's lines, less what changes by itself.
    pub fn steady_lines(&self, screen: &Visit) -> Vec<String> {
        let lines = content_of(screen).lines.iter().map(|line| (line, without_clock(line)));
        // A line with a clock counts, whether or not it was seen to tick.
        let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
        let is_steady =
            |(line, timeless): &(&String, String)| !self.has(line) || digits(timeless) < digits(line);
        lines.filter(is_steady).map(|(_, timeless)| timeless).collect()
    }
}

fn items_of(visit: &Visit) -> HashMap<String, usize> {
    let content = content_of(visit);
    let links = content.links.iter().map(|link| link.url.clone());
    let mut counts = HashMap::default();
    for item in
        content.lines.iter().cloned().chain(images_of(visit)).chain(links).chain(content.fields.clone())
    {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

pub(super) fn images_of(visit: &Visit) -> Vec<String> {
    let images = content_of(visit).assets.iter().filter(|asset| asset.kind == AssetKind::Image);
    images.map(|image| without_build_hash(&image.url)).collect()
}

/// The letters and digits of a line, less its times and dates. Other numbers count: “0 items” is not “3 items”,
/// nor “0 hours” “24 hours”.
pub(super) fn without_clock(line: &str) -> String {
    let words: Vec<_> =
        line.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric())).collect();
    let how_many = |list| words.iter().filter(|word| is_among(list, word)).count();
    let is_counting = how_many(FROM_NOW) > 0 || how_many(UNITS) > 1;
    let is_calendar = |word: &&str| is_among(CALENDAR, word) || is_counting && is_among(UNITS, word);
    let digits = |word: &str| word.bytes().filter(u8::is_ascii_digit).count();
    let is_time = |word: &str| {
        digits(word) >= 10
            || digits(word) >= 3 && word.contains(':')
            || digits(word) >= 5 && word.matches(['-', '/', '.']).count() == 2
    };
    let near = |place: usize| &words[place.saturating_sub(2)..words.len().min(place + 3)];
    let is_clock = |&(place, word): &(usize, &&str)| match digits(word) {
        0 => is_calendar(word) && near(place).iter().any(|other| digits(other) > 0),
        _ => is_time(word) || near(place).iter().any(is_calendar),
    };
    words.iter().enumerate().filter(|word| !is_clock(word)).flat_map(|(_, word)| letters(word)).collect()
}

/// Spacing changes with the layout, and an address in the text loses its mark.
pub(super) fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace() && !MARK_CHARACTERS.contains(c))
}
