//! What came of drawing one address in the browser.

use serde::{Deserialize, Serialize};
use tsify::Tsify;
use url::Url;

use super::limits::RENDER_SECONDS;
use super::screen::Screen;
use crate::address::is_internal;
use crate::page::tab::Snapshot;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Rendering {
    Drawn(Drawn),
    NotDrawn(NotDrawn),
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Drawn {
    /// Its `url` is where the page ended up, fragment included.
    pub snapshot: Snapshot,
    /// Of the last document loaded; 0 where the browser does not say.
    pub status: u16,
    pub title: String,
    /// What a visitor can read: hidden elements are left out.
    pub text: String,
    /// Scripts that did not load, or whose answer was not JavaScript.
    pub failed_scripts: Vec<String>,
    /// What else the page asked for and got an error status.
    #[serde(default)]
    pub failed_requests: Vec<FailedRequest>,
    /// False if the page was still loading or waiting for data when the time ran out.
    pub settled: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FailedRequest {
    pub url: String,
    pub status: u16,
    /// Asked for by a script, and not by a tag or a style sheet.
    pub is_data: bool,
}

impl Drawn {
    /// Those on the page's own site: trackers fail all the time.
    pub fn own_failures(&self, page: &Url) -> impl Iterator<Item = &FailedRequest> {
        self.failed_requests
            .iter()
            .filter(|failure| Url::parse(&failure.url).is_ok_and(|url| is_internal(page, &url)))
    }

    pub fn screen(&self) -> Screen {
        Screen::new(&self.title, &self.text)
    }
}

/// Why an address was not drawn, as a sentence for the user.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum NotDrawn {
    #[error("The site forbids frames, so this browser cannot draw it apart from your session.")]
    FramesForbidden,
    #[error("The site lets only its own pages frame it. Keep one of them open in a tab, and try again.")]
    NeedsOpenTab,
    #[error(
        "Firefox does not keep frames apart from your session. Set its Enhanced Tracking Protection to Standard or Strict."
    )]
    NoIsolation,
    #[error("It did not load as a page of this site: it failed, is no HTML, or leads to another site.")]
    NotLoaded,
    #[error("It was not drawn within {RENDER_SECONDS} seconds.")]
    TimedOut,
    #[error("The tab that unbang draws pages in was closed, or access to the site was withdrawn.")]
    Interrupted,
}

impl NotDrawn {
    /// Whether drawing it in the user's own session would get past this.
    pub fn is_for_lack_of_isolation(self) -> bool {
        matches!(self, Self::FramesForbidden | Self::NeedsOpenTab | Self::NoIsolation)
    }
}

/// Who may put a page in a frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Framing {
    Anyone,
    OwnPages,
    Nobody,
}

impl Framing {
    /// From the X-Frame-Options and Content-Security-Policy headers. The second overrides the first.
    pub fn of(frame_options: &str, policy: &str) -> Self {
        let (frame_options, policy) = (frame_options.to_ascii_lowercase(), policy.to_ascii_lowercase());
        match policy.split([';', ',']).find_map(|directive| directive.trim().strip_prefix("frame-ancestors"))
        {
            Some(sources) if !sources.contains("'none'") => Self::OwnPages,
            Some(_) => Self::Nobody,
            None if frame_options.contains("deny") => Self::Nobody,
            None if frame_options.contains("sameorigin") => Self::OwnPages,
            None => Self::Anyone,
        }
    }
}
