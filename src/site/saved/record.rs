//! What an audit keeps of each address. No page's body is among it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Visit;
use crate::engine::fingerprint::Fingerprint;
use crate::engine::reason::Reason;

/// What is done with an address, in the order that the crawl prefers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Robots,
    Sitemap,
    /// Fetch it and run the rules.
    Page,
    /// Render it and run the rules.
    Screen,
    /// Fetch it for its words: an app's served HTML, or an `_escaped_fragment_` address.
    Text,
    /// Render a route that the app cannot have, to learn its not-found screen.
    MadeUp,
    /// Ask only for its status and type: a file, an API call, a protected folder.
    Head,
}

impl Step {
    pub const ALL: [Self; 7] =
        [Self::Robots, Self::Sitemap, Self::Page, Self::Screen, Self::Text, Self::MadeUp, Self::Head];
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Record<Text = String, Kept = Outcome> {
    pub step: Step,
    pub address: Text,
    pub outcome: Kept,
}

impl<Text: Serialize, Kept: Serialize> Record<Text, Kept> {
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
    Text(Fingerprint),
    Head(Head),
    #[serde(alias = "not-isolated")]
    Failed(Reason),
    /// A link leads here, and the server says with this status that there is no such page.
    Broken(u16),
    Disallowed,
    /// It was not asked for, as that would end the user's session.
    SignsOut,
    /// It redirects off the site or, for its words, anywhere.
    Elsewhere,
    /// Nothing of the kind that was wanted is there.
    Absent,
}

impl Outcome {
    pub fn visit(&self) -> Option<&Visit> {
        if let Self::Visit(visit) = self { Some(visit) } else { None }
    }

    pub fn text(&self) -> Option<&Fingerprint> {
        if let Self::Text(words) = self { Some(words) } else { None }
    }

    pub fn listing(&self) -> Option<&Listing> {
        if let Self::Sitemap(listing) = self { Some(listing) } else { None }
    }

    /// Why there is nothing to show for a page or a route.
    pub fn reason(&self) -> Reason {
        match self {
            Self::Failed(reason) => reason.clone(),
            Self::Broken(status) => Reason::Status(*status),
            Self::Disallowed => Reason::Disallowed,
            Self::SignsOut => Reason::SignsOut,
            Self::Elsewhere => Reason::Elsewhere,
            _ => Reason::NotHtml,
        }
    }
}

/// How an address answers a GET.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Head {
    pub status: u16,
    pub media_type: String,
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
    /// Pages that it names on other sites, and the host of the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub foreign_pages: Option<(u32, String)>,
    pub is_damaged: bool,
}

#[derive(Debug, Default)]
pub struct Records {
    by_step: [BTreeMap<String, Outcome>; Step::ALL.len()],
    /// Their size as JSON.
    pub bytes: usize,
}

impl Records {
    /// Replaces an earlier record of the same step and address.
    pub fn insert(&mut self, mut record: Record) {
        if let Outcome::Visit(visit) = &mut record.outcome {
            visit.migrate();
        }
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

    pub fn as_json(&self) -> impl Iterator<Item = String> {
        let of =
            |step| self.of(step).map(move |(address, outcome)| Record { step, address, outcome }.to_json());
        Step::ALL.into_iter().flat_map(of)
    }
}
