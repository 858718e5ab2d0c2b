//! One address in each of its three forms.

use encoding_rs::UTF_8;
use serde::Serialize;
use tsify::Tsify;

use super::{Context, PageClues, Resolver, Root, Route, TypedAddress, escaped, shown_address, suggest};
use crate::Result;

#[derive(Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct AddressForms {
    /// With `#!`.
    pub pretty: String,
    /// With `_escaped_fragment_`.
    pub ugly: Option<String>,
    pub real: Option<String>,
    pub reason: String,
    /// What is odd about the address as it was typed.
    pub warning: Option<String>,
}

/// Takes any of the forms, as people type them. A real path is split into root and route at `root`, or else at `/`.
pub fn address_forms(address: &str, root: Option<&str>) -> Result<AddressForms> {
    let TypedAddress { url, escaped_mark } = TypedAddress::parse(address)?;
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
    let shown = |address: &str| shown_address(address).to_owned();
    Ok(AddressForms {
        ugly: escaped::to_ugly(&pretty).map(|ugly| shown(ugly.as_str())),
        pretty: shown(pretty.as_str()),
        real: real.as_deref().map(shown),
        reason: reason.into(),
        warning: escaped_mark.map(|mark| {
            format!(
                "“{mark}” was read as “#!”. Something escaped the mark, as mail programs do, so the link as \
                 it stands may not reach this screen."
            )
        }),
    })
}
