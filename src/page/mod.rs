//! One page, from its HTML to its entry in a report.

pub(crate) mod app;
mod bare_routes;
mod clashes;
mod elements;
pub mod file;
mod links;
mod not_html;
pub mod shell;
mod suggestions;
pub mod tab;

use url::Url;

pub use clashes::Clashes;
pub(crate) use clashes::is_named_file;
pub use not_html::NotHtml;

use crate::address::{Document, Root, Route};
use crate::html::Html;
use crate::report::{App, Note, Page, ServedFrom, Source};
use crate::{Result, rules};

/// Give it what could be read of a page, then [`run`](Self::run) it.
pub struct PageCheck<'a> {
    url: Url,
    /// The served HTML first, so that its spelling and order of links are the ones reported.
    documents: Vec<Document<'a>>,
    served_from: Option<ServedFrom>,
    root: Option<Root>,
    not_checked: Vec<Note>,
    is_incomplete: bool,
}

impl<'a> PageCheck<'a> {
    pub fn new(url: Url) -> Self {
        Self {
            url,
            documents: Vec::new(),
            served_from: None,
            root: None,
            not_checked: Vec::new(),
            is_incomplete: false,
        }
    }

    pub fn served(self, html: &'a Html<'a>, from: ServedFrom) -> Self {
        let url = self.url.clone();
        self.served_at(html, from, url)
    }

    /// For HTML whose links resolve against another address: a page after `pushState`, or a partial.
    pub fn served_at(mut self, html: &'a Html<'a>, from: ServedFrom, url: Url) -> Self {
        self.documents.insert(0, Document::served(html, &self.url, url));
        self.served_from = Some(from);
        self
    }

    /// Adds the live DOM of the page or, with `frame`, of one of its frames.
    pub fn live(mut self, html: &'a Html<'a>, base: Url, charset: &str, frame: Option<String>) -> Self {
        self.documents.push(Document::live(html, &self.url, base, charset, frame));
        self
    }

    /// The app's root as the user set it.
    pub fn root(mut self, root: Option<Root>) -> Self {
        self.root = root;
        self
    }

    /// Records something that was wanted and could not be read, so the page cannot pass.
    pub fn unread(mut self, reason: impl Into<Note>) -> Self {
        self.is_incomplete = true;
        self.skipped(reason)
    }

    /// Records something that lies outside the check.
    pub fn skipped(mut self, note: impl Into<Note>) -> Self {
        self.not_checked.push(note.into());
        self
    }

    pub fn run(mut self) -> Result<Page> {
        let links::Links { counts, mut listed, root } =
            links::gather(&mut self.documents, self.root.as_ref())?;
        Clashes::among(listed.iter(), self.root.is_some()).mark(&mut listed);
        let rendered = self.documents.iter().any(Document::is_live);
        let has_routes = !listed.is_empty() || Route::of(&self.url).is_some();
        let mut page = Page {
            title: self
                .documents
                .iter()
                .rfind(|d| d.frame.is_none())
                .map(|d| d.html.title())
                .unwrap_or_default(),
            findings: rules::findings(&self.url, &mut self.documents, &listed),
            app: if has_routes { App::of(&self.documents) } else { None },
            address_kind: suggestions::kind_of_own_address(&self.url, &self.documents, &listed),
            url: self.url.into(),
            root: root.map(|root| root.as_str().into()),
            source: Source {
                served: self.served_from,
                rendered,
                description: describe(self.served_from, rendered),
            },
            not_checked: self.not_checked,
            counts,
            links: listed,
            ..Page::default()
        };
        page.conclude(self.is_incomplete);
        Ok(page)
    }
}

fn describe(served: Option<ServedFrom>, rendered: bool) -> String {
    let served = served.map(|from| match from {
        ServedFrom::Cache => "the served HTML, from the browser’s cache",
        ServedFrom::Request => "the served HTML, from one request without cookies",
        ServedFrom::File => "the file",
        ServedFrom::Pasted => "the pasted HTML",
    });
    let parts: Vec<_> = rendered.then_some("the live page").into_iter().chain(served).collect();
    if parts.is_empty() { String::new() } else { format!("Checked {}.", parts.join(" and ")) }
}
