//! Conventions of particular platforms. A row applies only on evidence in the page, or on a shape
//! that is unique to its platform.

use url::Url;

use super::Confidence;
use crate::html::{Html, Visibility};

/// What a page shows of its make-up.
#[derive(Default)]
pub struct PageClues<'a> {
    pub pages: Vec<&'a Html<'a>>,
    /// Generator tags and script addresses, in lower case, each after a slash.
    pub signatures: String,
}

impl PageClues<'_> {
    pub(super) fn has_id(&self, id: &str) -> bool {
        self.pages.iter().any(|page| page.visibility_of(id).is_some())
    }

    /// Whether it may take a script to show this element. Markup cannot tell what a script hides.
    pub(super) fn may_hide(&self, id: &str) -> bool {
        self.pages
            .iter()
            .any(|page| page.outline.has_script || page.visibility_of(id) == Some(Visibility::Hidden))
    }

    /// Bit `n` is set where the page shows the platform of row `n`.
    pub(super) fn platforms(&self) -> u32 {
        let shows = |row: &Platform| {
            row.signatures.iter().any(|signature| self.signatures.contains(signature))
                || row.ids.iter().any(|id| self.has_id(id))
        };
        PLATFORMS.iter().enumerate().filter(|(_, row)| shows(row)).map(|(index, _)| 1 << index).sum()
    }
}

pub(super) enum Reading {
    /// A path under the app's root.
    Route(String, Confidence),
    /// A path from the top of the site.
    Permalink,
    State,
}

/// One link, as a row sees it.
struct Candidate<'a> {
    /// The route's path, split at slashes, without the leading one.
    segments: &'a [&'a str],
    link: &'a Url,
    /// Whether the page shows this row's platform.
    evident: bool,
}

struct Platform {
    signatures: &'static [&'static str],
    ids: &'static [&'static str],
    read: fn(&Candidate<'_>) -> Option<Reading>,
    reason: &'static str,
}

const PLATFORMS: [Platform; 6] = [
    Platform {
        signatures: &[],
        ids: &[],
        read: lightbox,
        reason: "This opens a picture in a lightbox. It is not a page, so it needs no path.",
    },
    Platform {
        signatures: &["swagger-ui"],
        ids: &["swagger-ui-container"],
        read: swagger,
        reason: "Swagger UI keeps its open operation here. It is not a page; versions after 2 have no “!”.",
    },
    Platform {
        signatures: &["/reveal.js", "/reveal.min.js", "/impress.js"],
        ids: &["impress"],
        read: state_where_evident,
        reason: "The slide show keeps its current slide here. It is not a page, so it needs no path.",
    },
    Platform {
        signatures: &["wix.com", "parastorage.com"],
        ids: &[],
        read: wix,
        reason: "Old Wix sites put a page id after the page’s name; the real path is the name alone.",
    },
    Platform {
        signatures: &["ecwid"],
        ids: &[],
        read: ecwid,
        reason: "This has the form of an Ecwid store address, whose clean form joins the name and the id.",
    },
    Platform {
        signatures: &["blogger"],
        ids: &[],
        read: blogger,
        reason: "Blogger repeats a post’s permalink after the mark; the permalink is the real path.",
    },
];

/// `evident` is [`PageClues::platforms`].
pub(super) fn read(path: &str, link: &Url, evident: u32) -> Option<(Reading, &'static str)> {
    let segments: Vec<_> = path.trim_start_matches('/').split('/').collect();
    PLATFORMS.iter().enumerate().find_map(|(index, row)| {
        let candidate = Candidate { segments: &segments, link, evident: evident & (1 << index) != 0 };
        Some(((row.read)(&candidate)?, row.reason))
    })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit())
}

fn lightbox(candidate: &Candidate<'_>) -> Option<Reading> {
    let first = candidate.segments[0];
    (first.starts_with("prettyPhoto") || first.starts_with("lightbox[")).then_some(Reading::State)
}

fn swagger(candidate: &Candidate<'_>) -> Option<Reading> {
    (candidate.evident || candidate.link.path().contains("/swagger-ui")).then_some(Reading::State)
}

fn state_where_evident(candidate: &Candidate<'_>) -> Option<Reading> {
    candidate.evident.then_some(Reading::State)
}

fn wix(candidate: &Candidate<'_>) -> Option<Reading> {
    let is_page_id = |id: &str| {
        id == "mainPage" || (4..=5).contains(&id.len()) && id.bytes().all(|b| b.is_ascii_alphanumeric())
    };
    match candidate.segments {
        _ if !candidate.evident => None,
        [name, id] if is_page_id(id) => Some(Reading::Route((*name).into(), Confidence::Likely)),
        [name, id, ..] if is_page_id(id) => Some(Reading::Route((*name).into(), Confidence::Guess)),
        _ => None,
    }
}

fn ecwid(candidate: &Candidate<'_>) -> Option<Reading> {
    let is_listing_state = |text: &&str| text.starts_with("category=") || text.starts_with("offset=");
    let path = match candidate.segments {
        ["~", page @ ("cart" | "search" | "signIn" | "checkout")] => (*page).into(),
        [name, sort @ ("p" | "c"), id, rest @ ..]
            if is_number(id) && (candidate.evident || rest.iter().any(is_listing_state)) =>
        {
            format!("{name}-{sort}{id}")
        }
        _ => return None,
    };
    Some(Reading::Route(path, Confidence::Likely))
}

fn blogger(candidate: &Candidate<'_>) -> Option<Reading> {
    let is_post = |segments: &[&str]| matches!(segments, [year, month, name] if is_number(year) && is_number(month) && name.ends_with(".html"));
    let is_on_a_post = || is_post(&candidate.link.path().split('/').skip(1).collect::<Vec<_>>());
    (is_post(candidate.segments) && (candidate.evident || is_on_a_post())).then_some(Reading::Permalink)
}
