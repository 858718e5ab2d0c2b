//! What people read: a link's label, a page's title and its words.

use std::ops::Range;
use std::sync::LazyLock;

use super::scan::{Interest, scan};
use super::tokenizer::{Listener, Name, Namespace, TextType, Token, Wanted, tokenize};
use super::{Anchor, Html};

const LABEL_CHARS: usize = 120;
/// How far past a start tag a label is looked for, so that unclosed tags cost a fixed amount.
const LABEL_WINDOW_BYTES: usize = 4096;

/// The text of some markup outside scripts and styles, with white space collapsed.
pub fn visible_text(markup: &str) -> String {
    if !markup.contains('<') {
        return collapse(&htmlize::unescape(markup));
    }
    let mut words = Words(String::new());
    tokenize(&[markup.as_bytes()], &mut words);
    collapse(&htmlize::unescape(words.0))
}

struct Words(String);

impl Listener for Words {
    const AT_FIRST: Wanted = Wanted::TEXT;

    fn start_tag(&mut self, name: Name, _: Namespace) -> Wanted {
        self.end_tag(name)
    }

    fn end_tag(&mut self, name: Name) -> Wanted {
        static INSIDE_A_WORD: LazyLock<Interest> = LazyLock::new(|| {
            Interest::new(
                "abbr,b,bdi,bdo,big,cite,code,del,em,font,i,ins,kbd,mark,s,small,span,strong,sub,sup,tt,u,var,wbr",
            )
        });
        self.0.extend((!INSIDE_A_WORD.includes(name)).then_some(' '));
        Self::AT_FIRST
    }

    fn token(&mut self, token: &Token<'_>) -> bool {
        if let Token::TextChunk(chunk) = token
            && chunk.text_type() == TextType::Data
        {
            self.0.push_str(chunk.as_str());
        }
        true
    }
}

fn collapse(text: &str) -> String {
    let mut collapsed = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !collapsed.is_empty() {
            collapsed.push(' ');
        }
        collapsed.push_str(word);
    }
    collapsed
}

fn shorten(mut text: String) -> String {
    if let Some((cut, _)) = text.char_indices().nth(LABEL_CHARS) {
        text.replace_range(cut.., "…");
    }
    text
}

impl Html<'_> {
    pub fn title(&self) -> String {
        shorten(self.whole_title())
    }

    pub fn whole_title(&self) -> String {
        let title = self.outline.title.map(|start| self.written(&self.up_to(start, &["/title"])));
        collapse(&htmlize::unescape(title.unwrap_or_default()))
    }

    /// A link's text or, where it has none, its accessible name.
    pub fn label(&self, anchor: &Anchor) -> String {
        let is_area = self.bytes[anchor.tag.start + 2].eq_ignore_ascii_case(&b'r');
        let content =
            if is_area { anchor.tag.end..anchor.tag.end } else { self.up_to(anchor.tag.end, &["/a", "a"]) };
        let text = visible_text(&self.written(&content));
        shorten(if text.is_empty() { self.name_in(anchor.tag.start..content.end) } else { text })
    }

    fn name_in(&self, range: Range<usize>) -> String {
        static TAGS: LazyLock<Interest> = LazyLock::new(|| Interest::new("a,area,img"));
        let mut name = None;
        scan(&self.bytes[range.clone()], self.form, &TAGS, &mut |tag| {
            let names =
                ["aria-label", "alt", "title"].iter().filter_map(|attribute| tag.attribute(attribute));
            name = name.take().into_iter().chain(names).find(|value| !value.is_empty());
        });
        name.map(|name| collapse(&self.value(&(range.start + name.start..range.start + name.end))))
            .unwrap_or_default()
    }

    /// From `start` to the first of these tags.
    fn up_to(&self, start: usize, tags: &[&str]) -> Range<usize> {
        let window = &self.bytes[start..self.bytes.len().min(start + LABEL_WINDOW_BYTES)];
        let is_at = |at: usize, tag: &str| match window[at + 1..].split_at_checked(tag.len()) {
            Some((name, [next, ..])) => {
                name.eq_ignore_ascii_case(tag.as_bytes()) && (*next == b'>' || *next <= b' ')
            }
            _ => false,
        };
        let end = memchr::memchr_iter(b'<', window).find(|&at| tags.iter().any(|tag| is_at(at, tag)));
        start..start + end.unwrap_or(window.len())
    }
}
