//! A link's class, without parsing the whole address.
//!
//! The class depends on the site, the query and the fragment. The last two can be read off the
//! text, and a page names few sites, so only each distinct `scheme://host` is parsed.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use foldhash::HashMap;
use url::Url;

use super::{Class, escaped, has_hash_bang};

pub fn is_internal(page: &Url, link: &Url) -> bool {
    fn site(url: &Url) -> Option<(&str, Option<u16>)> {
        let host = url.host_str().filter(|_| is_web(url))?;
        Some((host.strip_prefix("www.").unwrap_or(host), url.port()))
    }
    let same_port_written_out =
        || page.host() == link.host() && page.port_or_known_default() == link.port_or_known_default();
    match page.scheme() {
        "file" => link.scheme() == "file",
        _ => site(link).is_some() && (site(link) == site(page) || same_port_written_out()),
    }
}

fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

/// `Path` stands for any internal address.
fn site_class(page: &Url, link: Option<&Url>) -> Class {
    match link {
        Some(link) if is_internal(page, link) => Class::Path,
        Some(link) if is_web(link) => Class::External,
        _ => Class::Other,
    }
}

/// Resolves the hrefs of one document as its browser would.
pub struct Resolver {
    page: Url,
    base: Url,
    encoding: &'static Encoding,
    base_class: Class,
    sites: HashMap<String, Class>,
}

impl Resolver {
    pub fn new(page: Url, base: Url, encoding: &'static Encoding) -> Self {
        let base_class = site_class(&page, Some(&base));
        Self { page, base, encoding: encoding.output_encoding(), base_class, sites: HashMap::default() }
    }

    pub fn base(&self) -> &Url {
        &self.base
    }

    pub fn resolve(&self, href: &str) -> Option<Url> {
        let encode: &dyn Fn(&str) -> Cow<'_, [u8]> = &|query| self.encoding.encode(query).0;
        let legacy = (self.encoding != UTF_8).then_some(encode);
        Url::options().base_url(Some(&self.base)).encoding_override(legacy).parse(href).ok()
    }

    pub fn classify(&mut self, href: &str) -> Class {
        let href = clean(href);
        match self.site_of(&href) {
            Class::Path => self.internal_class(&href),
            class => class,
        }
    }

    /// The class that this href has on the site it names, whichever that is.
    pub fn internal_class(&self, href: &str) -> Class {
        let (before, fragment) = cut(href, b'#');
        let query = if before.is_empty() { self.base.query() } else { cut(before, b'?').1 };
        match fragment {
            Some(fragment) if fragment.starts_with('!') || has_hash_bang(fragment) => Class::HashBang,
            Some(fragment) if fragment.starts_with('/') => Class::HashRoute,
            _ if query.is_some_and(escaped::is_in_query) => Class::EscapedFragment,
            Some(_) => Class::Section,
            None => Class::Path,
        }
    }

    pub fn has_marked_route(&self, href: &str) -> bool {
        matches!(self.internal_class(&clean(href)), Class::HashBang | Class::HashRoute)
    }

    fn site_of(&mut self, href: &str) -> Class {
        let Some(site) = site_prefix(href) else { return self.base_class };
        if let Some(class) = self.sites.get(site) {
            return *class;
        }
        let class = site_class(&self.page, self.base.join(site).ok().as_ref());
        self.sites.insert(site.into(), class);
        class
    }
}

/// What stands before the first `sign`, and what after it. Every link comes by here, and `split_once` is slower.
pub(super) fn cut(text: &str, sign: u8) -> (&str, Option<&str>) {
    memchr::memchr(sign, text.as_bytes()).map_or((text, None), |at| (&text[..at], Some(&text[at + 1..])))
}

/// An href without the white space that the URL parser ignores.
pub(super) fn clean(href: &str) -> Cow<'_, str> {
    let href = href.trim_matches(|c| c <= ' ');
    match memchr::memchr3(b'\t', b'\n', b'\r', href.as_bytes()) {
        Some(_) => Cow::Owned(href.replace(['\t', '\n', '\r'], "")),
        None => Cow::Borrowed(href),
    }
}

/// The `scheme://host/` or `//host/` that an href starts with, through the character that ends it.
fn site_prefix(href: &str) -> Option<&str> {
    let bytes = href.as_bytes();
    let is_slash = |b: &u8| matches!(b, b'/' | b'\\');
    let is_end = |b: &u8| is_slash(b) || matches!(b, b'?' | b'#');
    let after_scheme = match bytes.iter().position(|b| is_end(b) || *b == b':')? {
        colon if bytes[colon] == b':' => colon + 1,
        0 if is_slash(&bytes[0]) && bytes.get(1).is_some_and(is_slash) => 0,
        _ => return None,
    };
    let host = after_scheme + bytes[after_scheme..].iter().take_while(|b| is_slash(b)).count();
    Some(bytes[host..].iter().position(is_end).map_or(href, |end| &href[..=host + end]))
}
