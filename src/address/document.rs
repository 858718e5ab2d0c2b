//! HTML together with the address that its links resolve against.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};
use url::Url;

use super::Resolver;
use crate::html::{Form, Html};

pub(crate) struct Document<'a> {
    pub html: &'a Html<'a>,
    pub url: Url,
    pub resolver: Resolver,
    /// A frame's address as its browser gives it, which may be `about:srcdoc`.
    pub frame: Option<String>,
}

impl<'a> Document<'a> {
    pub fn served(html: &'a Html<'a>, page: &Url, url: Url) -> Self {
        let base = html.outline.base.as_ref().and_then(|href| url.join(&html.value(href)).ok());
        let base = base
            .filter(|base| !matches!(base.scheme(), "data" | "javascript"))
            .unwrap_or_else(|| url.clone());
        Self { html, url, resolver: Resolver::new(page.clone(), base, html.encoding()), frame: None }
    }

    pub fn live(html: &'a Html<'a>, page: &Url, base: Url, charset: &str, frame: Option<String>) -> Self {
        let url =
            frame.as_deref().and_then(|frame| Url::parse(frame).ok()).filter(|url| !url.cannot_be_a_base());
        let encoding = Encoding::for_label(charset.as_bytes()).unwrap_or(UTF_8);
        Self {
            html,
            url: url.unwrap_or_else(|| page.clone()),
            resolver: Resolver::new(page.clone(), base, encoding),
            frame,
        }
    }

    pub fn is_live(&self) -> bool {
        self.html.form() == Form::Live
    }

    /// In a live DOM, character references come from the serializer and not from the author.
    pub fn as_written(&self, value: &Range<usize>) -> Cow<'a, str> {
        if self.is_live() { self.html.value(value) } else { self.html.written(value) }
    }
}
