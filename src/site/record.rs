//! What an audit keeps of each address. No page's body is among it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::scope::is_route;
use crate::engine::screen::Screen;
use crate::report::Page;

/// What is done with an address, in the order that the crawl prefers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Robots,
    Sitemap,
    /// Fetch it and run the rules.
    Page,
    /// Draw it and run the rules.
    Screen,
    /// Fetch it for its words: an app's served HTML, or an `_escaped_fragment_` address.
    Text,
}

impl Step {
    pub const ALL: [Self; 5] = [Self::Robots, Self::Sitemap, Self::Page, Self::Screen, Self::Text];
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub step: Step,
    pub address: String,
    pub outcome: Outcome,
}

impl Record {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("plain data")
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Robots(String),
    Sitemap(Listing),
    Visit(Box<Visit>),
    Text(Screen),
    /// With the reason.
    Failed(String),
    /// It could be drawn only in the user's own session.
    NotIsolated(String),
    Disallowed,
    /// It redirects off the site or, for its words, anywhere.
    Elsewhere,
    /// Nothing of the kind that was wanted is there.
    Absent,
}

impl Outcome {
    /// Whether a resumed audit keeps this. It asks again for the rest.
    pub fn is_final(&self) -> bool {
        match self {
            Self::Failed(_) | Self::NotIsolated(_) | Self::Disallowed => false,
            Self::Sitemap(listing) => listing.left_out == 0,
            Self::Visit(visit) => visit.is_whole,
            _ => true,
        }
    }

    pub fn visit(&self) -> Option<&Visit> {
        if let Self::Visit(visit) = self { Some(visit) } else { None }
    }

    pub fn text(&self) -> Option<&Screen> {
        if let Self::Text(screen) = self { Some(screen) } else { None }
    }

    /// Why there is nothing to show for a page or a route.
    pub fn reason(&self) -> &str {
        match self {
            Self::Failed(reason) | Self::NotIsolated(reason) => reason,
            Self::Disallowed => "robots.txt disallows it.",
            Self::Elsewhere => "It redirects to another site.",
            _ => "It is not an HTML page.",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    pub pages: Vec<String>,
    pub sitemaps: Vec<String>,
    /// `#!` and `_escaped_fragment_` addresses, as listed.
    pub leftovers: Vec<String>,
    /// Pages past what the page limit could reach.
    pub left_out: u32,
    /// Sitemaps that it names on other sites.
    pub foreign: u32,
    pub is_damaged: bool,
}

/// A page as served, or a screen as drawn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Visit {
    /// The address after any redirect.
    pub landed: String,
    pub page: Page,
    /// Each distinct address on the site that it links to, one a line.
    pub links: String,
    /// Scripts are likely to draw its content.
    pub is_shell: bool,
    /// False for a screen that had not settled, or whose scripts did not load.
    pub is_whole: bool,
    /// What a visitor reads on a drawn screen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub screen: Option<Screen>,
    /// The words in a drawn screen's markup, hidden or not, to set against served HTML.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub markup: Option<Screen>,
}

impl Visit {
    /// Its links, and the route that the app may have moved to by itself.
    pub fn leads_to(&self) -> impl Iterator<Item = &str> {
        self.links.lines().chain(is_route(&self.landed).then_some(&*self.landed))
    }

    pub fn has_meta_fragment(&self) -> bool {
        self.page.findings.iter().any(|finding| finding.rule == "meta-fragment")
    }
}

#[derive(Debug, Default)]
pub struct Records {
    by_step: [BTreeMap<String, Outcome>; Step::ALL.len()],
    /// Their size as JSON.
    pub bytes: usize,
}

impl Records {
    /// Replaces an earlier record of the same step and address.
    pub fn insert(&mut self, record: Record) {
        self.by_step[record.step as usize].insert(record.address, record.outcome);
    }

    pub fn get(&self, step: Step, address: &str) -> Option<&Outcome> {
        self.by_step[step as usize].get(address)
    }

    pub fn visit(&self, step: Step, address: &str) -> Option<&Visit> {
        self.get(step, address)?.visit()
    }

    /// In the order of their addresses.
    pub fn of(&self, step: Step) -> impl Iterator<Item = (&str, &Outcome)> {
        self.by_step[step as usize].iter().map(|(address, outcome)| (&**address, outcome))
    }
}
