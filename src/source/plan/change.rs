//! All that changes in one file.

use std::hash::{DefaultHasher, Hasher};

use serde::Serialize;

use crate::routers::Patch;
use crate::source::Topic;
use crate::source::text::SourceText;

#[derive(Debug, Clone, Serialize)]
pub struct SourceEdit {
    pub file: String,
    /// In the file as it was.
    pub line: u32,
    pub kind: Topic,
    pub old: String,
    pub new: String,
}

pub struct FileChange {
    pub file: String,
    pub edits: Vec<SourceEdit>,
    patches: Vec<Patch>,
    /// Of the bytes that the patches are for. A new file has none.
    fingerprint: Option<u64>,
}

fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

impl FileChange {
    pub(super) fn patching(file: &str, bytes: &[u8], patches: Vec<Patch>, edits: Vec<SourceEdit>) -> Self {
        Self { file: file.into(), edits, patches, fingerprint: Some(fingerprint(bytes)) }
    }

    pub(in crate::source) fn creating(file: String, kind: Topic, text: String) -> Self {
        let edit = SourceEdit { file: file.clone(), line: 1, kind, old: String::new(), new: text.clone() };
        Self { file, edits: vec![edit], patches: vec![Patch::insert(0, text)], fingerprint: None }
    }

    pub fn is_new(&self) -> bool {
        self.fingerprint.is_none()
    }

    /// The file's new bytes, or `None` if `old` is no longer what was read. A new file's `old` is empty.
    pub fn apply(&self, old: &[u8]) -> Option<Vec<u8>> {
        let is_same = self.fingerprint.map_or(old.is_empty(), |known| known == fingerprint(old));
        let source = SourceText::decode(old).filter(|_| is_same)?;
        Some(source.encode(&source.patched(&self.patches)))
    }
}
