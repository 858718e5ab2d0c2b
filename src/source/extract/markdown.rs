//! Markdown and MDX, by pulldown-cmark.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::mask::cover;
use super::{Extract, markup, unparsed};
use crate::source::Language;
use crate::source::addresses::Usage;

impl Extract<'_> {
    pub(super) fn add_markdown(&mut self, range: Range<usize>, language: Language) {
        let text = &self.text[range.clone()];
        let dialect = if language == Language::Mdx { Language::Svelte } else { Language::Markup };
        let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
        let (mut prose, mut open_sample) = (text.to_owned(), None);
        for (event, part) in Parser::new_ext(text, options).into_offset_iter() {
            match event {
                Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => {}
                Event::InlineHtml(tag) if open_sample.is_some() || markup::starts_a_sample(&tag) => {
                    let start = *open_sample.get_or_insert(part.start);
                    if tag.strip_prefix("</").is_some_and(|name| markup::starts_a_sample(&format!("<{name}")))
                    {
                        cover(&mut prose, start..part.end, ' ');
                        open_sample = None;
                    }
                    continue;
                }
                Event::InlineHtml(_) | Event::Start(Tag::HtmlBlock) => {
                    if text[part.clone()].contains(['#', '.']) {
                        self.add_markup(range.start + part.start..range.start + part.end, dialect, 0);
                    }
                }
                _ => continue,
            }
            cover(&mut prose, part, ' ');
        }
        if language == Language::Mdx {
            prose = unparsed::without(prose, "{/*", "*/}");
        }
        self.add_passage(range.start, prose, Usage::Prose);
    }
}
