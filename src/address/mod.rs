//! Resolves, classifies and suggests: the only place that knows the address forms.

mod classify;
mod convert;
mod document;
pub mod escaped;
pub mod holes;
mod judge;
mod judgement;
mod old;
mod platforms;
mod root;
mod route;
pub mod scripted;
mod suggest;
mod tokens;
mod typed;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use url::Url;

pub use classify::{Resolver, is_internal};
pub use convert::{AddressForms, address_forms};
pub(crate) use document::Document;
pub(crate) use old::bare_route;
pub use old::{
    Mark, OldAddress, after_mark, document_of, has_hash_bang, has_route, is_fragment_only, is_section_link,
    leads_nowhere, looks_old, with_route_like,
};
pub use platforms::PageClues;
pub use root::{Root, is_file_name};
pub use route::Route;
pub use suggest::{Context, Suggestion, settle_elements, shared_root, suggest, suggest_bare};
pub use tokens::{TOKEN_NAMES, names_a_token};
pub use typed::{TypedAddress, is_site_known, shown_address, unknown_site};

use crate::{Error, Result};

/// What an address may gain or lose around its route when it moves.
pub const MARK_CHARACTERS: [char; 3] = ['#', '!', '/'];

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, Tsify,
)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    HashBang,
    HashRoute,
    EscapedFragment,
    Section,
    Path,
    External,
    Other,
}

impl Class {
    /// Whether a report lists links of this class one by one.
    pub fn needs_attention(self) -> bool {
        matches!(self, Self::HashBang | Self::HashRoute | Self::EscapedFragment)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Route,
    Query,
    Section,
    Template,
    State,
    Placeholder,
    /// Names a part of this page that its script shows.
    Panel,
    /// Has a name after the mark, but opens a dialog, a menu or a tab.
    Button,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Confidence {
    Guess,
    Likely,
    Certain,
}

/// A page's address as a user gave it.
pub fn parse_address(text: &str) -> Result<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https" | "file"));
    url.ok_or_else(|| Error::NotAnAddress(text.into()))
}

/// The address that a crawler sees.
pub fn without_fragment(url: &Url) -> &str {
    &url[..url::Position::AfterQuery]
}

/// An absolute address from its path on: `/app/cart?x=1`. Works on text, as a pattern's braces
/// must not be escaped.
pub fn from_path(address: &str) -> &str {
    let after_scheme = address.split_once(':').and_then(|(_, rest)| rest.strip_prefix("//"));
    let Some(rest) = after_scheme.filter(|_| !address.starts_with('/')) else { return address };
    &rest[rest.find('/').unwrap_or(rest.len())..]
}
