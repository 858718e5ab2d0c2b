//! One file to check.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use url::Url;

use super::walk::is_html;
use crate::address::{Root, shown_address};
use crate::cli::{CommandResult, files};
use crate::html::Html;
use crate::page::file::{File, doubt_relative_links, is_index_name};
use crate::report::{Note, Page, ServedFrom};
use crate::{Error, limits};

/// Files that may hold some HTML, and also links in a form of their own.
const OTHER_LANGUAGES: [&str; 19] = [
    "md", "markdown", "mdx", "rst", "adoc", "txt", "js", "mjs", "cjs", "jsx", "ts", "tsx", "vue", "svelte",
    "json", "xml", "pug", "jade", "haml",
];

const SHARED_ADDRESS: &str = "Several of the named files would have this one address, so the folder of this one \
    is not known. Name the folder that holds them all, or one of them with its own address.";

pub struct Input {
    pub path: PathBuf,
    pub(super) url: Url,
    /// Where the file is shown if it is a partial.
    pub(super) app: Url,
    pub(super) root: Option<Root>,
    /// Whether its address comes from its place in a folder.
    pub(super) is_in_a_folder: bool,
    /// The root's app is among the inputs, and this file lies elsewhere.
    pub(super) is_outside_the_root: bool,
    pub(super) shares_its_address: bool,
    /// Why the walk could not get to it.
    problem: Option<String>,
    /// What a pipe held, as it can be read only once.
    piped: OnceLock<Vec<u8>>,
}

impl Input {
    pub(super) fn new(path: PathBuf, url: Url, problem: Option<String>, is_in_a_folder: bool) -> Self {
        Self {
            path,
            app: url.clone(),
            url,
            root: None,
            is_in_a_folder,
            is_outside_the_root: false,
            shares_its_address: false,
            problem,
            piped: OnceLock::new(),
        }
    }

    pub fn name(&self) -> String {
        let rest = self.path.strip_prefix(".").ok().filter(|rest| *rest != Path::new(""));
        rest.unwrap_or(&self.path).display().to_string()
    }

    pub fn is_standard_input(&self) -> bool {
        self.path == Path::new(files::STANDARD_INPUT)
    }

    pub(super) fn is_index(&self) -> bool {
        self.path.file_name().is_some_and(|name| is_index_name(&name.to_string_lossy()))
    }

    /// Reads and checks the file, and lends `then` its bytes, its HTML and its result.
    pub fn check<T>(
        &self,
        then: impl FnOnce(&[u8], &Html<'_>, Page) -> CommandResult<T>,
    ) -> CommandResult<T> {
        let bytes = self.read()?;
        let html = Html::source(&bytes, None)?;
        if let Some(page) = self.source_page(&html) {
            return then(&bytes, &html, Page { file: Some(self.name()), ..page });
        }
        // A partial is shown by an app, wherever its own file lies.
        let chosen_root = self.root.clone().filter(|_| !self.is_outside_the_root || html.is_partial());
        let (url, app) = (self.url.clone(), self.app.clone());
        let mut page = File { html: &html, from: ServedFrom::File, url, app, chosen_root }.check()?;
        if self.shares_its_address && html.outline.base.is_none() && (self.is_index() || !html.is_partial()) {
            doubt_relative_links(&mut page, SHARED_ADDRESS);
        }
        if self.has_another_extension() || !is_html(&self.path) && !html.has_tags() {
            page.not_checked.push(Note::AnotherLanguage);
            page.conclude(true);
        }
        then(&bytes, &html, Page { file: Some(self.name()), ..page })
    }

    pub fn unknown(&self, reason: String) -> Page {
        Page { file: Some(self.name()), ..Page::unknown(shown_address(self.url.as_str()).into(), reason) }
    }

    pub fn read(&self) -> CommandResult<Cow<'_, [u8]>> {
        if let Some(problem) = &self.problem {
            return Err(problem.as_str().into());
        } else if let Some(bytes) = self.piped.get() {
            return Ok(bytes.into());
        }
        let bytes = files::read(&self.path, limits::PAGE_BYTES)
            .map_err(|error| format!("It could not be read: {error}."))?;
        let bytes = bytes.ok_or(Error::PageTooLarge)?;
        if !self.is_standard_input() && self.path.is_file() {
            Ok(bytes.into())
        } else if bytes.is_empty() && self.is_standard_input() {
            // An empty file is a page with no links, but an empty pipe is a command that failed.
            Err("Standard input was empty.".into())
        } else {
            Ok(self.piped.get_or_init(|| bytes).into())
        }
    }

    pub(super) fn has_another_extension(&self) -> bool {
        let extension = self.path.extension().unwrap_or_default();
        OTHER_LANGUAGES.iter().any(|other| extension.eq_ignore_ascii_case(other))
    }
}
