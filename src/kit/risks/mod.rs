//! What will break on this site when its router switches to real paths.
//!
//! A [`Survey`] holds what is known of the unmoved site: what a site audit saw, and the replies to the
//! few GETs of an [`Inquiry`]. Its [`Forecast`] sets that against a map.

mod inquiry;
mod recorded;
mod reply;
mod routes;
mod screens;
mod taken;
mod words;

use std::collections::BTreeMap;

pub use inquiry::Inquiry;
pub use words::{ForecastView, RiskGroup};

use super::Server;
use crate::engine::Engine;
use crate::map::{MapSources, RouteMap};
use crate::site::SiteAudit;
use recorded::Recorded;
use reply::Reply;

/// From the most harmful to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RiskKind {
    SentBack,
    ApiPath,
    FilePath,
    /// The route has the name of the file that it shows, so the map gives it another path.
    SourceFile,
    FolderPath,
    PagePath,
    /// A missing path gets no 404, which is what a config waits for.
    CatchAll,
    ServerLink,
    /// The `<base>` names another folder than the one that the asset is found from now.
    MovedAsset,
    ServiceWorker,
    SharedCanonical,
    SignIn,
    SectionLink,
    RelativeAsset,
    TrailingSlash,
    LeftOut,
}

/// What was seen at a risk's address.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Clue {
    None,
    Answers {
        status: u16,
        media_type: String,
    },
    RedirectsTo(String),
    RedirectsOffSite,
    RedirectsInALoop,
    ScriptSendsToHash,
    /// The first screen that has it, and how many do.
    OnScreens(String, usize),
    NamedByRoutes(usize),
    Becomes(String),
    HoldsToken,
    /// A link asks a sign-in service to come back to it.
    ReturnAddress,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Risk {
    pub kind: RiskKind,
    pub address: String,
    pub clue: Clue,
}

/// What the list may lack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    NoAudit,
    /// The audit is of a version that kept no links or assets of a screen.
    NoContent,
    UnseenScreens(usize),
    NotAsked,
    /// The app's own page did not load, so no other reply can be judged.
    AppUnanswered,
    /// Real paths past the limit, new since the GETs, or whose GET failed.
    UnknownPaths(usize),
}

#[derive(Debug, Default)]
pub struct Forecast {
    /// In the order of their kinds.
    pub risks: Vec<Risk>,
    pub gaps: Vec<Gap>,
}

impl Forecast {
    fn add(&mut self, kind: RiskKind, address: &str, clue: Clue) {
        self.risks.push(Risk { kind, address: address.into(), clue });
    }
}

#[derive(Debug, Default)]
pub struct Survey {
    recorded: Option<Recorded>,
    /// By path. They are newer than the audit's.
    replies: BTreeMap<String, Reply>,
}

impl Survey {
    pub fn set_audit(&mut self, audit: &SiteAudit) {
        self.recorded = Some(Recorded::of(audit));
    }

    /// At the pace that the user set for the audit.
    pub fn inquire(&self, map: &RouteMap) -> Engine<Inquiry> {
        Engine::new(
            Inquiry::new(map),
            self.recorded.as_ref().map(|recorded| recorded.pace).unwrap_or_default(),
        )
    }

    pub fn take_replies(&mut self, inquiry: &mut Inquiry) {
        self.replies = std::mem::take(&mut inquiry.replies);
    }

    pub fn forecast(&self, map: &RouteMap, sources: &MapSources, server: Server) -> Forecast {
        let mut forecast = Forecast::default();
        match &self.recorded {
            Some(recorded) => forecast.gaps.extend(recorded.gaps()),
            None => forecast.gaps.push(Gap::NoAudit),
        }
        taken::find(self, map, &mut forecast);
        screens::find(self.recorded.as_ref(), map, sources, &mut forecast);
        routes::find(self.recorded.as_ref(), map, server, &mut forecast);
        forecast.risks.sort_by_cached_key(|risk| risk.kind as usize);
        forecast
    }
}
