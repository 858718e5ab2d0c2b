//! The quick pass that every page gets: links, and the few head elements that bear on them.

use std::ops::Range;
use std::sync::LazyLock;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::scan::scan;
use super::templates;
use super::{Form, Interest, Tag, encoding_named, starts_with};
use crate::{Error, Result, limits};

#[derive(Debug, Clone)]
pub struct Anchor {
    pub href: Range<usize>,
    pub tag: Range<usize>,
}

/// Every range is an attribute's value unless it says otherwise.
#[derive(Debug, Default)]
pub struct Outline {
    pub anchors: Vec<Anchor>,
    pub base: Option<Range<usize>>,
    /// The offset just past `<title>`.
    pub title: Option<usize>,
    /// Canonical, hreflang, `og:url` and meta refresh addresses.
    pub metadata: Vec<Range<usize>>,
    /// The content of each `<meta name="fragment">`.
    pub meta_fragments: Vec<Range<usize>>,
    /// Pages that this one shows or goes to with no click: frames, and a meta refresh.
    pub onward: Vec<Range<usize>>,
    /// The name and content of each `og:`, `twitter:` and `description` tag.
    pub share_tags: Vec<[Range<usize>; 2]>,
    pub generators: Vec<Range<usize>>,
    /// The `src` of each external script.
    pub scripts: Vec<Range<usize>>,
    /// Blocks of JSON are no scripts.
    pub has_script: bool,
    pub has_refresh: bool,
    /// The content of each template script in a developer's file or a live page.
    pub(super) templates: Vec<Range<usize>>,
    /// The address of each script, style sheet, image, frame and the like.
    pub assets: Vec<Range<usize>>,
    pub(super) declared_encoding: Option<&'static Encoding>,
}

impl Outline {
    pub(super) fn of(bytes: &[u8], form: Form) -> Result<Self> {
        static TAGS: LazyLock<Interest> = LazyLock::new(|| {
            Interest::new("a,area,base,link,meta,script,title,img,source,video,audio,iframe,frame")
        });
        let mut outline = Self::default();
        scan(bytes, form, &TAGS, &mut |tag| outline.add(tag, bytes, form));
        if form == Form::Source {
            for content in std::mem::take(&mut outline.templates) {
                outline.add_template(bytes, content);
            }
            outline.anchors.sort_by_cached_key(|anchor| anchor.tag.start);
        }
        if outline.anchors.len() > limits::LINKS { Err(Error::TooManyLinks) } else { Ok(outline) }
    }

    pub(super) fn add(&mut self, tag: &Tag<'_>, bytes: &[u8], form: Form) {
        if !tag.is_html() {
            if tag.is("a") && tag.is_svg() {
                self.add_anchor(tag, tag.attribute("href").or_else(|| tag.attribute("xlink:href")));
            }
        } else if tag.is("a") || tag.is("area") {
            self.add_anchor(tag, tag.attribute("href"));
            if form == Form::Source {
                // In `<a {{#if on}}class="on"{{/if}}href="…">`, the name runs on from the template's code.
                self.add_anchor(
                    tag,
                    tag.attributes().find(|(name, _)| name.ends_with(b"}href")).map(|(_, href)| href),
                );
                self.add_anchor(tag, tag.attribute("ng-href").or_else(|| tag.attribute("data-ng-href")));
            }
        } else if tag.is("meta") {
            self.add_meta(tag, bytes);
        } else if tag.is("link") && (tag.has_word("rel", "canonical") || tag.attribute("hreflang").is_some())
        {
            self.metadata.extend(tag.attribute("href"));
        } else if tag.is("link") {
            let is_loaded = ["stylesheet", "icon", "manifest", "preload", "modulepreload"]
                .iter()
                .any(|rel| tag.has_word("rel", rel));
            self.assets.extend(tag.attribute("href").filter(|_| is_loaded));
        } else if tag.is("base") {
            self.base = self.base.take().or_else(|| tag.attribute("href"));
        } else if tag.is("script") {
            self.has_script |= !tag.attribute("type").is_some_and(|kind| bytes[kind].ends_with(b"json"));
            if form != Form::Served {
                self.templates.extend(templates::content_of(tag, bytes));
            }
            self.scripts.extend(tag.attribute("src"));
            self.assets.extend(tag.attribute("src"));
        } else if tag.is("title") {
            self.title.get_or_insert(tag.range.end);
        } else {
            self.onward.extend(tag.attribute("src").filter(|_| tag.is("iframe") || tag.is("frame")));
            self.assets.extend(tag.attribute("src"));
        }
    }

    fn add_anchor(&mut self, tag: &Tag<'_>, href: Option<Range<usize>>) {
        if let Some(href) = href
            && self.anchors.len() <= limits::LINKS
        {
            self.anchors.push(Anchor { href, tag: tag.range.clone() });
        }
    }

    fn add_meta(&mut self, tag: &Tag<'_>, bytes: &[u8]) {
        let content = tag.attribute("content");
        if self.declared_encoding.is_none() {
            let is_content_type = tag.has_word("http-equiv", "content-type");
            let label = tag.attribute("charset").or(content.clone().filter(|_| is_content_type));
            let encoding = label.and_then(|label| encoding_named(&String::from_utf8_lossy(&bytes[label])));
            // Markup that could be read as ASCII is not UTF-16, whatever it says.
            self.declared_encoding = encoding.map(|e| if e == UTF_16LE || e == UTF_16BE { UTF_8 } else { e });
        }
        let is_shared = |name: &Range<usize>| {
            ["og:", "twitter:", "description"].iter().any(|start| starts_with(&bytes[name.clone()], start))
        };
        let name = tag.attribute("property").into_iter().chain(tag.attribute("name")).find(is_shared);
        self.share_tags.extend(name.zip(content.clone()).map(<[_; 2]>::from));
        if tag.has_word("name", "fragment") {
            self.meta_fragments.push(content.unwrap_or_default());
        } else if tag.has_word("name", "generator") {
            self.generators.extend(content);
        } else if tag.has_word("property", "og:url") || tag.has_word("name", "og:url") {
            self.metadata.extend(content);
        } else if tag.has_word("http-equiv", "refresh") {
            self.has_refresh = true;
            let address = content.map(|content| refresh_address(bytes, content));
            self.metadata.extend(address.clone());
            self.onward.extend(address);
        }
    }
}

/// The address in `5; url='/next'`.
fn refresh_address(bytes: &[u8], content: Range<usize>) -> Range<usize> {
    let is_delay = |b: &&u8| b.is_ascii_digit() || b.is_ascii_whitespace() || b".;,".contains(b);
    let delay = bytes[content.clone()].iter().take_while(is_delay).count();
    let mut address = &bytes[content.start + delay..content.end];
    if let Some((name, rest)) = address.split_at_checked(3)
        && name.eq_ignore_ascii_case(b"url")
        && let Some(rest) = rest.trim_ascii_start().strip_prefix(b"=")
    {
        address = rest.trim_ascii_start();
    }
    let start = content.end - address.len();
    match address {
        [quote @ (b'\'' | b'"'), rest @ ..] => {
            start + 1..start + 1 + memchr::memchr(*quote, rest).unwrap_or(rest.len())
        }
        _ => start..content.end,
    }
}
