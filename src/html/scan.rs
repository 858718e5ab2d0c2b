//! The start tags that a browser would put in the document.
//!
//! No tree is built, so where a browser clones an unclosed `<a>` into later blocks, the one
//! written tag is seen once.

use super::tokenizer::{Known, Listener, Name, Namespace, StartTag, Token, Wanted, bit_of, tokenize};
use super::tree::{IN_HTML, Primer, Tree, is_foreign_root};
use super::{Form, Tag};

/// The tags that a scan stops at. The attributes of the others are skipped, which is much quicker.
pub struct Interest {
    /// `None` for every tag.
    names: Option<Vec<Name>>,
    /// The bit of each name, which rules out most other tags at once.
    bits: u64,
}

impl Interest {
    /// `names` is a list like `a,area`, or `*`.
    pub fn new(names: &str) -> Self {
        let names: Option<Vec<_>> = (names != "*").then(|| names.split(',').map(Name::from).collect());
        let bits =
            names.as_ref().map_or(u64::MAX, |names| names.iter().fold(0, |bits, name| bits | bit_of(*name)));
        Self { names, bits }
    }

    #[inline]
    pub(super) fn includes(&self, name: Name) -> bool {
        self.bits & bit_of(name) != 0 && self.names.as_ref().is_none_or(|names| names.contains(&name))
    }
}

pub(super) fn scan(bytes: &[u8], form: Form, interest: &Interest, visit: &mut dyn FnMut(&Tag<'_>)) {
    let tag = (Name::new(), Namespace::Html);
    let mut scan = Scan {
        bytes,
        form,
        interest,
        visit,
        tree: Tree::default(),
        tag,
        origin: 0,
        start: 0,
        primer: None,
        was_stopped: false,
    };
    let mut primer = Some(IN_HTML);
    while let Some(markup) = primer {
        scan.origin = scan.start - markup.len();
        let rest = &bytes[scan.start..];
        tokenize(
            &[markup, rest],
            &mut Primed { tags_to_skip: memchr::memchr_iter(b'<', markup).count(), scan: &mut scan },
        );
        // A tag that the end of the input cuts off asks for a restart that it never reaches.
        primer = scan.primer.take().filter(|_| std::mem::take(&mut scan.was_stopped));
    }
}

struct Scan<'a> {
    bytes: &'a [u8],
    form: Form,
    interest: &'a Interest,
    visit: &'a mut dyn FnMut(&Tag<'_>),
    tree: Tree,
    /// The latest start tag.
    tag: (Name, Namespace),
    /// Where the tokenizer's own offsets start in `bytes`.
    origin: usize,
    /// Where a fresh tokenizer starts.
    start: usize,
    /// Set when one is needed.
    primer: Option<Primer>,
    was_stopped: bool,
}

/// Keeps the primer's own tags from the scan.
struct Primed<'a, 'b> {
    tags_to_skip: usize,
    scan: &'a mut Scan<'b>,
}

impl Listener for Primed<'_, '_> {
    const AT_FIRST: Wanted = Wanted::empty();

    #[inline]
    fn start_tag(&mut self, name: Name, namespace: Namespace) -> Wanted {
        if self.tags_to_skip > 0 {
            self.tags_to_skip -= 1;
            return Wanted::empty();
        }
        let scan = &mut *self.scan;
        scan.tag = (name, scan.tree.start(name, namespace));
        let bears_on_the_scan = name == Known::Template || name == Known::Noscript || is_foreign_root(name);
        if bears_on_the_scan || scan.interest.includes(name) {
            Wanted::NEXT_START_TAG
        } else {
            Wanted::empty()
        }
    }

    #[inline]
    fn end_tag(&mut self, name: Name) -> Wanted {
        self.scan.primer = self.scan.tree.end(name);
        if self.scan.primer.is_some() { Wanted::NEXT_END_TAG } else { Wanted::empty() }
    }

    fn token(&mut self, token: &Token<'_>) -> bool {
        let scan = &mut *self.scan;
        let location = match token {
            Token::StartTag(tag) => {
                scan.primer = scan.take_start_tag(tag);
                tag.source_location()
            }
            Token::EndTag(tag) => tag.source_location(),
            _ => return true,
        };
        scan.start = scan.origin + location.bytes().end;
        scan.was_stopped = scan.primer.is_some();
        !scan.was_stopped
    }
}

impl Scan<'_> {
    fn take_start_tag(&mut self, token: &StartTag<'_>) -> Option<Primer> {
        let (name, namespace) = self.tag;
        let tag = Tag::new(self.bytes, self.origin, token, namespace);
        // An app renders a template's links, so a developer has to change them too.
        let is_link_to_come = || self.form == Form::Source && (tag.is("a") || tag.is("area"));
        if (!self.tree.is_inert() || is_link_to_come()) && self.interest.includes(name) {
            (self.visit)(&tag);
        }
        if is_foreign_root(name) {
            return self.tree.started_root(name, token.self_closing());
        }
        let is_parsed_afresh = self.form != Form::Live;
        if name == Known::Template && tag.is_html() {
            let is_shadow_root = ["open", "closed"].iter().any(|mode| tag.has_word("shadowrootmode", mode));
            self.tree.start_template(!(is_shadow_root && is_parsed_afresh));
        }
        // The tokenizer would read what follows as text, as a browser with scripts on does.
        (name == Known::Noscript && tag.is_html() && is_parsed_afresh).then_some(IN_HTML)
    }
}
