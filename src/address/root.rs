//! The folder that an app's real paths lie under.

use url::Url;

use super::is_internal;
use crate::{Error, Result};

/// An escaped path that starts and ends with a slash, and has no empty or dot segments.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Root(String);

impl Root {
    /// A file name is dropped; a last segment with no extension is a folder.
    pub fn of(url: &Url) -> Self {
        let (folder, last) = url.path().rsplit_once('/').unwrap_or_default();
        Self::from_folder(if is_file_name(last) { folder } else { url.path() })
    }

    /// A root as a user typed it: `app`, `/my.app`, or a full address on the page's site.
    /// The last segment is a folder unless it is plainly a page, like `index.html`.
    pub fn parse(text: &str, page: &Url) -> Result<Self> {
        let text = text.trim();
        let url = page.join("/").and_then(|top| top.join(text)).ok().filter(|url| is_internal(page, url));
        let url = url.ok_or_else(|| Error::NotARoot(text.into()))?;
        Ok(if is_page_name(url.path()) { Self::of(&url) } else { Self::from_folder(url.path()) })
    }

    fn from_folder(path: &str) -> Self {
        let segments = path.split('/').filter(|segment| !segment.is_empty());
        Self(segments.fold("/".into(), |root, segment| root + segment + "/"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn contains(&self, url: &Url) -> bool {
        url.path().starts_with(&self.0) || url.path() == self.0.trim_end_matches('/')
    }
}

/// An extension is two to five letters or digits, the first a letter, so `v1.2` is a folder.
pub fn is_file_name(segment: &str) -> bool {
    let name = segment.split(';').next().unwrap_or_default();
    name.rsplit_once('.').is_some_and(|(_, extension)| {
        (2..=5).contains(&extension.len())
            && extension.starts_with(|c: char| c.is_ascii_alphabetic())
            && extension.bytes().all(|b| b.is_ascii_alphanumeric())
    })
}

/// Whether a name or a path ends in the extension of a page.
pub(super) fn is_page_name(name: &str) -> bool {
    const EXTENSIONS: [&str; 11] =
        ["html", "htm", "shtml", "xhtml", "php", "asp", "aspx", "jsp", "jsf", "cfm", "cgi"];
    let extension = name.split(';').next().and_then(|name| name.rsplit_once('.'));
    extension.is_some_and(|(_, found)| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
