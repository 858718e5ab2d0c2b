//! Why an address was not seen, or not in full, and what the user can do about it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::rendering::{DataRequest, NotRendered, RequestEnd};
use super::response::Failure;

/// Saved audits hold these, so no name may change.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    #[error(transparent)]
    Fetch(#[from] Failure),
    #[error(transparent)]
    Render(#[from] NotRendered),
    #[error("The server answered with status {0}.")]
    Status(u16),
    #[error("The server asks for a name and a password. Give them, and audit it again.")]
    Password,
    #[error("The server refuses a guest, with status 403. Audit it signed in.")]
    Forbidden,
    #[error("A guest gets a sign-in page in its place. Audit it signed in, or audit a copy that is open.")]
    SignIn,
    #[error("robots.txt could not be read, so nothing was asked for. {0}")]
    RobotsUnread(Box<Reason>),
    #[error("robots.txt disallows it.")]
    Disallowed,
    #[error("It was left out, as it would sign you out.")]
    SignsOut,
    #[error("It redirects to another site.")]
    Elsewhere,
    #[error("It is not an HTML page.")]
    NotHtml,
    #[error("It was still loading when its time ran out.")]
    StillLoading,
    /// Before the script was named.
    #[error("One of its scripts did not load.")]
    ScriptMissing,
    #[error("Its script {0} did not load.")]
    ScriptLost(String),
    #[error("A script stopped with an error before the screen had any content.")]
    ScriptFailed,
    #[error("It shows no links and little else. The app may need a sign-in, or refuse to run in a frame.")]
    Empty,
    #[error("Its request for {0} was refused, and it shows next to nothing. Audit it signed in.")]
    DataRefused(String),
    #[error("Its request for {0} failed, so this may be an error screen.")]
    DataFailed(String),
    #[error(
        "It shows next to nothing, as unbang held back its POST request or socket message. Allow POSTs if that only reads data."
    )]
    PostHeld,
    #[error("Scripts may add links, and walking the routes was turned off.")]
    WalkOff,
    #[error("It lies past the audit’s limit of pages or routes.")]
    PastLimit,
    #[error("The audit stopped before it got there.")]
    NotReached,
    /// A page's own error, or any reason in an audit of format 1. Nothing is decided by it.
    #[error("{0}")]
    #[serde(untagged)]
    Other(String),
}

impl From<crate::Error> for Reason {
    fn from(error: crate::Error) -> Self {
        Self::Other(error.to_string())
    }
}

/// A choice that would let a run see more. The tab offers each as a control, and the terminal as an option.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Remedy {
    GivePassword,
    SignIn,
    AllowPosts,
    IgnoreRobots,
    AdoptSitemaps,
}

impl Reason {
    pub fn of_status(status: u16) -> Self {
        match status {
            401 => Self::Password,
            403 => Self::Forbidden,
            _ => Self::Status(status),
        }
    }

    /// For a screen that lacks its content after this request got no good answer.
    pub fn for_lack_of(request: &DataRequest) -> Self {
        match request.end {
            RequestEnd::Open => Self::StillLoading,
            RequestEnd::Held => Self::PostHeld,
            RequestEnd::Status(401 | 403) => Self::DataRefused(request.name()),
            _ => Self::DataFailed(request.name()),
        }
    }

    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Password => Some(Remedy::GivePassword),
            Self::SignIn
            | Self::Forbidden
            | Self::DataRefused(_)
            | Self::Empty
            | Self::Elsewhere
            | Self::Render(NotRendered::NoIsolation | NotRendered::NotLoaded) => Some(Remedy::SignIn),
            Self::PostHeld => Some(Remedy::AllowPosts),
            Self::Disallowed | Self::RobotsUnread(_) => Some(Remedy::IgnoreRobots),
            _ => None,
        }
    }

    /// Whether a visitor who is signed in might get past it.
    pub fn turns_guests_away(&self) -> bool {
        matches!(self, Self::Password | Self::Forbidden | Self::SignIn)
    }
}
