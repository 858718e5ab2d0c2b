//! Reading within a limit, and replacing without loss.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

pub const STANDARD_INPUT: &str = "-";

/// `None` if there is more than `limit`. A file's size is checked before any of it is read.
pub fn read(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let (source, size): (Box<dyn Read>, u64) = if path == Path::new(STANDARD_INPUT) {
        (Box::new(io::stdin().lock()), 0)
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        (Box::new(file), size)
    };
    if size > limit as u64 {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= limit).then_some(bytes))
}

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C only sets [`is_interrupted`], so that a command can finish its file and say what it changed.
pub fn defer_interrupts() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// Renaming over a file takes only the right to change its folder, so the file's own is checked here.
pub fn writable(path: &Path) -> io::Result<fs::Metadata> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    } else if metadata.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    File::options().write(true).open(path).map(|_| metadata)
}

/// Either the old file or the whole new one is there, whatever happens. A symbolic link stays a link.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let old = writable(&path)?;
    let mut new = tempfile::Builder::new().prefix(".unbang-").tempfile_in(path.parent().unwrap_or(&path))?;
    new.as_file_mut().write_all(bytes)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away; for anyone else this keeps what it can.
        let _ = fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
    }
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}
