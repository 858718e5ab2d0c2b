//! A file or pasted HTML, whose address may not be known.

use url::Url;

use super::app::is_relative;
use super::{PageCheck, shell};
use crate::Result;
use crate::address::{Class, Confidence, Root, has_hash_bang, is_fragment_only, is_site_known};
pub use crate::address::{shown_address, unknown_site};
use crate::html::Html;
use crate::report::{Note, Page, ServedFrom};

/// Folders that hold no page of the site.
pub const NEVER_ENTERED: [&str; 2] = [".git", "node_modules"];

pub fn is_html_name(name: &str) -> bool {
    let is_html =
        |found: &str| ["html", "htm", "shtml", "xhtml"].iter().any(|html| found.eq_ignore_ascii_case(html));
    name.rsplit_once('.').is_some_and(|(_, extension)| is_html(extension))
}

/// Takes a file's name, without its folder.
pub fn is_index_name(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(stem, _)| stem.eq_ignore_ascii_case("index"))
}

/// The address of a file in a folder that is served at `folder`.
pub fn address_in<'a>(folder: &Url, segments: impl IntoIterator<Item = &'a str>) -> Url {
    let mut url = folder.clone();
    url.set_query(None);
    url.set_fragment(None);
    if let Ok(mut path) = url.path_segments_mut() {
        path.pop_if_empty().extend(segments);
    }
    url
}

pub struct File<'a> {
    pub html: &'a Html<'a>,
    pub from: ServedFrom,
    /// Under [`unknown_site`] if the user gave none.
    pub url: Url,
    pub chosen_root: Option<Root>,
    /// The address of the app that shows the file, should it be a partial.
    pub app: Url,
}

impl File<'_> {
    pub fn check(self) -> Result<Page> {
        let is_site_known = is_site_known(&self.url);
        let is_partial = self.app != self.url && self.html.is_partial();
        let may_be_a_page = is_partial && self.chosen_root.is_none() && self.is_index_of_another_folder();
        let shown_at = if is_partial { self.app } else { self.url.clone() };
        let mut check =
            PageCheck::new(self.url.clone()).served_at(self.html, self.from, shown_at).root(self.chosen_root);
        if !is_site_known {
            check = match absolute_links(self.html, &self.url) {
                (0, _) => check,
                (all, 0) => check.skipped(Note::AbsoluteLinks(all)),
                (_, marked) => check.unread(Note::AbsoluteHashBangLinks(marked)),
            };
        }
        if shell::is_bare_shell(self.html) {
            check = check.unread(Note::Shell);
        } else if self.html.outline.has_script && self.html.outline.anchors.is_empty() {
            check = check.skipped(Note::Shell);
        }
        let mut page = check.run()?;
        if may_be_a_page {
            doubt_relative_links(&mut page, PAGE_OR_PARTIAL);
        } else if is_partial {
            doubt_links(&mut page, CLIMBS_FROM_A_PARTIAL, |href| href.starts_with("../"));
        }
        if !is_site_known {
            let links = page
                .links
                .iter_mut()
                .flat_map(|link| [Some(&mut link.address), Some(&mut link.target), link.suggested.as_mut()]);
            links
                .flatten()
                .chain([&mut page.url])
                .for_each(|address| *address = shown_address(address).into());
        }
        Ok(page)
    }

    fn is_index_of_another_folder(&self) -> bool {
        let (folder, name) = self.url.path().rsplit_once('/').unwrap_or_default();
        is_index_name(name) && self.app.path().rsplit_once('/').is_some_and(|(app, _)| app != folder)
    }
}

const PAGE_OR_PARTIAL: &str = "This index file has no doctype or <html>, so it may be its folder’s page, or a \
    partial of the app above. Add a doctype to a page, or name the app’s root for a partial.";

const CLIMBS_FROM_A_PARTIAL: &str = "In a partial, “../” may start from the app’s page or, as in Polymer, from \
    the partial’s own folder. Write the link from the site’s root.";

/// Makes a guess of each real path that depends on where the file is shown.
pub fn doubt_relative_links(page: &mut Page, reason: &'static str) {
    doubt_links(page, reason, |href| is_fragment_only(href) || href.starts_with('?') || is_relative(href));
}

fn doubt_links(page: &mut Page, reason: &'static str, is_in_doubt: fn(&str) -> bool) {
    for link in &mut page.links {
        if link.suggested.is_some() && is_in_doubt(link.href.trim_start()) {
            (link.confidence, link.reason) = (Some(Confidence::Guess), reason.into());
        }
    }
}

/// How many links name a site, and how many of those have `#!`.
fn absolute_links(html: &Html<'_>, url: &Url) -> (u32, u32) {
    let mut resolver = super::Document::served(html, url, url.clone()).resolver;
    let (mut all, mut marked) = (0, 0);
    for href in html.outline.anchors.iter().map(|anchor| html.value(&anchor.href)) {
        if resolver.classify(&href) == Class::External {
            all += 1;
            marked += u32::from(has_hash_bang(&href));
        }
    }
    (all, marked)
}
