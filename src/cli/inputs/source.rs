//! A named Markdown, script or component file, read as `migrate` reads it.

use std::borrow::Cow;

use url::Url;

use super::Input;
use crate::html::{Html, Positions};
use crate::map::RouteMap;
use crate::page::file::File;
use crate::report::{Page, ServedFrom};
use crate::rewrite::Correction;
use crate::source::{FILE_BYTES, SourceFile};

impl Input {
    fn with_source<T>(&self, length: usize, then: impl FnOnce(SourceFile<'_>) -> Option<T>) -> Option<T> {
        let name = self
            .path
            .file_name()?
            .to_str()
            .filter(|_| self.has_another_extension() && length <= FILE_BYTES)?;
        then(SourceFile { name, url: &self.app_url() })
    }

    fn app_url(&self) -> Url {
        self.root
            .as_ref()
            .and_then(|root| self.url.join(root.as_str()).ok())
            .unwrap_or_else(|| self.app.clone())
    }

    /// `None` if the file cannot be read this way. Its addresses are checked as a list of links, and
    /// then given their places in `html`, which holds the file.
    pub(super) fn source_page(&self, html: &Html<'_>) -> Option<Page> {
        // Offsets are those of the bytes, whatever their encoding.
        let ascii = || {
            html.bytes().iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '_' }).collect()
        };
        let text = str::from_utf8(html.bytes()).map_or_else(|_| Cow::Owned(ascii()), Cow::Borrowed);
        let addresses = self.with_source(text.len(), |source| source.addresses(&text))?;
        let anchor = |href: &str| {
            format!("<a href=\"{}\"></a>\n", href.replace('"', "&quot;").replace(['\r', '\n'], " "))
        };
        let list: String = addresses.iter().map(|(_, href)| anchor(href)).collect();
        let list = Html::source(list.as_bytes(), Some("utf-8")).ok()?;
        let (url, app, chosen_root) = (self.url.clone(), self.app_url(), self.root.clone());
        let mut page = File { html: &list, from: ServedFrom::File, url, app, chosen_root }.check().ok()?;

        let mut positions = Positions::new(html);
        let positions: Vec<_> = addresses.iter().map(|(range, _)| positions.at(range.start)).collect();
        for place in page.links.iter_mut().flat_map(|link| &mut link.places) {
            let index = place.line as usize - 1;
            ((place.line, place.column), place.bytes) = (positions[index], addresses[index].0.clone());
        }
        Some(page)
    }

    /// `None` for a file that is corrected as HTML.
    pub fn source_correction(&self, bytes: &[u8], map: Option<&RouteMap>) -> Option<Correction> {
        self.with_source(bytes.len(), |source| source.correction(bytes, map))
    }
}
