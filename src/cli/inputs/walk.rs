//! The HTML files in a folder.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use ignore::overrides::OverrideBuilder;

use crate::cli::CommandResult;
use crate::page::file::{NEVER_ENTERED, is_html_name};

/// A path, and why the walk could not get to it.
pub type WalkedFile = (PathBuf, Option<String>);

pub fn html_files(folder: &Path, exclude: &[String]) -> CommandResult<Vec<WalkedFile>> {
    let mut found = walk(folder, exclude, true)?;
    if found.is_empty() {
        // Some build tools leave a .gitignore of `*` in the folder that they write.
        found = walk(folder, exclude, false)?;
    }
    if found.is_empty() {
        found.push((folder.into(), Some("No HTML file was found in this folder.".into())));
    }
    Ok(found)
}

/// Ignore files above `folder` never apply: naming it overrules them.
fn walk(folder: &Path, exclude: &[String], obeys_gitignore: bool) -> CommandResult<Vec<WalkedFile>> {
    let excluded = |base: &Path| {
        let mut patterns = OverrideBuilder::new(base);
        for pattern in exclude {
            patterns.add(&format!("!{}", pattern.trim_start_matches("./")))?;
        }
        patterns.build()
    };
    // A pattern may be written from inside the folder, or from where the command runs.
    let from_here = excluded(Path::new("."))?;
    let mut walk = WalkBuilder::new(folder);
    walk.standard_filters(false).git_ignore(obeys_gitignore).follow_links(true).overrides(excluded(folder)?);
    walk.filter_entry(move |entry| {
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        !NEVER_ENTERED.iter().any(|name| entry.file_name() == *name)
            && !from_here.matched(entry.path(), is_folder).is_ignore()
    });

    let mut found = Vec::new();
    for entry in walk.build() {
        match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) && is_html(entry.path()) => {
                found.push((entry.into_path(), None));
            }
            Ok(_) => {}
            Err(error) => found.extend(problem(&error, folder)),
        }
    }
    found.sort();
    Ok(found)
}

/// `None` for a dangling link to something that is not HTML.
fn problem(error: &ignore::Error, path: &Path) -> Option<WalkedFile> {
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

pub fn is_html(path: &Path) -> bool {
    is_html_name(&path.to_string_lossy())
}
