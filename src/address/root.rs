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

    /// A root as a user typed it: `app`, `/app/`, or a full address on the page's site.
    pub fn parse(text: &str, page: &Url) -> Result<Self> {
        let text = text.trim();
        let url = page.join("/").and_then(|top| top.join(text)).ok().filter(|url| is_internal(page, url));
        url.map(|url| Self::of(&url)).ok_or_else(|| Error::NotARoot(text.into()))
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
fn is_file_name(segment: &str) -> bool {
    let name = segment.split(';').next().unwrap_or_default();
    name.rsplit_once('.').is_some_and(|(_, extension)| {
        (2..=5).contains(&extension.len())
            && extension.starts_with(|c: char| c.is_ascii_alphabetic())
            && extension.bytes().all(|b| b.is_ascii_alphanumeric())
    })
}
