//! Which links to highlight in a live page. The content script that does so knows no rule.

use encoding_rs::UTF_8;

use crate::Result;
use crate::address::{Resolver, parse_address};

/// Those of a document's hrefs that a report would list.
pub fn among(page: &str, base: &str, mut hrefs: Vec<String>) -> Result<Vec<String>> {
    let page = parse_address(page)?;
    let base = base.parse().unwrap_or_else(|_| page.clone());
    let mut resolver = Resolver::new(page, base, UTF_8);
    hrefs.retain(|href| resolver.classify(href).needs_attention());
    Ok(hrefs)
}
