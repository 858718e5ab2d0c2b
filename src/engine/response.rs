//! What came of one request.

use serde::{Deserialize, Serialize};

use super::limits::REQUEST_SECONDS;
use crate::limits::MB;

pub type Fetched = Result<Response, Failure>;

/// Which body to read, and its limit in bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Body {
    None,
    /// Left empty where the answer is of another type.
    Html(usize),
    /// A gzip file is unpacked, under the same limit.
    Any(usize),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Response {
    /// Where any redirects ended, without a fragment: browsers do not tell it.
    pub url: String,
    pub redirected: bool,
    pub status: u16,
    /// Empty where the server named none.
    pub content_type: String,
    /// The `X-Robots-Tag` header.
    pub robots_tag: String,
    /// The wait that the server asked for with `Retry-After`.
    pub retry_after_seconds: Option<u32>,
    pub body: Vec<u8>,
}

/// What a navigation accepts. Many servers give their app only to a request for HTML.
const ACCEPT_HTML: &str = "text/html,application/xhtml+xml,*/*;q=0.8";

/// The server asks its client to slow down.
pub(super) fn is_busy(status: u16) -> bool {
    matches!(status, 429 | 503)
}

impl Body {
    pub fn accept(self) -> &'static str {
        if matches!(self, Self::Html(_)) { ACCEPT_HTML } else { "*/*" }
    }

    /// The limit, if this response's body is wanted.
    pub fn limit_for(self, response: &Response) -> Option<usize> {
        match self {
            Self::Html(limit) if response.may_be_html() => Some(limit),
            Self::Any(limit) => Some(limit),
            _ => None,
        }
    }

    pub fn wants_unpacked(self, bytes: &[u8]) -> bool {
        matches!(self, Self::Any(_)) && bytes.starts_with(&[0x1f, 0x8b])
    }
}

impl Response {
    pub fn is_ok(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn is_busy(&self) -> bool {
        is_busy(self.status)
    }

    /// Like `text/html`, with no parameters.
    pub fn media_type(&self) -> String {
        self.content_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
    }

    /// Browsers take an answer of no stated type for HTML if it looks like it.
    pub fn may_be_html(&self) -> bool {
        matches!(&*self.media_type(), "" | "text/html" | "application/xhtml+xml")
    }
}

/// Why there is no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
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
    #[error("The site’s certificate is not trusted.")]
    BadCertificate,
    #[error("The check was stopped.")]
    Stopped,
}
