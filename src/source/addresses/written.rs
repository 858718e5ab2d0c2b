//! One hash address as it stands in masked text, and the patches that turn it into a real one.

use std::ops::Range;

use percent_encoding::percent_decode_str;

use crate::address::{after_mark, holes};
use crate::routers::Patch;
use crate::source::extract::mask::{HOLE, JOINT, is_cover};

pub struct Written<'a> {
    /// Masked, from the address's first byte to its last.
    pub text: &'a str,
    /// In the masked text that it was found in.
    pub range: Range<usize>,
    /// The offset of `#` in `text`.
    pub mark: usize,
    /// No quote or bracket shows where it ends.
    is_in_a_sentence: bool,
}

fn ends_an_address(c: char) -> bool {
    c.is_whitespace() || c.is_control() && !is_cover(c) || "\"'`<>()[]|\\".contains(c)
}

/// Punctuation that may stand between an address and a word with no space, as in Chinese and Japanese.
fn parts_words(c: char) -> bool {
    !c.is_ascii() && "，。、；：！？（）【】「」『』《》〈〉“”«»…—".contains(c)
}

impl<'a> Written<'a> {
    /// The address around the `#` at `mark`, which starts no sooner than `from`.
    pub fn around(masked: &'a str, from: usize, mark: usize, is_prose: bool) -> Self {
        let lead = &masked[from..mark];
        let mut page = lead
            .rsplit(|c| ends_an_address(c) || parts_words(c) || ",;*".contains(c))
            .next()
            .unwrap_or_default();
        // The `n` of `\n`, and a name like the `href=` of `href=/#/a`.
        if lead[..lead.len() - page.len()].ends_with('\\') {
            page = page.strip_prefix(['n', 'r', 't']).unwrap_or(page);
        }
        if let Some((_, value)) = page.split_once('=').filter(|(name, _)| !name.contains(['/', '?'])) {
            page = value;
        }
        // Text may run into a full address: `_https://…` in Markdown, or any word of Chinese.
        let scheme = page.find("http://").into_iter().chain(page.find("https://")).min();
        let scheme = scheme.filter(|&at| !page[..at].contains(['/', '?', HOLE]));
        let page = page[scheme.unwrap_or(0)..].trim_start_matches(JOINT);
        let text_before = masked[..mark - page.len()].trim_end_matches(JOINT);
        let is_in_a_sentence =
            text_before.chars().next_back().map_or(is_prose, |last| !"\"'`(<".contains(last));
        let ends = |c| ends_an_address(c) || is_in_a_sentence && parts_words(c);
        let fragment = masked[mark..].split(ends).next().unwrap_or_default();
        let length = fragment.trim_end_matches([JOINT, '.', ',', ';', '*']).len();
        let range = mark - page.len()..mark + length;
        Self { text: &masked[range.clone()], range, mark: page.len(), is_in_a_sentence }
    }

    /// Before the query and the fragment.
    pub fn page(&self) -> &'a str {
        self.text[..self.mark].split('?').next().unwrap_or_default()
    }

    /// After the mark and its slash.
    pub fn route(&self) -> &'a str {
        after_mark(&self.text[self.mark + 1..])
    }

    /// Whether words may have run into its end, which its query would then be put after.
    pub fn has_no_clear_end(&self) -> bool {
        self.is_in_a_sentence && self.page().len() < self.mark && !self.route().is_ascii()
    }

    /// Whether an expression gives all of the route.
    pub fn is_computed(&self) -> bool {
        let route = self.route().trim_start_matches(JOINT);
        route.starts_with(['$', '%']) || route.starts_with(":splat") || route.starts_with(HOLE)
    }

    /// Gives the text from `kept` on the form `head` + `real`, where `real` has the holes of
    /// [`with_numbered_holes`]. `None` if that would take moving an expression.
    pub fn patches(&self, kept: usize, head: &str, real: &str) -> Option<Vec<Patch>> {
        let usual = with_numbered_holes(self.route());
        let decoded = |text| percent_decode_str(text).collect::<Vec<_>>();
        // The author's own spelling stays, unless the map or a query changes the path.
        let is_usual = self.page().len() == self.mark && decoded(real) == decoded(&usual);
        let new = format!("{head}{}", if is_usual { &usual } else { real });

        let (mut new_parts, mut copied) = (Vec::new(), 0);
        for (hole, number) in holes::find(&new).into_iter().zip(0..) {
            (new[hole.clone()] == numbered(number)).then_some(())?;
            new_parts.push(&new[copied..hole.start]);
            copied = hole.end;
        }
        new_parts.push(&new[copied..]);
        let old_parts = literal_parts(&self.text[kept..]);
        (old_parts.len() == new_parts.len()).then_some(())?;

        let mut patches = Vec::new();
        for (old, new) in old_parts.into_iter().zip(new_parts) {
            let old = kept + old.start..kept + old.end;
            if self.text[old.clone()] == *new {
                continue;
            }
            // Past a last expression there is no string to write in. And a quote could end this one.
            (!old.is_empty() && !new.contains(ends_an_address)).then_some(())?;
            // From the start of its string, so that the edit shows a whole address.
            let start = if old.start == kept {
                self.text[..kept].rfind(is_cover).map_or(0, |at| at + 1)
            } else {
                old.start
            };
            let range = self.range.start + start..self.range.start + old.end;
            patches.push(Patch { range, text: format!("{}{new}", &self.text[start..old.start]) });
        }
        Some(patches)
    }
}

/// What lies before, between and after the covered parts.
fn literal_parts(masked: &str) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), 0);
    while let Some(length) = masked[start..].find(is_cover) {
        parts.push(start..start + length);
        start = masked.len() - masked[start + length..].trim_start_matches(is_cover).len();
    }
    parts.push(start..masked.len());
    parts
}

fn numbered(number: usize) -> String {
    format!("{{{{{number}}}}}")
}

/// With `{{0}}`, `{{1}}` and so on for the covered parts.
pub fn with_numbered_holes(masked: &str) -> String {
    let parts = literal_parts(masked).into_iter().enumerate();
    parts.map(|(index, part)| index.checked_sub(1).map_or(String::new(), numbered) + &masked[part]).collect()
}
