//! How the unmoved site answers one path.

use crate::address::{from_path, looks_old};
use crate::engine::fingerprint::Fingerprint;
use crate::engine::response::{Failure, Fetched};
use crate::html::Html;
use crate::kit::pages::LOADER;
use crate::map::pattern;
use crate::site::saved::{Head, Outcome};

/// A page may repeat the address that it was asked for, or the time.
const CHANGING_WORDS: u32 = 5;

#[derive(Debug, Clone, PartialEq)]
pub enum Reply {
    Resource(Resource),
    OffSite,
    Loop,
    /// No answer came, or the server was down or busy. A plain 500 is the answer of whatever owns the path.
    Unknown,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Resource {
    pub status: u16,
    pub media_type: String,
    /// The path where redirects ended, if that is another.
    pub ends_at: Option<String>,
    pub title: String,
    /// Known only of HTML that was just fetched.
    pub markup: Option<Markup>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Markup {
    scripts: Vec<String>,
    words: u32,
    /// Its own script or its refresh tag goes to an address with a fragment.
    pub goes_to_hash: bool,
    pub reads_path: bool,
}

impl Reply {
    pub fn fetched(path: &str, fetched: Fetched) -> Self {
        let response = match fetched {
            Ok(response) if response.status <= 500 && !response.is_busy() => response,
            Err(Failure::OffSite) => return Self::OffSite,
            Err(Failure::BadRedirect) => return Self::Loop,
            _ => return Self::Unknown,
        };
        let html = Html::served(&response.body, Some(&response.content_type)).ok();
        let html = html.filter(|_| response.may_be_html());
        Self::Resource(Resource {
            status: response.status,
            media_type: response.media_type(),
            ends_at: other_path(path, &response.url),
            title: html.as_ref().map(Html::title).unwrap_or_default(),
            markup: html.as_ref().map(Markup::of),
        })
    }

    /// `None` where the audit does not say how the server answered.
    pub fn recorded(path: &str, outcome: &Outcome) -> Option<Self> {
        let html = |status| Resource { status, media_type: "text/html".into(), ..Resource::default() };
        Some(Self::Resource(match outcome {
            Outcome::Elsewhere => return Some(Self::OffSite),
            Outcome::Broken(status) => html(*status),
            Outcome::Head(Head { status: status @ ..=500, media_type }) => {
                Resource { media_type: media_type.clone(), ..html(*status) }
            }
            Outcome::Visit(visit) => Resource {
                ends_at: other_path(path, &visit.landed),
                title: visit.page.title.clone(),
                ..html(200)
            },
            _ => return None,
        }))
    }

    pub fn resource(&self) -> Option<&Resource> {
        if let Self::Resource(resource) = self { Some(resource) } else { None }
    }
}

fn other_path(asked: &str, end: &str) -> Option<String> {
    Some(pattern::split(from_path(end)).0).filter(|end| *end != asked).map(Into::into)
}

impl Resource {
    pub fn is_ok(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.status, 404 | 410)
    }

    pub fn is_html(&self) -> bool {
        matches!(&*self.media_type, "" | "text/html" | "application/xhtml+xml")
    }

    pub fn is_data(&self) -> bool {
        !self.is_html() && ["json", "xml"].iter().any(|format| self.media_type.ends_with(format))
    }

    /// A page from an earlier kit, which loads the app over itself.
    pub fn is_route_file(&self) -> bool {
        self.markup.iter().flat_map(|markup| &markup.scripts).any(|script| script.ends_with(LOADER))
    }

    /// Whether the two are one page, or one error.
    pub fn is_like(&self, other: &Self) -> bool {
        let has_same_markup = match (&self.markup, &other.markup) {
            (Some(one), Some(other)) => {
                one.scripts == other.scripts && one.words.abs_diff(other.words) <= CHANGING_WORDS
            }
            _ => true,
        };
        (self.status, &self.media_type) == (other.status, &other.media_type)
            && (!self.is_ok() || self.title == other.title && has_same_markup)
    }
}

impl Markup {
    fn of(html: &Html<'_>) -> Self {
        let text = String::from_utf8_lossy(html.bytes()).replace(char::is_whitespace, "");
        let code: String =
            text.split("<script").skip(1).filter_map(|rest| rest.split("</script").next()).collect();
        let has = |pieces: &[&str]| pieces.iter().any(|piece| code.contains(piece));
        let navigates = has(&["location.replace(", "location.assign(", "location.href=", "location="]);
        let is_by_script = navigates && (looks_old(&code) || has(&["#\"", "#'", "#${"]))
            || has(&["location.hash=location", "location.hash=window"]);
        let is_by_tag =
            html.outline.has_refresh && html.outline.onward.iter().any(|to| looks_old(&html.value(to)));
        Self {
            scripts: html
                .outline
                .scripts
                .iter()
                .map(|src| pattern::split(&html.value(src)).0.into())
                .collect(),
            words: Fingerprint::of_html(html).words,
            goes_to_hash: is_by_script || is_by_tag,
            reads_path: has(&["pathname"]),
        }
    }
}
