//! What follows `#!`, and the real address that it becomes.

use percent_encoding::percent_decode_str;
use url::Url;

use super::Root;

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
        match text.split_once('#') {
            Some((_, old)) if old.starts_with("%2F") || old.starts_with("%2f") => {
                Self::split(&percent_decode_str(old).decode_utf8_lossy())
            }
            _ => Self::split(text),
        }
    }

    fn split(text: &str) -> Self {
        let cut = |text: &str, at: char| match text.split_once(at) {
            Some((before, after)) => {
                (before.to_owned(), Some(after.to_owned()).filter(|after| !after.is_empty()))
            }
            None => (text.to_owned(), None),
        };
        let (rest, section) = cut(text, '#');
        let (path, query) = cut(&rest, '?');
        Self { path, query, section }
    }

    /// The path with nothing that could climb or name a host, and no leading slash.
    pub fn safe_path(&self) -> String {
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
        segments.join("/") + if keeps_slash { "/" } else { "" }
    }

    /// The real address on `link`'s origin. The path is set, never resolved, so it stays under `root`.
    pub fn under(&self, root: &Root, link: &Url) -> Url {
        let mut url = self.on_document(link);
        url.set_path(&format!("{}{}", root.as_str(), self.safe_path()));
        url
    }

    /// `link`'s own document, with this route's query after its own, and this route's section.
    pub fn on_document(&self, link: &Url) -> Url {
        let queries: Vec<_> =
            [link.query(), self.query.as_deref()].into_iter().flatten().filter(|q| !q.is_empty()).collect();
        let mut url = link.clone();
        url.set_query((!queries.is_empty()).then(|| queries.join("&")).as_deref());
        // A section that is itself a route would make the real address a hash-bang one again.
        let is_plain = |section: &&str| !section.starts_with(['!', '/']) && !section.contains("#!");
        url.set_fragment(self.section.as_deref().filter(is_plain));
        url
    }
}
