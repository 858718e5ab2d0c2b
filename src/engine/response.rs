//! What came of one request.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::limits::REQUEST_SECONDS;
use crate::limits::MB;

pub type Fetched = Result<Response, Failure>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Response {
    /// Where any redirects ended. Browsers do not tell its fragment.
    pub url: String,
    pub redirected: bool,
    pub status: u16,
    /// Empty where the server named none.
    pub content_type: String,
    /// The wait that the server asked for with `Retry-After`.
    pub retry_after_seconds: Option<u32>,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub body: Vec<u8>,
}

impl Response {
    pub fn is_ok(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// The server asks its client to slow down.
    pub fn is_busy(&self) -> bool {
        matches!(self.status, 429 | 503)
    }

    /// Browsers take an answer of no stated type for HTML if it looks like it.
    pub fn may_be_html(&self) -> bool {
        let essence = self.content_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
        matches!(&*essence, "" | "text/html" | "application/xhtml+xml")
    }
}

/// Why there is no answer, as a sentence for the user.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Failure {
    #[error("It leads to another site, which unbang does not ask.")]
    OffSite,
    #[error("It redirects in a loop, or to an address that does not answer.")]
    BadRedirect,
    #[error("The server did not finish its answer within {REQUEST_SECONDS} seconds.")]
    TimedOut,
    #[error("It is larger than the limit of {} MB.", .0 / MB)]
    TooLarge(usize),
    #[error("The server cut its answer short.")]
    CutShort,
    #[error("It is a damaged gzip file.")]
    BadGzip,
    #[error("The server could not be reached, or unbang’s access to the site was withdrawn.")]
    Unreachable,
    #[error("The check was stopped.")]
    Stopped,
}
