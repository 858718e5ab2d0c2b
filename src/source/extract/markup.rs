//! HTML, servers' templates, and Vue and Svelte files.
//!
//! A template's expressions are covered before the HTML tokenizer runs, as they may hold quotes and `>`.

use std::ops::Range;
use std::sync::LazyLock;

use super::mask::{HOLE, Hole, HoleFinder, cover};
use super::{Extract, unparsed};
use crate::html::{Html, Interest, starts_with};
use crate::source::Language;
use crate::source::addresses::Usage;

/// Templates in `<script>` elements of templates, and so on.
const DEEPEST: u8 = 3;

pub struct StartingTag<'t> {
    /// In lower case.
    pub name: String,
    pub range: Range<usize>,
    pub attributes: Vec<(&'t str, Range<usize>)>,
}

impl StartingTag<'_> {
    pub fn attribute(&self, name: &str) -> Option<Range<usize>> {
        self.attributes
            .iter()
            .find(|(found, _)| found.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.clone())
    }
}

fn is_tag(text: &str, name: &str) -> bool {
    let rest = text.as_bytes().get(1..).filter(|_| text.starts_with('<')).unwrap_or_default();
    rest.split_at_checked(name.len()).is_some_and(|(found, after)| {
        found.eq_ignore_ascii_case(name.as_bytes())
            && after.first().is_some_and(|next| next.is_ascii_whitespace() || b"/>".contains(next))
    })
}

pub fn starts_a_sample(text: &str) -> bool {
    ["code", "pre", "samp", "kbd", "textarea"].iter().any(|name| is_tag(text, name))
}

/// Where `</name` next starts, or the end.
fn closing(text: &str, from: usize, name: &str) -> usize {
    let closers = memchr::memmem::find_iter(&text.as_bytes()[from..], "</").map(|at| from + at);
    closers.into_iter().find(|&at| starts_with(&text.as_bytes()[at + 2..], name)).unwrap_or(text.len())
}

/// Covers the holes, and hides from the tokenizer the elements whose content it would leave out, or
/// that would never end where a component closes them with `/>`.
fn masked(text: &str, language: Language) -> (String, Vec<Hole>) {
    let (mut masked, mut holes, mut finder, mut next) =
        (text.to_owned(), Vec::new(), HoleFinder::default(), 0);
    for at in (0..text.len()).filter(|&at| HoleFinder::may_start(text.as_bytes()[at])) {
        let rest = &text[at..];
        if at < next {
            continue;
        } else if rest.starts_with("<!--") {
            next = rest.find("-->").map_or(text.len(), |end| at + end);
        } else if let Some(name) = ["script", "style"].into_iter().find(|name| is_tag(rest, name)) {
            next = closing(text, at, name);
        } else if ["template", "textarea", "iframe", "title"].iter().any(|name| is_tag(rest, name)) {
            cover(&mut masked, at + 1..at + 2, 'x');
        } else if let Some(hole) = match language {
            Language::Svelte => finder.braces_at(text, at),
            _ => finder.at(text, at),
        } {
            cover(&mut masked, hole.range.clone(), HOLE);
            next = hole.range.end;
            holes.push(hole);
        }
    }
    // It would take a leading U+FEFF for a BOM, and count from after it.
    if masked.starts_with('\u{feff}') {
        cover(&mut masked, 0..3, ' ');
    }
    (masked, holes)
}

