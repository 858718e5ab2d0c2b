//! Makes the changes, each file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::MigrateCommand;
use crate::cli::{CommandResult, files, terminal};
use crate::source::{self, FileChange, Plan};

impl MigrateCommand {
    /// A file's bytes before and after.
    pub(super) fn versions(&self, change: &FileChange) -> CommandResult<[Vec<u8>; 2]> {
        let path = self.dir.join(&change.file);
        let old =
            if change.is_new() { None } else { files::read(&path, source::FILE_BYTES)? }.unwrap_or_default();
        let new = change
            .apply(&old)
            .ok_or_else(|| format!("{} changed while unbang ran.", self.shown(&change.file)))?;
        Ok([old, new])
    }

    /// Half a move is a broken app, so one file that cannot be written stops all of it.
    pub(super) fn check_writable(&self, plan: &Plan) -> CommandResult<()> {
        let project = self.dir.canonicalize()?;
        for change in &plan.changes {
            let path = self.dir.join(&change.file);
            let is_inside = path
                .ancestors()
                .find_map(|above| above.canonicalize().ok())
                .is_some_and(|real| real.starts_with(&project));
            let checked = match change.is_new() {
                _ if !is_inside => Err(io::Error::other("a symbolic link leads out of the project")),
                true if path.symlink_metadata().is_ok() => Err(io::ErrorKind::AlreadyExists.into()),
                true => Ok(()),
                false => files::writable(&path).map(drop),
            };
            checked.map_err(|error| {
                format!("Nothing was changed, as {} cannot be written: {error}.", self.shown(&change.file))
            })?;
        }
        Ok(())
    }

    /// Whether it got to the end.
    pub(super) fn write_all(&self, plan: &Plan) -> CommandResult<bool> {
        files::defer_interrupts()?;
        for (done, change) in plan.changes.iter().enumerate() {
            let why = match files::is_interrupted() {
                true => "Interrupted.".to_owned(),
                false => match self.write_one(change) {
                    Ok(()) => continue,
                    Err(error) => format!("{} could not be written: {error}", self.shown(&change.file)),
                },
            };
            plan.changes[..done]
                .iter()
                .for_each(|change| terminal::say(&format!("Changed {}", self.shown(&change.file))));
            terminal::complain(&why);
            terminal::say("The other files are as they were: run this again to finish.");
            return Ok(false);
        }
        Ok(true)
    }

    fn write_one(&self, change: &FileChange) -> CommandResult<()> {
        let (path, [_, new]) = (self.dir.join(&change.file), self.versions(change)?);
        Ok(if change.is_new() { create(&path, &new) } else { files::replace(&path, &new) }?)
    }
}

/// The file appears whole, and never in place of another.
fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut new =
        tempfile::Builder::new().prefix(".unbang-").make_in(folder, |path| fs::File::create_new(path))?;
    new.write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist_noclobber(path)?;
    Ok(())
}
