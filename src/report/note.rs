//! What a page's check left out or could not read.

use serde::{Deserialize, Serialize};

use crate::wording::count;

/// A report stores only the sentence, so every note is read back as [`Self::Other`].
#[derive(Debug, Clone, Serialize, Deserialize, thiserror::Error)]
#[serde(from = "String", into = "String")]
pub enum Note {
    #[error(
        "This HTML has no links of its own, but its scripts may add some. Only a check of the live page sees those, as the unbang extension and “unbang audit” make."
    )]
    Shell,
    #[error("This is not an HTML file, so links that are not written as <a href> were not read.")]
    AnotherLanguage,
    #[error("Without the site’s address, {} could not be judged.", count(*.0, "absolute link"))]
    AbsoluteLinks(u32),
    #[error("Without the site’s address, {} could not be judged.", count(*.0, "absolute “#!” link"))]
    AbsoluteHashBangLinks(u32),
    #[error("Links in {} from another origin are out of reach.", count(*.0, "frame"))]
    ForeignFrames(u32),
    /// A reason of another type, or from a file, in words. Nothing is decided by it.
    #[error("{0}")]
    Other(String),
}

/// A note is the same after it has been stored.
impl PartialEq for Note {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl From<String> for Note {
    fn from(sentence: String) -> Self {
        Self::Other(sentence)
    }
}

impl From<Note> for String {
    fn from(note: Note) -> Self {
        note.to_string()
    }
}
