//! From the paths on the command line to HTML files and their addresses.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use ignore::overrides::OverrideBuilder;
use url::Url;

use super::{Outcome, files};
use crate::address::{Root, parse_address};
use crate::html::Html;
use crate::page::file::{File, address_in, shown_address, unknown_site};
use crate::report::{Page, ServedFrom};
use crate::{Error, limits};

const EXTENSIONS: [&str; 4] = ["html", "htm", "shtml", "xhtml"];
const NEVER_ENTERED: [&str; 2] = [".git", "node_modules"];

#[derive(clap::Args)]
pub struct Inputs {
    /// A file, a folder, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A file's address, or the address that a folder is served at
    #[arg(long, value_parser = parse_address)]
    pub url: Option<Url>,
    /// The folder that the app's real paths lie under, like /app/ [default: worked out from each page]
    #[arg(long, value_name = "PATH")]
    root: Option<String>,
    /// Skip what matches this pattern, written as in .gitignore; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
}

pub struct Input {
    pub path: PathBuf,
    url: Url,
    /// Where the file is shown if it is a partial.
    app: Url,
    root: Option<Root>,
    /// Why the walk could not get to it.
    problem: Option<String>,
}

impl Inputs {
    /// In a stable order, each once.
    pub fn find(&self) -> Outcome<Vec<Input>> {
        let site = self.url.clone().unwrap_or_else(unknown_site);
        let root = self.root.as_deref().map(|root| Root::parse(root, &site)).transpose()?;
        let mut inputs = Vec::new();
        for path in &self.paths {
            if !path.is_dir() {
                let name = path.file_name().filter(|name| *name != files::STANDARD_INPUT).unwrap_or_default();
                let url = self.url.clone().unwrap_or_else(|| address_in(&site, [&*name.to_string_lossy()]));
                inputs.push(Input {
                    path: path.clone(),
                    app: url.clone(),
                    url,
                    root: root.clone(),
                    problem: None,
                });
                continue;
            }
            let mut found = self.walk(path, true)?;
            if found.is_empty() {
                // Some build tools leave a .gitignore of `*` in the folder that they write.
                found = self.walk(path, false)?;
            }
            if found.is_empty() {
                found.push((path.clone(), Some("No HTML file was found in this folder.".into())));
            }
            let apps: HashSet<_> = found
                .iter()
                .filter(|(file, _)| is_index(file))
                .filter_map(|(file, _)| file.parent())
                .collect();
            for (file, problem) in &found {
                let app = file
                    .ancestors()
                    .skip(1 + usize::from(is_index(file)))
                    .find(|folder| apps.contains(folder));
                let app = address_in(&address_of(&site, path, app.unwrap_or(path)), [""]);
                let url = address_of(&site, path, file);
                inputs.push(Input {
                    path: file.clone(),
                    url,
                    app,
                    root: root.clone(),
                    problem: problem.clone(),
                });
            }
        }
        let mut seen = HashSet::new();
        inputs.retain(|input| seen.insert(input.path.clone()));
        Ok(inputs)
    }

    /// Ignore files above `folder` never apply: naming it overrules them.
    fn walk(&self, folder: &Path, obeys_gitignore: bool) -> Outcome<Vec<(PathBuf, Option<String>)>> {
        let excluded = |base: &Path| {
            let mut patterns = OverrideBuilder::new(base);
            for pattern in &self.exclude {
                patterns.add(&format!("!{}", pattern.trim_start_matches("./")))?;
            }
            patterns.build()
        };
        // A pattern may be written from inside the folder, or from where the command runs.
        let from_here = excluded(Path::new("."))?;
        let mut walk = WalkBuilder::new(folder);
        walk.standard_filters(false)
            .git_ignore(obeys_gitignore)
            .follow_links(true)
            .overrides(excluded(folder)?);
        walk.filter_entry(move |entry| {
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            !NEVER_ENTERED.iter().any(|name| entry.file_name() == *name)
                && !from_here.matched(entry.path(), is_folder).is_ignore()
        });

        let mut found = Vec::new();
        for entry in walk.build() {
            match entry {
                Ok(entry)
                    if entry.file_type().is_some_and(|kind| kind.is_file()) && is_html(entry.path()) =>
                {
                    found.push((entry.into_path(), None));
                }
                Ok(_) => {}
                Err(error) => found.extend(problem(&error, folder)),
            }
        }
        found.sort();
        Ok(found)
    }
}

/// `None` for a dangling link to something that is not HTML.
fn problem(error: &ignore::Error, path: &Path) -> Option<(PathBuf, Option<String>)> {
    match error {
        ignore::Error::WithPath { path, err } => problem(err, path),
        ignore::Error::WithDepth { err, .. } => problem(err, path),
        ignore::Error::Loop { child, .. } => {
            Some((child.clone(), Some("This link leads back to a folder that holds it.".into())))
        }
        ignore::Error::Io(error) if error.kind() == std::io::ErrorKind::NotFound && !is_html(path) => None,
        error => Some((path.into(), Some(format!("It could not be read: {error}.")))),
    }
}

fn is_html(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|html| found.eq_ignore_ascii_case(html)))
}

fn is_index(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("index"))
}

fn address_of(site: &Url, folder: &Path, path: &Path) -> Url {
    let segments: Vec<_> =
        path.strip_prefix(folder).into_iter().flatten().map(|name| name.to_string_lossy()).collect();
    address_in(site, segments.iter().map(|name| &**name))
}

impl Input {
    pub fn name(&self) -> String {
        self.path
            .strip_prefix(".")
            .ok()
            .filter(|rest| *rest != Path::new(""))
            .unwrap_or(&self.path)
            .display()
            .to_string()
    }

    /// Reads and audits the file, and lends `then` its bytes, its HTML and its result.
    pub fn check<T>(&self, then: impl FnOnce(&[u8], &Html<'_>, Page) -> Outcome<T>) -> Outcome<T> {
        if let Some(problem) = &self.problem {
            return Err(problem.as_str().into());
        }
        let bytes = files::read(&self.path, limits::PAGE_BYTES)
            .map_err(|error| format!("It could not be read: {error}."))?;
        let bytes = bytes.ok_or(Error::PageTooLarge)?;
        // An empty file is a page with no links, but an empty pipe is a command that failed.
        if bytes.is_empty() && self.path == Path::new(files::STANDARD_INPUT) {
            return Err("Standard input was empty.".into());
        }
        let html = Html::source(&bytes, None)?;
        let (url, app, chosen_root) = (self.url.clone(), self.app.clone(), self.root.clone());
        let page = File { html: &html, from: ServedFrom::File, url, app, chosen_root }.check()?;
        then(&bytes, &html, Page { file: Some(self.name()), ..page })
    }

    pub fn unknown(&self, reason: String) -> Page {
        Page { file: Some(self.name()), ..Page::unknown(shown_address(self.url.as_str()).into(), reason) }
    }
}
