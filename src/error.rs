use crate::limits::{self, MB};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done, as a sentence for the user.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("The page is larger than the limit of {} MB.", limits::PAGE_BYTES / MB)]
    PageTooLarge,
    #[error("The page has more links than the limit of {}.", limits::LINKS)]
    TooManyLinks,
    #[error("The page has more frames than the limit of {}.", limits::FRAMES)]
    TooManyFrames,
    #[error("A link is longer than the limit of {} MB.", limits::HREF_BYTES / MB)]
    HrefTooLong,
    #[error("The page's link addresses add up to more than the limit of {} MB.", limits::LISTED_BYTES / MB)]
    TooMuchToList,
    #[error("This is binary data, not HTML.")]
    Binary,
    #[error("“{0}” is not a web address. Write it in full, like https://example.com/.")]
    NotAnAddress(String),
    #[error("“{0}” is not a folder on this site. Write the app's root like /app/.")]
    NotARoot(String),
    #[error("Files in {0} cannot be rewritten byte for byte. Save this one as UTF-8 first.")]
    NotRewritable(&'static str),
}

/// Why a map, a report or a kit was turned down, as a sentence for the user.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error.to_string())
    }
}