impl<'t> Extract<'t> {
    pub(super) fn add_markup(&mut self, range: Range<usize>, language: Language, depth: u8) {
        static EVERY_TAG: LazyLock<Interest> = LazyLock::new(|| Interest::new("*"));
        let (text, start) = (&self.text[range.clone()], range.start);
        let shifted = |range: Range<usize>| start + range.start..start + range.end;
        let (mut rest, holes) = masked(text, language);
        let mut tags = Vec::new();
        let Ok(html) = Html::served(rest.as_bytes(), Some("utf-8")) else {
            return self.broken.push((range, start));
        };
        html.each_tag(&EVERY_TAG, |tag| {
            let name = text[tag.range.start + 1..]
                .split([' ', '\t', '\r', '\n', '/', '>'])
                .next()
                .unwrap_or_default();
            let attributes = tag.attributes().map(|(name, value)| {
                let at = name.as_ptr().addr() - html.bytes().as_ptr().addr();
                (text.get(at..at + name.len()).unwrap_or_default(), shifted(value))
            });
            let (name, range) = (name.to_ascii_lowercase(), shifted(tag.range.clone()));
            tags.push(StartingTag { name, range, attributes: attributes.collect() });
        });
        drop(html);

        // What is still in `rest` after this is the text between the tags.
        let (mut samples, mut usages) = (Vec::<Range<usize>>::new(), Vec::new());
        for tag in &tags {
            let (opens, content) = (tag.range.start - start, tag.range.end - start);
            let mut taken = opens..content;
            let is_in_sample = samples.last().is_some_and(|sample| sample.contains(&opens));
            let has_content = !text[taken.clone()].ends_with("/>");
            if has_content && !is_in_sample && starts_a_sample(&text[opens..]) {
                samples.push(opens..closing(text, content, &tag.name));
            } else if matches!(&*tag.name, "script" | "style") && has_content {
                taken.end = closing(text, content, &tag.name);
                if tag.name == "script" && !is_in_sample {
                    self.add_script_element(tag, shifted(content..taken.end), depth);
                }
            }
            if !is_in_sample {
                usages.extend(
                    tag.attributes
                        .iter()
                        .map(|(name, value)| self.add_attribute(tag, name, value, &rest, start)),
                );
            }
            cover(&mut rest, taken, ' ');
        }
        for hole in holes {
            let in_sample = samples.partition_point(|sample| sample.end <= hole.range.start);
            let is_in_sample =
                samples.get(in_sample).is_some_and(|sample| sample.contains(&hole.range.start));
            let Some(code) = hole.code.filter(|_| !is_in_sample) else { continue };
            let whole = shifted(hole.range);
            let attribute = usages.get(usages.partition_point(|(value, _)| value.end < whole.end));
            match attribute.filter(|(value, _)| value.start <= whole.start) {
                _ if self.text[whole.clone()].starts_with('<') => self.add_other_code(shifted(code)),
                Some((value, usage)) if *value == whole => self.add_expression(shifted(code), *usage),
                Some((value, _)) if value.start < whole.start => {
                    self.add_expression(shifted(code), Usage::Inspected)
                }
                _ => self.add_expression(shifted(code), Usage::Unknown),
            }
        }
        samples.into_iter().for_each(|sample| cover(&mut rest, sample, ' '));
        self.add_passage(start, unparsed::text(&rest), Usage::Prose);
        self.tags.extend(tags);
    }

    fn add_script_element(&mut self, tag: &StartingTag<'_>, content: Range<usize>, depth: u8) {
        let value =
            |name| tag.attribute(name).map_or(String::new(), |value| self.text[value].to_ascii_lowercase());
        let (kind, language) = (value("type"), value("lang"));
        match (&*kind, &*language) {
            _ if self.text[content.clone()].trim().is_empty() => {}
            ("importmap", _) => {}
            (_, "ts") => self.add_script(content, Language::TypeScript),
            (_, "tsx") => self.add_script(content, Language::Tsx),
            (_, "coffee") => self.add_other_code(content),
            _ if kind.contains("json") => self.add_script(content, Language::Json),
            ("" | "module" | "text/babel" | "text/jsx", _) => self.add_script(content, Language::JavaScript),
            _ if kind.ends_with("script") => self.add_script(content, Language::JavaScript),
            _ if depth < DEEPEST => self.add_markup(content, Language::Markup, depth + 1),
            _ => {}
        }
    }

    /// `masked` is the markup from `start` on. Gives the value's range, and its use.
    fn add_attribute(
        &mut self,
        tag: &StartingTag<'_>,
        name: &str,
        value: &Range<usize>,
        masked: &str,
        start: usize,
    ) -> (Range<usize>, Usage) {
        let text = &masked[value.start - start..value.end - start];
        if !self.text[value.clone()].contains(['#', '.']) {
            return (value.clone(), Usage::Unknown);
        }
        let usage = match Usage::of_name(name) {
            _ if tag.name == "base" => Usage::NoAddress,
            Usage::Link => {
                Usage::of_href(text, &Vec::from_iter(tag.attributes.iter().take(100).map(|(name, _)| *name)))
            }
            _ if name == "src" && tag.name != "iframe" => Usage::NoAddress,
            usage => usage,
        };
        if text.starts_with(HOLE) && text.trim_matches(HOLE).is_empty() {
        } else if ["@", "(", "on", "v-on", "x-on", "ng-click", "data-ng-click"]
            .iter()
            .any(|start| name.starts_with(start))
        {
            self.add_expression(value.clone(), Usage::Unknown);
        } else if [":", "[", "v-", "x-"].iter().any(|start| name.starts_with(start)) {
            self.add_expression(value.clone(), usage);
        } else if let Some(code) = text.strip_prefix("javascript:") {
            self.add_expression(value.end - code.len()..value.end, Usage::Unknown);
        } else {
            self.add_passage(value.start, text.to_owned(), usage);
        }
        (value.clone(), usage)
    }
}
