//! Addresses as people type and paste them.

use url::{Host, Url};

use super::root::is_page_name;
use super::{from_path, parse_address};
use crate::{Error, Result};

/// Stands in for a site whose address was not given. `.invalid` can never be a real host.
const UNKNOWN_SITE: &str = "http://unknown.invalid/";

/// What mail programs and link shorteners make of `#!`.
const ESCAPED_MARKS: [&str; 3] = ["#%21", "%23!", "%23%21"];

pub fn unknown_site() -> Url {
    Url::parse(UNKNOWN_SITE).expect("a valid address")
}

pub fn is_site_known(url: &Url) -> bool {
    !url.as_str().starts_with(UNKNOWN_SITE)
}

/// An address as a report gives it: the path alone where the site is not known.
pub fn shown_address(address: &str) -> &str {
    if address.starts_with(UNKNOWN_SITE) { from_path(address) } else { address }
}

#[derive(Debug, PartialEq, Eq)]
pub struct TypedAddress {
    /// Under [`unknown_site`] if the text names no site.
    pub url: Url,
    /// The spelling that was read as `#!`, like `#%21`.
    pub escaped_mark: Option<&'static str>,
}

impl TypedAddress {
    /// Takes `https://example.com/#!/a`, `example.com/#!/a`, `shop.test`, `/#!/a` and `#!/a`.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\"<>“”\u{feff}".contains(c));
        let escaped_mark = ESCAPED_MARKS.into_iter().find(|mark| has_as_mark(text, mark));
        let mended = escaped_mark.map_or(text.into(), |mark| text.replacen(mark, "#!", 1));
        let url = complete(&mended).ok_or_else(|| Error::NotAnAddress(text.into()))?;
        Ok(Self { url, escaped_mark })
    }

    /// For a field that must name a site.
    pub fn site(text: &str) -> Result<Url> {
        let url = Self::parse(text)?.url;
        if is_site_known(&url) { Ok(url) } else { Err(Error::NotAnAddress(text.trim().into())) }
    }
}

/// In a query, as in `?next=/%23!/a`, the escape is right as it is.
fn has_as_mark(text: &str, mark: &str) -> bool {
    let ends: &[char] = if mark.starts_with('#') { &['#'] } else { &['#', '?'] };
    !text.contains("#!") && text.split_once(mark).is_some_and(|(before, _)| !before.contains(ends))
}

fn complete(text: &str) -> Option<Url> {
    let start = text.split(['/', '?', '#']).next()?;
    if text.is_empty() || start.contains(char::is_whitespace) {
        return None;
    } else if let Ok(url) = parse_address(text) {
        return Some(url);
    }
    let names_a_host = start.contains(['.', ':']) && !start.starts_with('.') && !is_page_name(start);
    if !(names_a_host || start == "localhost" || text.starts_with("//")) {
        // One word alone is no address.
        return unknown_site().join(text).ok().filter(|_| start != text || is_page_name(text));
    } else if start.ends_with(':') || start.contains('@') {
        return None;
    }
    let with = |scheme| Url::parse(&format!("{scheme}://{}", text.trim_start_matches('/'))).ok();
    let secure = with("https")?;
    let is_local = !matches!(secure.host()?, Host::Domain(name) if name != "localhost");
    if is_local { with("http") } else { Some(secure) }
}
