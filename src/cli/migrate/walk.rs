//! The project's own files.

use std::path::Path;
use std::sync::mpsc;

use ignore::overrides::OverrideBuilder;
use ignore::{WalkBuilder, WalkState};

use crate::cli::CommandResult;
use crate::source::is_foreign_folder;

/// Sorted, and without what Git ignores. Symbolic links are not followed: what they lead to is either
/// read under its own name, or lies outside the project.
pub fn files_in(folder: &Path, exclude: &[String]) -> CommandResult<Vec<String>> {
    let mut excluded = OverrideBuilder::new(folder);
    for pattern in exclude {
        excluded.add(&format!("!{}", pattern.trim_start_matches("./")))?;
    }
    let mut walk = WalkBuilder::new(folder);
    let is_in_a_repository = folder.canonicalize()?.ancestors().any(|above| above.join(".git").exists());
    walk.standard_filters(false).git_ignore(true).git_exclude(true).overrides(excluded.build()?);
    walk.parents(is_in_a_repository).require_git(is_in_a_repository);
    walk.filter_entry(|entry| {
        entry.file_type().is_some_and(|kind| kind.is_file())
            || !entry.file_name().to_str().is_some_and(is_foreign_folder)
    });

    let (sender, found) = mpsc::channel();
    walk.build_parallel().run(|| {
        let sender = sender.clone();
        Box::new(move |entry| {
            let name = entry.map(|entry| {
                let path = entry.path().strip_prefix(folder).ok();
                let path = path.filter(|_| entry.file_type().is_some_and(|kind| kind.is_file()));
                path.map(|path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
            });
            name.transpose().into_iter().for_each(|name| drop(sender.send(name)));
            WalkState::Continue
        })
    });
    drop(sender);
    let mut files = found.into_iter().collect::<Result<Vec<_>, _>>()?;
    files.sort_unstable();
    Ok(files)
}
