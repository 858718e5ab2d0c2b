//! Hash routing in a project's source files, and the edits that end it.
//!
//! `extract` takes a file apart with its language's parser, `addresses` judges what it holds, the
//! routers' switches give their own edits, and `setup` adds what a deeper path and the host need.
//! [`Migration`] puts these together for a whole project. Nothing here touches the disk.

mod addresses;
mod chore;
mod extract;
mod hash_code;
mod language;
mod origin;
mod plan;
mod server_paths;
mod setup;
mod spot;
mod text;

pub use chore::{Cause, Chore, Topic};
pub use language::Language;
pub use origin::{Skip, is_foreign_folder};
pub use plan::{FileChange, Migration, Plan, Project, SourceEdit, SourceFile};

use crate::limits::MB;

/// One source file. A larger one is listed, and not read.
pub const FILE_BYTES: usize = 4 * MB;

/// The parser recurses, so a thread that parses needs this much stack. Only what is used is taken from memory.
pub const STACK_BYTES: usize = 64 * MB;
