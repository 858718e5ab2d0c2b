//! Changes to code that keep to the file's own quotes, indentation and line ends.

use std::ops::Range;

use super::Switching;
use crate::routers::syntax::{Node, Syntax};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Patch {
    /// In bytes of the file's text.
    pub range: Range<usize>,
    pub text: String,
}

impl Patch {
    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self { range: at..at, text: text.into() }
    }

    /// What goes between something new and what starts at `at`: a line of its own if that has one.
    pub fn gap_before(text: &str, at: usize) -> Option<&str> {
        let before = text[..at].trim_end_matches([' ', '\t']).strip_suffix('\n')?;
        Some(&text[before.strip_suffix('\r').unwrap_or(before).len()..at])
    }

    pub fn line_end(text: &str) -> &'static str {
        if text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) { "\r\n" } else { "\n" }
    }
}

/// `code` is written with double quotes.
fn styled(beside: Node<'_>, code: &str) -> String {
    let mut strings =
        beside.script().all(Syntax::Quoted).filter(|text| text.inside(Syntax::Attribute).is_none());
    match strings.next().is_some_and(|first| first.text().starts_with('\'')) {
        true => code.replace('"', "'"),
        false => code.into(),
    }
}

impl Switching<'_> {
    fn patch(&mut self, range: Range<usize>, text: String) {
        let patch = Patch { range, text };
        // A shorthand, such as `import { a }`, is two nodes in one place.
        if !self.patches.contains(&patch) {
            self.patches.push(patch);
        }
    }

    pub(crate) fn replace(&mut self, node: Node<'_>, code: &str) {
        self.patch(node.range(), styled(node, code));
    }

    /// Keeps the quotes.
    pub(crate) fn replace_string(&mut self, string: Node<'_>, text: &str) {
        if string.string() != Some(text) {
            self.patch(string.range().start + 1..string.range().end - 1, text.into());
        }
    }

    pub(crate) fn insert_before(&mut self, node: Node<'_>, code: &str) {
        self.patch(node.range().start..node.range().start, styled(node, code));
    }

    pub(crate) fn insert_after(&mut self, node: Node<'_>, code: &str) {
        self.patch(node.range().end..node.range().end, styled(node, code));
    }

    /// Runs `code` just before the call `node`.
    pub(crate) fn run_before(&mut self, node: Node<'_>, code: &str) {
        let Some(statement) = node.inside(Syntax::Statement).filter(|it| it.inside(Syntax::Block).is_some())
        else {
            self.insert_before(node, &format!("({code}, "));
            return self.insert_after(node, ")");
        };
        let (text, start) = (node.script().text, statement.range().start);
        let gap = Patch::gap_before(text, start).or((start == 0).then(|| Patch::line_end(text)));
        let end = if gap.is_some() && !statement.text().ends_with(';') { "" } else { ";" };
        self.insert_before(statement, &format!("{code}{end}{}", gap.unwrap_or(" ")));
    }

    pub(crate) fn add_argument(&mut self, call: Node<'_>, code: &str) {
        let end = call.range().end;
        match call.value() {
            Some(_) => {
                // Past the last argument's own cast and brackets.
                let last = call.descendants().map(|part| part.range().end).max().unwrap_or(end - 1);
                let at = end - 1 - call.script().text[last..end - 1].trim_start_matches(')').len();
                self.patch(at..at, styled(call, &format!(", {code}")));
            }
            None if call.text().ends_with(')') => self.patch(end - 1..end - 1, styled(call, code)),
            None => self.insert_after(call, &format!("({code})")),
        }
    }

    /// Sets options in `object`, or else gives `call` a new last argument with them.
    pub(crate) fn set_options(
        &mut self,
        call: Node<'_>,
        object: Option<Node<'_>>,
        options: &[(&str, String)],
    ) {
        match object {
            Some(object) => self.set(object, options),
            None if options.is_empty() => {}
            None => self.add_argument(call, &format!("{{ {} }}", listed(options.iter(), " "))),
        }
    }

    pub(crate) fn set(&mut self, object: Node<'_>, options: &[(&str, String)]) {
        let mut missing = Vec::new();
        for option @ (key, code) in options {
            match object.property(key).and_then(|property| Some((property, property.value()?))) {
                Some((property, value)) if property.range() == value.range() => {
                    self.replace(property, &format!("{key}: {code}"));
                }
                Some((_, value)) => self.replace(value, code),
                None => missing.push(option),
            }
        }
        match object.child(0) {
            _ if missing.is_empty() => {}
            Some(first) => {
                // Straight after the brace, so that a comment stays with the property that it is about.
                let gap = Patch::gap_before(object.script().text, first.range().start);
                let space = gap.unwrap_or(" ");
                let listed = listed(missing.into_iter(), space);
                let at = object.range().start + 1;
                match gap {
                    Some(gap) => self.patch(at..at, styled(object, &format!("{gap}{listed},"))),
                    None => self.insert_before(first, &format!("{listed}, ")),
                }
            }
            None => {
                let at = object.range().start + 1;
                self.patch(at..at, styled(object, &format!(" {} ", listed(missing.into_iter(), " "))));
            }
        }
    }

    /// Takes an item out of a list, with its comma.
    pub(crate) fn remove(&mut self, item: Node<'_>) {
        let (text, Range { start, end }) = (item.script().text, item.range());
        let before = text[..start].trim_end();
        let range = match text[end..].trim_start().strip_prefix(',') {
            _ if item.is(Syntax::Attribute) => before.len()..end,
            Some(rest) => match Patch::gap_before(text, start) {
                Some(gap) if rest.starts_with(['\r', '\n']) => start - gap.len()..text.len() - rest.len(),
                _ => start..text.len() - rest.trim_start_matches(' ').len(),
            },
            None => before.strip_suffix(',').map_or(start, str::len)..end,
        };
        self.patch(range, String::new());
    }

    /// Takes out an option, and with it an object that is a call's last argument and has no other.
    pub(crate) fn remove_option(&mut self, property: Node<'_>) {
        let is_last_argument =
            |object: &Node<'_>| object.inside(Syntax::Call).and_then(Node::value) == Some(*object);
        let emptied = property.parent().filter(|object| object.child(1).is_none()).filter(is_last_argument);
        self.remove(emptied.unwrap_or(property));
    }
}

fn listed<'a>(options: impl Iterator<Item = &'a (&'a str, String)>, space: &str) -> String {
    options.map(|(key, code)| format!("{key}: {code}")).collect::<Vec<_>>().join(&format!(",{space}"))
}
