//! The retired AJAX crawling scheme, which paired each "pretty" `#!` address with an "ugly" one.
//! unbang reads it to find leftovers and redirect them.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use url::Url;

pub const PARAMETER: &str = "_escaped_fragment_";

/// The scheme's own list. Bytes past 7F are always escaped.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'%').add(b'&').add(b'+');

fn value_of(pair: &str) -> Option<&str> {
    let rest = pair.strip_prefix(PARAMETER)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('=') }
}

pub(super) fn is_in_query(query: &str) -> bool {
    query.split('&').any(|pair| value_of(pair).is_some())
}

/// `/p?u=1#!a=1&b=2` to `/p?u=1&_escaped_fragment_=a=1%26b=2`. An address with no fragment gets
/// the empty value that `<meta name="fragment">` asked for; any other fragment has no ugly form.
pub fn to_ugly(pretty: &Url) -> Option<Url> {
    let route = pretty.fragment().map_or(Some(""), |fragment| fragment.strip_prefix('!'))?;
    let before = pretty.query().filter(|query| !query.is_empty()).map(|query| format!("{query}&"));
    let mut ugly = pretty.clone();
    ugly.set_fragment(None);
    ugly.set_query(Some(&format!(
        "{}{PARAMETER}={}",
        before.unwrap_or_default(),
        utf8_percent_encode(route, ESCAPED)
    )));
    Some(ugly)
}

/// The reverse, whatever the escaping. Parameters after the value stay in the query.
pub fn to_pretty(ugly: &Url) -> Option<Url> {
    let query = ugly.query()?;
    let pairs = || query.split('&');
    let value = pairs().find_map(value_of)?;
    let others = pairs().filter(|pair| value_of(pair).is_none()).collect::<Vec<_>>().join("&");
    let route = percent_encoding::percent_encode(&percent_decode_str(value).collect::<Vec<_>>(), CONTROLS)
        .to_string();
    let mut pretty = ugly.clone();
    pretty.set_query(Some(&*others).filter(|others| !others.is_empty()));
    pretty.set_fragment((!route.is_empty()).then(|| format!("!{route}")).as_deref());
    Some(pretty)
}
