//! What follows `#!`, and the real address that it becomes.

use std::borrow::Cow;

use foldhash::HashSet;
use percent_encoding::percent_decode_str;
use url::Url;

use super::classify::cut;
use super::{Root, looks_old};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Route {
    pub path: String,
    pub query: Option<String>,
    pub section: Option<String>,
}

impl Route {
    /// The route in a `#!…` or `#/…` address.
    pub fn of(url: &Url) -> Option<Self> {
        let fragment = url.fragment()?;
        fragment.strip_prefix('!').or(fragment.starts_with('/').then_some(fragment)).map(Self::parse)
    }

    pub fn parse(text: &str) -> Self {
        // AngularJS 1.6 turns an old `#/roles` link into `#!/home#%2Froles`.
        match cut(text, b'#') {
            (_, Some(old)) if starts_escaped(old) => {
                Self::split(&percent_decode_str(old).decode_utf8_lossy())
            }
            // Some routers and share buttons escape the whole route.
            _ if starts_escaped(text) => {
                let (route, rest) = text.split_at(text.find(['?', '#']).unwrap_or(text.len()));
                Self::split(&(percent_decode_str(route).decode_utf8_lossy() + rest))
            }
            _ => Self::split(text),
        }
    }

    fn split(text: &str) -> Self {
        let (rest, section) = cut(text, b'#');
        let (path, query) = cut(rest, b'?');
        let kept = |part: Option<&str>| part.filter(|part| !part.is_empty()).map(str::to_owned);
        Self { path: path.into(), query: kept(query), section: kept(section) }
    }

    pub(super) fn names_a_screen(&self) -> bool {
        self.path.contains(|c: char| c == '/' || c.is_alphanumeric())
            && !self.path.starts_with("javascript:void")
    }

    /// For a route that is named like the Markdown file that it shows: one whose real path is not that file's.
    pub fn apart_from_its_source(&self) -> Option<Self> {
        let (stem, extension) = self.path.rsplit_once('.')?;
        ["md", "markdown", "mdown"].iter().any(|known| extension.eq_ignore_ascii_case(known)).then_some(())?;
        let path = match stem.strip_suffix("index") {
            Some(folder) if folder.is_empty() || folder.ends_with('/') => folder.into(),
            // A router of paths knows the route without its extension.
            _ if stem.starts_with('/') => stem.into(),
            // A wiki of files often has a folder `guide` beside `guide.md`.
            _ => format!("{stem}.html"),
        };
        Some(Self { path, ..self.clone() })
    }

    /// The path with nothing that could climb or name a host, and no leading slash.
    pub fn safe_path(&self) -> Cow<'_, str> {
        let rest = self.path.strip_prefix('/').unwrap_or(&self.path);
        let is_plain = |byte: &u8| *byte >= b' ' && !matches!(byte, b'.' | b'%' | b'\\');
        let has_empty_segment = self.path.as_bytes().windows(2).any(|pair| pair == b"//");
        if rest.as_bytes().iter().all(is_plain) && !has_empty_segment {
            return rest.into();
        }
        let path = self.path.replace(['\t', '\n', '\r'], "");
        let mut segments = Vec::new();
        for segment in path.split(['/', '\\']) {
            match &*segment.to_ascii_lowercase().replace("%2e", ".") {
                "" | "." => {}
                ".." => drop(segments.pop()),
                _ => segments.push(segment),
            }
        }
        let keeps_slash = path.ends_with('/') && !segments.is_empty();
        (segments.join("/") + if keeps_slash { "/" } else { "" }).into()
    }

    /// The real address on `link`'s origin. The path is set, never resolved, so it stays under `root`.
    pub fn under(&self, root: &Root, link: &Url) -> Url {
        let mut url = self.on_document(link);
        url.set_path(&[root.as_str(), &self.safe_path()].concat());
        url
    }

    /// `link`'s own document, with this route's query after its own, and this route's section.
    pub fn on_document(&self, link: &Url) -> Url {
        let mut url = link.clone();
        url.set_fragment(None);
        if self.query.is_some() || link.query().is_some() {
            url.set_query(
                Some(&*self.query_after(link.query().unwrap_or_default())).filter(|query| !query.is_empty()),
            );
        }
        url.set_fragment(self.section.as_deref().filter(|_| !self.holds_another()));
        url
    }

    /// Whether the section is itself a route, which would make the real address an old one again.
    pub(super) fn holds_another(&self) -> bool {
        self.section.as_ref().is_some_and(|section| looks_old(&format!("#{section}")))
    }

    /// A parameter that both queries have takes the route's value, which is the one that the app saw.
    fn query_after<'a>(&'a self, outer: &'a str) -> String {
        let pairs = |query: &'a str| query.split('&').filter(move |_| !query.is_empty());
        let name = |pair: &'a str| pair.split('=').next().unwrap_or_default();
        let own = self.query.as_deref().unwrap_or_default();
        let names: HashSet<_> = pairs(own).map(name).collect();
        let kept = pairs(outer).filter(|pair| !names.contains(name(pair)));
        kept.chain(pairs(own)).collect::<Vec<_>>().join("&")
    }
}

pub(super) fn starts_escaped(route: &str) -> bool {
    route.starts_with("%2F") || route.starts_with("%2f")
}
