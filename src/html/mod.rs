//! Facts from HTML, with byte ranges and no verdicts.
//!
//! Markup is scanned as raw bytes and only the values asked for are decoded, so a range can be
//! replaced without touching the rest of a file.

mod details;
mod ids;
mod outline;
mod position;
mod prefilter;
mod scan;
mod tag;
mod templates;
mod text;
mod tokenizer;
mod tree;
mod widget;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

pub use details::{Details, Handler, Visibility, starts_with};
pub use outline::{Anchor, Outline};
pub use position::Positions;
pub use scan::Interest;
pub use tag::Tag;
pub use text::visible_text;
pub use widget::OnClick;

use crate::{Error, Result, limits};

/// What the markup is, which decides what counts as a link in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// As a server sent it: `<noscript>` and declarative shadow roots count.
    Served,
    /// A developer's file: as served, and `ng-href` and the links in templates count too.
    Source,
    /// A serialized live DOM.
    Live,
}

pub struct Html<'a> {
    /// Without a BOM, and in UTF-8 if `encoding` is one that cannot be scanned as ASCII.
    bytes: Cow<'a, [u8]>,
    encoding: &'static Encoding,
    form: Form,
    pub outline: Outline,
    details: OnceCell<Details>,
    id_candidates: OnceCell<foldhash::HashSet<u64>>,
    prefilter: OnceCell<prefilter::Prefilter>,
}

impl<'a> Html<'a> {
    /// `charset` is an encoding's label or a whole Content-Type.
    pub fn served(bytes: &'a [u8], charset: Option<&str>) -> Result<Self> {
        Self::read(bytes, charset, Form::Served)
    }

    pub fn source(bytes: &'a [u8], charset: Option<&str>) -> Result<Self> {
        let html = Self::read(bytes, charset, Form::Source)?;
        match memchr::memchr(0, &html.bytes[..html.bytes.len().min(1024)]) {
            Some(_) => Err(Error::Binary),
            None => Ok(html),
        }
    }

    pub fn live(utf8: &'a [u8]) -> Result<Self> {
        Self::read(utf8, Some("utf-8"), Form::Live)
    }

    fn read(bytes: &'a [u8], charset: Option<&str>, form: Form) -> Result<Self> {
        if bytes.len() > limits::PAGE_BYTES {
            return Err(Error::PageTooLarge);
        }
        let (given, bytes) = match Encoding::for_bom(bytes) {
            Some((encoding, length)) => (Some(encoding), &bytes[length..]),
            None => (charset.and_then(encoding_named), bytes),
        };
        if let Some(encoding) = given {
            return Self::scan(bytes, encoding, form);
        }
        let html = Self::scan(bytes, UTF_8, form)?;
        match html.outline.declared_encoding {
            Some(encoding) if !encoding.is_ascii_compatible() => Self::scan(bytes, encoding, form),
            declared => Ok(Self { encoding: declared.unwrap_or(UTF_8), ..html }),
        }
    }

    fn scan(bytes: &'a [u8], encoding: &'static Encoding, form: Form) -> Result<Self> {
        let bytes = match encoding.is_ascii_compatible() {
            true => Cow::Borrowed(bytes),
            false => Cow::Owned(encoding.decode_without_bom_handling(bytes).0.into_owned().into_bytes()),
        };
        let outline = Outline::of(&bytes, form)?;
        Ok(Self {
            bytes,
            encoding,
            form,
            outline,
            details: OnceCell::new(),
            id_candidates: OnceCell::new(),
            prefilter: OnceCell::new(),
        })
    }

    /// What every range indexes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The encoding that the document was saved in.
    pub fn encoding(&self) -> &'static Encoding {
        self.encoding
    }

    /// The encoding of [`Self::bytes`].
    pub fn scanned_encoding(&self) -> &'static Encoding {
        if self.encoding.is_ascii_compatible() { self.encoding } else { UTF_8 }
    }

    pub fn form(&self) -> Form {
        self.form
    }

    /// A range as it stands in the markup.
    pub fn written(&self, range: &Range<usize>) -> Cow<'_, str> {
        self.scanned_encoding().decode_without_bom_handling(&self.bytes[range.clone()]).0
    }

    /// An attribute's value as the DOM has it.
    pub fn value(&self, range: &Range<usize>) -> Cow<'_, str> {
        attribute_value(self.written(range))
    }

    /// Calls `visit` for each start tag of interest that a browser would put in the document.
    pub fn each_tag(&self, interest: &Interest, mut visit: impl FnMut(&Tag<'_>)) {
        scan::scan(&self.bytes, self.form, interest, &mut visit);
    }

    /// Facts that take a look at every element. Most pages never need them.
    pub fn details(&self) -> &Details {
        self.details.get_or_init(|| Details::of(self))
    }
}

/// Decodes character references, line ends and NUL as the HTML parser does.
pub fn attribute_value(written: Cow<'_, str>) -> Cow<'_, str> {
    if memchr::memchr3(b'&', b'\r', 0, written.as_bytes()).is_none() {
        return written;
    }
    htmlize::unescape_attribute(written.replace("\r\n", "\n").replace('\r', "\n").replace('\0', "\u{fffd}"))
}

fn encoding_named(label_or_content_type: &str) -> Option<&'static Encoding> {
    let text = label_or_content_type.to_ascii_lowercase();
    let label = text.split_once("charset").map_or(&*text, |(_, rest)| rest);
    Encoding::for_label(
        label.trim_start_matches(['=', ' ', '"', '\'']).split([';', '"', '\'']).next()?.as_bytes(),
    )
}
