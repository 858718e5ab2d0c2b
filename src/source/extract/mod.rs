//! Takes a file apart into scripts, tags and the text that can hold an address. Comments and code
//! samples are left out. Every range is in bytes of the file's text.

mod markdown;
mod markup;
pub mod mask;
mod parse;
mod unparsed;

use std::borrow::Cow;
use std::ops::Range;

pub use markup::StartingTag;
pub use parse::with_stack;

use super::Language;
use super::addresses::Usage;
use crate::routers::syntax::{Node, Script, Syntax};

pub struct Passage<'t> {
    pub start: usize,
    /// As long as the text that it stands for, with comments blanked.
    pub text: Cow<'t, str>,
    pub usage: Usage,
}

pub struct Extract<'t> {
    pub text: &'t str,
    /// Each with the use of its value, if it is an expression in an attribute.
    pub scripts: Vec<(Script<'t>, Usage)>,
    pub passages: Vec<Passage<'t>>,
    pub tags: Vec<StartingTag<'t>>,
    /// Code in a language that is not parsed, with its comments blanked.
    pub other_code: Vec<(usize, String)>,
    /// Scripts with a syntax error, each with the offset of the error.
    pub broken: Vec<(Range<usize>, usize)>,
}

impl<'t> Extract<'t> {
    pub fn new(text: &'t str, language: Language) -> Self {
        let (scripts, passages, tags, other_code, broken) = Default::default();
        let mut extract = Self { text, scripts, passages, tags, other_code, broken };
        let all = text.len() - text.trim_start_matches('\u{feff}').len()..text.len();
        match language {
            Language::JavaScript | Language::TypeScript | Language::Tsx | Language::Json => {
                extract.add_script(all, language);
            }
            Language::Markup | Language::Svelte => extract.add_markup(all, language, 0),
            Language::Markdown | Language::Mdx => extract.add_markdown(all, language),
            Language::OtherCode => extract.add_other_code(all),
            Language::Config => extract.add_passage(all.start, unparsed::config(&text[all]), Usage::Unknown),
            Language::Text => extract.add_passage(all.start, unparsed::text(&text[all]), Usage::Prose),
        }
        extract
    }

    /// The parts of the file that are literal text, and no comment or code sample, each with its start.
    pub fn literals(&self) -> impl Iterator<Item = (usize, &str)> {
        let nodes =
            self.nodes().filter(|node| matches!(node.syntax(), Syntax::Quoted | Syntax::TemplateText));
        let strings = nodes.map(|node| (node.range().start, node.text()));
        strings.chain(self.passages.iter().map(|passage| (passage.start, &*passage.text)))
    }

    /// Of every script.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.scripts.iter().flat_map(|(script, _)| script.top().descendants())
    }

    fn add_passage(&mut self, start: usize, text: impl Into<Cow<'t, str>>, usage: Usage) {
        let text = text.into();
        if text.contains(['#', '/', '%']) {
            self.passages.push(Passage { start, text, usage });
        }
    }

    fn add_script(&mut self, range: Range<usize>, language: Language) {
        let code = &self.text[range.clone()];
        let parsed = parse::parse(self.text, code, range.start, language).or_else(|error| {
            // A server may fill parts of the script in.
            parse::parse(self.text, &mask::as_names(code), range.start, language).map_err(|_| error)
        });
        match parsed {
            Ok(script) => self.scripts.push((script, Usage::Unknown)),
            Err(error) => self.broken.push((range, error)),
        }
    }

    /// Code in an attribute or a template, which is often JavaScript, or close to it.
    fn add_expression(&mut self, range: Range<usize>, usage: Usage) {
        let code = &self.text[range.clone()];
        if !code.contains('#') && !code.contains("hash") {
            return;
        }
        let mut parsed = [Language::Json, Language::TypeScript]
            .into_iter()
            .filter_map(|language| parse::parse(self.text, code, range.start, language).ok());
        match parsed.next() {
            Some(script) => self.scripts.push((script, usage)),
            None => self.add_other_code(range),
        }
    }

    fn add_other_code(&mut self, range: Range<usize>) {
        let code = unparsed::code(&self.text[range.clone()]);
        self.add_passage(range.start, code.clone(), Usage::Prose);
        self.other_code.push((range.start, code));
    }
}
