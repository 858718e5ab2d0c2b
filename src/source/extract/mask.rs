//! Copies of text, byte for byte as long, with the parts that are not literal covered.

use std::ops::Range;

/// Covers an expression.
pub const HOLE: char = '\u{1}';
/// Covers what joins the parts of a string: quotes, and ` + `.
pub const JOINT: char = '\u{2}';

pub fn is_cover(c: char) -> bool {
    c == HOLE || c == JOINT
}

/// `range` is on the boundaries of characters, and `with` is ASCII.
pub fn cover(text: &mut String, range: Range<usize>, with: char) {
    text.replace_range(range.clone(), &with.to_string().repeat(range.len()));
}

/// An expression or a comment of a template language.
pub struct Hole {
    pub range: Range<usize>,
    /// Inside the brackets. A comment has none.
    pub code: Option<Range<usize>>,
}

const COMMENTS: [(&str, &str); 7] = [
    ("{{!--", "--}}"),
    ("{{--", "--}}"),
    ("{{!", "}}"),
    ("{# ", "#}"),
    ("<%--", "--%>"),
    ("<%#", "%>"),
    ("@*", "*@"),
];
const BRACKETS: [(&str, &str); 8] = [
    ("{{{", "}}}"),
    ("{{", "}}"),
    ("{%", "%}"),
    ("<%", "%>"),
    ("<?php", "?>"),
    ("<?=", "?>"),
    ("${", "}"),
    ("#{", "}"),
];

/// Finds holes from left to right. A bracket that never closes is not looked for twice, which keeps this linear.
#[derive(Default)]
pub struct HoleFinder {
    never_closed: [bool; COMMENTS.len() + BRACKETS.len()],
    has_open_brace: bool,
}

impl HoleFinder {
    pub fn may_start(byte: u8) -> bool {
        matches!(byte, b'{' | b'<' | b'$' | b'#' | b'@')
    }

    pub fn at(&mut self, text: &str, start: usize) -> Option<Hole> {
        for (index, (open, close)) in COMMENTS.iter().chain(&BRACKETS).enumerate() {
            let Some(rest) = text[start..].strip_prefix(open).filter(|_| !self.never_closed[index]) else {
                continue;
            };
            // AngularJS's `#{{path}}` is no `#{…}` of Ruby's.
            if *open == "#{" && rest.starts_with('{') {
                continue;
            }
            let inside = start + open.len();
            let (end, length) = match rest.find(close) {
                Some(length) => (inside + length + close.len(), length),
                None if *open == "<?php" => (text.len(), rest.len()),
                None => {
                    self.never_closed[index] = true;
                    continue;
                }
            };
            return Some(Hole {
                range: start..end,
                code: (index >= COMMENTS.len()).then_some(inside..inside + length),
            });
        }
        None
    }

    /// Svelte's `{…}`, which may hold braces of its own.
    pub fn braces_at(&mut self, text: &str, start: usize) -> Option<Hole> {
        let rest = text[start..].strip_prefix('{').filter(|_| !self.has_open_brace)?;
        let mut depth = 1;
        let length = rest.bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        });
        self.has_open_brace = length.is_none();
        let end = start + 1 + length?;
        // `{#if …}` and `{@const …}` start with a word that is not JavaScript.
        let keyword =
            if rest.starts_with(['#', ':', '@', '/']) { text[start..end].find(' ') } else { Some(1) };
        Some(Hole { range: start..end + 1, code: keyword.map(|length| start + length..end) })
    }
}

fn covered(text: &str, with: char, is_wanted: impl Fn(&str) -> bool, has_braces: bool) -> String {
    let (mut masked, mut finder, mut next) = (text.to_owned(), HoleFinder::default(), 0);
    for start in (0..text.len()).filter(|&at| HoleFinder::may_start(text.as_bytes()[at])) {
        if start < next || !is_wanted(&text[start..]) {
            continue;
        }
        let hole = finder.at(text, start).map(|hole| hole.range);
        if let Some(range) = hole.or_else(|| named_hole(text, start).filter(|_| has_braces)) {
            next = range.end;
            cover(&mut masked, range, with);
        }
    }
    masked
}

/// `{id}`, as in Python, C# and Svelte.
fn named_hole(text: &str, start: usize) -> Option<Range<usize>> {
    let rest = text[start..].strip_prefix('{')?;
    let length = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_.$".contains(c))?;
    rest[length..].starts_with('}').then_some(start..start + length + 2)
}

/// One address, or the text around one, with each template expression covered.
pub fn with_holes(text: &str) -> String {
    covered(text, HOLE, |rest| !rest.starts_with("@*"), true)
}

/// A script with each of a server's expressions turned into a name, so that it can be parsed.
pub fn as_names(code: &str) -> String {
    covered(code, '_', |rest| ["{{", "<%", "<?"].iter().any(|open| rest.starts_with(open)), false)
}
