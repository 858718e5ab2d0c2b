//! A page as served, or a screen as rendered.

use serde::{Deserialize, Serialize};

use crate::address::has_route;
use crate::engine::content::Content;
use crate::engine::fingerprint::Fingerprint;
use crate::engine::reason::Reason;
use crate::engine::rendering::{DataRequest, RequestEnd};
use crate::report::Page;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Visit {
    /// The address after any redirect.
    pub landed: String,
    pub page: Page,
    /// Each distinct address on the site that it links to.
    pub links: AddressList,
    /// Scripts are likely to render its content.
    pub is_shell: bool,
    /// The same for served pages that run the same scripts in the same layout. Absent where none runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<u32>,
    /// Why this may not be the whole screen, as far as the screen alone can tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Reason>,
    /// Format 1 has this in place of `doubt`, with the reason as the page's last note.
    #[serde(default, skip_serializing)]
    pub(in crate::site) is_whole: Option<bool>,
    /// Of what a visitor reads on a rendered screen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub screen: Option<Fingerprint>,
    /// Of the words in its markup, hidden or not, to set against served HTML.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub markup: Option<Fingerprint>,
    /// Absent for a served page, and in format 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<Content>,
    /// How many words its main area shows, where one of its requests got no good answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub main_words: Option<u32>,
    /// What a rendered screen asked for, less its trackers and long polls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requests: Vec<DataRequest>,
}

impl Visit {
    pub(super) fn migrate(&mut self) {
        if self.is_whole.take() == Some(false) {
            self.doubt = self.page.not_checked.pop().map(|note| Reason::Other(note.into()));
        }
    }

    /// Its links, and the route that the app may have moved to by itself.
    pub fn leads_to(&self) -> impl Iterator<Item = &str> {
        self.links.iter().chain(has_route(&self.landed).then_some(&*self.landed))
    }

    pub fn has_meta_fragment(&self) -> bool {
        self.page.findings.iter().any(|finding| finding.rule == "meta-fragment")
    }

    /// The requests that may have kept content from the screen.
    pub fn unanswered(&self) -> impl Iterator<Item = &DataRequest> {
        self.requests.iter().filter(|request| match request.end {
            RequestEnd::Status(status) => status >= 400,
            RequestEnd::Held => request.method == "POST",
            RequestEnd::Failed | RequestEnd::Open => true,
            RequestEnd::Aborted => false,
        })
    }
}

/// Addresses on a site, from their paths on, one a line. A large audit holds millions: a `String` for each
/// would add about 40 bytes to a path of 20. Saved audits hold this form too.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AddressList(String);

impl AddressList {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.lines()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The URL parser leaves no line break in an address.
impl<'a> FromIterator<&'a str> for AddressList {
    fn from_iter<Addresses: IntoIterator<Item = &'a str>>(addresses: Addresses) -> Self {
        Self(addresses.into_iter().flat_map(|address| [address, "\n"]).collect())
    }
}
