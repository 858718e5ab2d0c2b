//! One address in each of its three forms.

use encoding_rs::UTF_8;
use serde::Serialize;
use tsify::Tsify;

use super::{Context, PageClues, Resolver, Root, Route, escaped, parse_address, suggest};
use crate::Result;

#[derive(Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct AddressForms {
    /// With `#!`.
    pub pretty: String,
    /// With `_escaped_fragment_`.
    pub ugly: Option<String>,
    pub real: Option<String>,
    pub reason: String,
}

/// Takes any of the forms. A real path is split into root and route at `root`, or else at `/`.
pub fn address_forms(address: &str, root: Option<&str>) -> Result<AddressForms> {
    let url = parse_address(address.trim())?;
    let root = root.map(|root| Root::parse(root, &url)).transpose()?;
    let resolver = Resolver::new(url.clone(), url.clone(), UTF_8);
    let clues = PageClues::default();
    let mut context = Context::new(&url, &resolver, &clues);
    context.chosen_root = root.as_ref();

    let suggestion =
        suggest(url.as_str(), &context).filter(|_| resolver.internal_class(url.as_str()).needs_attention());
    let mut pretty = escaped::to_pretty(&url).unwrap_or_else(|| url.clone());
    let (real, reason) = match suggestion {
        Some(suggestion) => {
            if Route::of(&url).is_some() {
                pretty.set_fragment(
                    url.fragment()
                        .map(|route| format!("!{}", route.strip_prefix('!').unwrap_or(route)))
                        .as_deref(),
                );
            }
            (suggestion.real.map(|(real, _)| real), suggestion.reason)
        }
        None => {
            let root = root.as_ref().filter(|root| root.contains(&url)).map_or("/", Root::as_str);
            pretty.set_fragment(Some(&format!("!{}", &url[url::Position::BeforePath..][root.len() - 1..])));
            pretty.set_query(None);
            pretty.set_path(root);
            (
                Some(url.to_string()),
                "This is a real path already. The other forms show where it may have come from.",
            )
        }
    };
    Ok(AddressForms {
        ugly: escaped::to_ugly(&pretty).map(Into::into),
        pretty: pretty.into(),
        real,
        reason: reason.into(),
    })
}
