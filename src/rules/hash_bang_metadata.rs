use super::{Match, RaisedBy, Rule};
use crate::address::{Document, has_hash_bang};
use crate::report::Severity;

pub(super) const RULE: Rule = Rule {
    id: "hash-bang-metadata",
    severity: Severity::Notice,
    title: "“#!” in the page’s metadata",
    advice: "A canonical, hreflang, og:url or meta refresh address has “#!”. Point it at the real path.",
    raised_by: RaisedBy::Markup(matches),
};

fn matches(document: &mut Document<'_>) -> Vec<Match> {
    let addresses = document.html.outline.metadata.iter();
    addresses
        .filter(|range| has_hash_bang(&document.html.value(range)))
        .map(|range| Match::at(document, range))
        .collect()
}
