//! Template expressions in an href, which must come through URL handling untouched.

use std::borrow::Cow;
use std::ops::Range;

const BRACKETS: [(&str, &str); 8] = [
    ("{{{", "}}}"),
    ("{{", "}}"),
    ("{%", "%}"),
    ("${", "}"),
    ("{", "}"),
    ("[[", "]]"),
    ("<%", "%>"),
    ("<?", "?>"),
];

/// The byte range of each expression, brackets included.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let mut holes: Vec<Range<usize>> = Vec::new();
    // A bracket that never closes is not looked for twice, which keeps this linear.
    let mut may_close = [true; BRACKETS.len()];
    for start in (0..text.len()).filter(|&at| matches!(text.as_bytes()[at], b'{' | b'$' | b'[' | b'<')) {
        if holes.last().is_some_and(|hole| start < hole.end) {
            continue;
        }
        for ((open, close), may_close) in BRACKETS.iter().zip(&mut may_close) {
            if *may_close && let Some(rest) = text[start..].strip_prefix(open) {
                if let Some(length) = rest.find(close) {
                    holes.push(start..start + open.len() + length + close.len());
                    break;
                }
                *may_close = false;
            }
        }
    }
    holes
}

/// Text with each expression swapped for a plain word that no URL parser changes.
pub struct Masked<'a> {
    pub text: Cow<'a, str>,
    holes: Vec<&'a str>,
}

const MARK: &str = "zq9hole";

impl<'a> Masked<'a> {
    pub fn new(original: &'a str) -> Self {
        let ranges = find(original);
        if ranges.is_empty() || original.contains(MARK) {
            return Self { text: Cow::Borrowed(original), holes: Vec::new() };
        }
        let (mut text, mut copied) = (String::new(), 0);
        for (index, hole) in ranges.iter().enumerate() {
            text += &format!("{}{MARK}{index}x", &original[copied..hole.start]);
            copied = hole.end;
        }
        text += &original[copied..];
        Self { text: Cow::Owned(text), holes: ranges.into_iter().map(|hole| &original[hole]).collect() }
    }

    pub fn has_holes(&self) -> bool {
        !self.holes.is_empty()
    }

    /// Whether an expression never closes, as when a quote inside it ends the attribute.
    pub(super) fn is_cut_short(&self) -> bool {
        self.text.contains(['{', '[', '<']) && BRACKETS.iter().any(|(open, _)| self.text.contains(open))
    }

    /// Signs of code with no brackets of its own: `' . $id . '`, `@(a + b)`, `~/`, `%PUBLIC_URL%/`.
    pub(super) fn has_other_code(&self) -> bool {
        let before = self.text.split(['#', '?']).next().unwrap_or_default();
        let is_variable = before.starts_with(['~', '@', '%']) || before.contains('$');
        is_variable
            || self.text.contains([' ', '"', '`'])
            || self.text.as_bytes().windows(2).any(|pair| matches!(pair, b"'." | b"'+" | b"@("))
    }

    /// Whether an expression could decide what comes before the route's first slash.
    pub(super) fn hides_the_start(&self) -> bool {
        if !self.has_holes() {
            return false;
        }
        let (before, fragment) = self.text.split_once('#').unwrap_or((&self.text, ""));
        let path = before.split('?').next().unwrap_or_default();
        path.contains(MARK) || fragment.trim_start_matches('!').starts_with(MARK)
    }

    /// Puts the expressions back into text made from [`Self::text`].
    pub fn restore(&self, text: String) -> String {
        if !self.has_holes() {
            return text;
        }
        let mut pieces = text.split(MARK);
        let mut restored = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let hole = piece
                .split_once('x')
                .and_then(|(index, rest)| Some([*self.holes.get(index.parse::<usize>().ok()?)?, rest]));
            restored.extend(hole.unwrap_or([MARK, piece]));
        }
        restored
    }
}
