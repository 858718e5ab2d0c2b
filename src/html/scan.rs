//! Start tags as a browser would see them, on top of lol_html.
//!
//! lol_html builds no tree, so it is wrong after a few constructs: it reads `<template>` as live,
//! `<noscript>` as text, and stays inside an `<svg>` that closed itself or was closed by its
//! parent. At each of those the scan starts again, from a clean state, at the right offset.
//! Limit: where a browser clones an unclosed `<a>` into later blocks, the one written tag is seen once.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use lol_html::errors::RewritingError;
use lol_html::html_content::{Attribute, Element};
use lol_html::{ElementContentHandlers, HandlerResult, HtmlRewriter, MemorySettings, Selector, Settings};

use super::Form;
use crate::{Error, Result, limits};

/// The tags that a scan stops at. Naming few keeps the parser on its fast path.
pub struct Interest(Selector);

impl Interest {
    /// `names` is a list like `a,area`, or `*`.
    pub fn new(names: &str) -> Self {
        Self(format!("{names},template,noscript,svg,math").parse().expect("a list of tag names"))
    }
}

pub struct Tag<'a> {
    bytes: &'a [u8],
    /// Where the parser's own offsets start in `bytes`.
    origin: usize,
    element: &'a dyn Parsed,
    name: &'a [u8],
    /// From `<` to just past `>`.
    pub range: Range<usize>,
}

/// Hides the lifetimes of lol_html's element from visitors.
trait Parsed {
    fn attributes(&self) -> &[Attribute<'_>];
    fn namespace(&self) -> &'static str;
}

impl Parsed for Element<'_, '_> {
    fn attributes(&self) -> &[Attribute<'_>] {
        Element::attributes(self)
    }

    fn namespace(&self) -> &'static str {
        self.namespace_uri()
    }
}

impl<'a> Tag<'a> {
    fn new(bytes: &'a [u8], origin: usize, element: &'a Element<'_, '_>) -> Self {
        let range = shift(element.source_location().bytes(), origin);
        let mut words =
            bytes[range.start + 1..range.end].split(|b| b.is_ascii_whitespace() || b"/>".contains(b));
        Self { bytes, origin, element, name: words.next().unwrap_or_default(), range }
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    pub fn is_html(&self) -> bool {
        self.element.namespace().ends_with("xhtml")
    }

    pub fn is_svg(&self) -> bool {
        self.element.namespace().ends_with("svg")
    }

    /// Each attribute's name as written, and the range of its value without quotes.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a [u8], Range<usize>)> {
        self.element.attributes().iter().filter_map(|attribute| {
            let name = shift(attribute.name_source_location()?.bytes(), self.origin);
            let value = attribute.value_source_location().map(|value| shift(value.bytes(), self.origin));
            Some((&self.bytes[name.clone()], value.unwrap_or(name.end..name.end)))
        })
    }

    pub fn attribute(&self, name: &str) -> Option<Range<usize>> {
        self.attributes()
            .find(|(found, _)| found.eq_ignore_ascii_case(name.as_bytes()))
            .map(|(_, value)| value)
    }

    /// Whether an attribute holds this keyword, alone or in a space-separated list.
    pub fn has_word(&self, attribute: &str, word: &str) -> bool {
        self.attribute(attribute).is_some_and(|value| {
            self.bytes[value]
                .split(u8::is_ascii_whitespace)
                .any(|found| found.eq_ignore_ascii_case(word.as_bytes()))
        })
    }
}

fn shift(range: Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}

/// Why the parser was stopped, with an offset into the whole document.
#[derive(Debug, thiserror::Error)]
#[error("the scan goes on elsewhere")]
enum Stop {
    ResumeAt(usize),
    InertFrom(usize),
}

pub(super) fn scan(
    bytes: &[u8],
    form: Form,
    interest: &Interest,
    visit: &mut dyn FnMut(&Tag<'_>),
) -> Result<()> {
    let mut origin = 0;
    loop {
        let in_foreign = Rc::new(Cell::new(false));
        let stop = parse(&bytes[origin..], &interest.0, &mut |element| {
            let tag = Tag::new(bytes, origin, element);
            visit(&tag);
            if tag.is("template") && tag.is_html() {
                let is_shadow_root =
                    ["open", "closed"].iter().any(|mode| tag.has_word("shadowrootmode", mode));
                if form == Form::Live || !is_shadow_root {
                    return Err(Stop::InertFrom(tag.range.start).into());
                }
            } else if tag.is("noscript") && tag.is_html() && form != Form::Live {
                return Err(Stop::ResumeAt(tag.range.end).into());
            } else if (tag.is("svg") || tag.is("math")) && !in_foreign.replace(true) {
                if element.is_self_closing() {
                    return Err(Stop::ResumeAt(tag.range.end).into());
                }
                let in_foreign = Rc::clone(&in_foreign);
                element.on_end_tag(Box::new(move |end| {
                    in_foreign.set(false);
                    match &*end.name() {
                        "svg" | "math" => Ok(()),
                        _ => Err(Stop::ResumeAt(origin + end.source_location().bytes().end).into()),
                    }
                }))?;
            }
            Ok(())
        })?;
        origin = match stop {
            Some(Stop::ResumeAt(offset)) => offset,
            Some(Stop::InertFrom(offset)) => end_of_template(bytes, offset)?,
            None => return Ok(()),
        };
    }
}

/// Parsed apart from its ancestors, as their end tags cannot close a template.
fn end_of_template(bytes: &[u8], start: usize) -> Result<usize> {
    static TEMPLATE: LazyLock<Selector> = LazyLock::new(|| "template".parse().expect("a tag name"));
    let mut is_outermost = true;
    let stop = parse(&bytes[start..], &TEMPLATE, &mut |element| {
        if !std::mem::take(&mut is_outermost) {
            return Ok(());
        }
        element.on_end_tag(Box::new(move |end| {
            Err(Stop::ResumeAt(start + end.source_location().bytes().end).into())
        }))
    })?;
    Ok(if let Some(Stop::ResumeAt(end)) = stop { end } else { bytes.len() })
}

fn parse(
    bytes: &[u8],
    selector: &Selector,
    handle: &mut dyn FnMut(&mut Element<'_, '_>) -> HandlerResult,
) -> Result<Option<Stop>> {
    let handlers = ElementContentHandlers::default().element(|element: &mut Element<'_, '_>| handle(element));
    let settings = Settings::new().append_element_content_handler((Cow::Borrowed(selector), handlers));
    match run(bytes, settings) {
        Ok(()) => Ok(None),
        Err(RewritingError::ContentHandlerError(stop)) => Ok(stop.downcast().ok().map(|stop| *stop)),
        Err(_) => Err(Error::TooDeep),
    }
}

pub(super) fn run(bytes: &[u8], settings: Settings<'_, '_>) -> Result<(), RewritingError> {
    let memory = MemorySettings::new().with_max_allowed_memory_usage(limits::PARSER_BYTES);
    let mut parser =
        HtmlRewriter::new(settings.with_strict(false).with_memory_settings(memory), |_: &[u8]| {});
    parser.write(bytes)?;
    parser.end()
}
