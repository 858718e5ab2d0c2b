//! A forecast as sentences, for the Fix tab and the guide.

use serde::Serialize;
use tsify::Tsify;

use super::{Clue, Forecast, Gap, Risk, RiskKind};
use crate::formats::markdown::code;
use crate::map::RouteMap;
use crate::template::{fill, section};
use crate::wording::count;

const WORDS: &str = include_str!("../templates/risks.md");

/// Enough to show what to look for in the source.
const MOST_LISTED: usize = 50;
const LONGEST_ADDRESS: usize = 200;

#[derive(Debug, Serialize, Tsify)]
pub struct ForecastView {
    pub summary: String,
    pub groups: Vec<RiskGroup>,
    /// What was not looked at.
    pub gaps: Vec<String>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RiskGroup {
    pub title: String,
    /// What breaks and how to cure it. Backticks mark code, and nothing else is markup.
    pub cure: String,
    /// The kit's own steps cure it.
    pub is_cured_by_kit: bool,
    pub count: usize,
    /// The first addresses, each with what was seen there.
    pub items: Vec<(String, String)>,
}

impl RiskKind {
    fn section_name(self) -> &'static str {
        match self {
            Self::SentBack => "sent-back",
            Self::ApiPath => "api-path",
            Self::FilePath => "file-path",
            Self::SourceFile => "source-file",
            Self::FolderPath => "folder-path",
            Self::PagePath => "page-path",
            Self::CatchAll => "catch-all",
            Self::ServerLink => "server-link",
            Self::MovedAsset => "moved-asset",
            Self::ServiceWorker => "service-worker",
            Self::SharedCanonical => "shared-canonical",
            Self::SignIn => "sign-in",
            Self::SectionLink => "section-link",
            Self::RelativeAsset => "relative-asset",
            Self::TrailingSlash => "trailing-slash",
            Self::LeftOut => "left-out",
        }
    }
}

fn shortened(address: &str) -> String {
    address.chars().take(LONGEST_ADDRESS).collect()
}

impl Clue {
    /// `quote` keeps what the site said from being read as markup.
    fn describe(&self, quote: fn(&str) -> String) -> String {
        let quote = |text: &str| quote(&shortened(text));
        match self {
            Self::None => String::new(),
            Self::Answers { status, media_type } if media_type.is_empty() => format!("answers {status}"),
            Self::Answers { status, media_type } => format!("answers {status} with {}", quote(media_type)),
            Self::RedirectsTo(path) => format!("redirects to {}", quote(path)),
            Self::RedirectsOffSite => "redirects to another site".into(),
            Self::RedirectsInALoop => "redirects in a loop, or to an address that does not answer".into(),
            Self::ScriptSendsToHash => "answers with a page that goes on to a hash address".into(),
            Self::OnScreens(first, 1) => format!("on {}", quote(first)),
            Self::OnScreens(first, all) => {
                format!("on {} and {}", quote(first), count(*all as u64 - 1, "more screen"))
            }
            Self::NamedByRoutes(routes) => format!("named by {routes} routes"),
            Self::Becomes(path) => format!("becomes {}", quote(path)),
            Self::HoldsToken => "carries a token".into(),
            Self::ReturnAddress => "a sign-in link returns here".into(),
        }
    }
}

impl Gap {
    fn describe(self) -> String {
        match self {
            Self::NoAudit => {
                "There is no site audit from before the move, so the links, assets, canonical address and service \
                 worker of each screen are unknown."
                    .into()
            }
            Self::NoContent => {
                "The site audit is from an earlier unbang, which kept no links or assets of a screen. Record the site again."
                    .into()
            }
            Self::UnseenScreens(routes) => format!("The site audit did not see {} in full.", count(routes as u64, "route")),
            Self::NotAsked => "The site has not been asked what answers each real path today.".into(),
            Self::AppUnanswered => {
                "The app’s own page did not load, so what answers each real path is unknown. It may need a password.".into()
            }
            Self::UnknownPaths(paths) => format!("What answers {} is unknown.", count(paths as u64, "real path")),
        }
    }
}

impl Forecast {
    pub fn view(&self, map: &RouteMap) -> ForecastView {
        self.worded(map, str::to_owned)
    }

    fn worded(&self, map: &RouteMap, quote: fn(&str) -> String) -> ForecastView {
        let group = |risks: &[Risk]| {
            let words = fill(section(WORDS, risks[0].kind.section_name()), &[("ROOT", map.root().as_str())]);
            let (title, cure) = words.split_once('\n').unwrap_or_default();
            let item = |risk: &Risk| (quote(&shortened(&risk.address)), risk.clue.describe(quote));
            RiskGroup {
                title: title.into(),
                cure: cure.into(),
                is_cured_by_kit: risks[0].kind == RiskKind::RelativeAsset,
                count: risks.len(),
                items: risks.iter().take(MOST_LISTED).map(item).collect(),
            }
        };
        let groups: Vec<_> = self.risks.chunk_by(|one, next| one.kind == next.kind).map(group).collect();
        let summary = match groups.iter().filter(|group| !group.is_cured_by_kit).count() {
            0 if self.gaps.is_empty() => "Nothing was found that the kit’s steps do not cure.".into(),
            0 => {
                "Nothing was found that the kit’s steps do not cure, but not everything was looked at.".into()
            }
            kinds => format!("{} to see to before the router switches.", count(kinds as u64, "thing")),
        };
        ForecastView { summary, groups, gaps: self.gaps.iter().map(|gap| gap.describe()).collect() }
    }

    pub(in crate::kit) fn to_markdown(&self, map: &RouteMap) -> String {
        let ForecastView { summary, groups, gaps } = self.worded(map, code);
        let mut text = summary + "\n\n";
        for RiskGroup { title, cure, count, items, .. } in groups {
            text += &format!("### {title}\n\n{cure}\n\n");
            for (address, clue) in &items {
                text += &format!("- {address}{}{clue}\n", if clue.is_empty() { "" } else { ": " });
            }
            if count > items.len() {
                text += &format!("- and {} more\n", count - items.len());
            }
            text += "\n";
        }
        if !gaps.is_empty() {
            text += &fill(section(WORDS, "gaps"), &[("GAPS", &gaps.join(" "))]);
        }
        text
    }
}
