use foldhash::HashSet;

use super::{Match, RaisedBy, Rule};
use crate::address::{Class, Document, leads_nowhere};
use crate::report::Severity;

pub(super) const RULE: Rule = Rule {
    id: "template-routes",
    severity: Severity::Notice,
    title: "Route in a template that is not shown yet",
    advice: "The app adds these “#!” or “#/” links when it renders the template. They need real paths too.",
    raised_by: RaisedBy::Markup(matches),
};

/// Only a live page shows what has been rendered. In a developer's file, they are listed as links.
fn matches(document: &mut Document<'_>) -> Vec<Match> {
    let html = document.html;
    let waiting = if document.is_live() { html.anchors_in_templates() } else { Vec::new() };
    if waiting.is_empty() {
        return Vec::new();
    }
    let shown: HashSet<_> = html.outline.anchors.iter().map(|anchor| html.value(&anchor.href)).collect();
    let hrefs = waiting.iter().map(|anchor| html.value(&anchor.href));
    hrefs
        .filter(|href| !shown.contains(href) && !leads_nowhere(href))
        .filter(|href| matches!(document.resolver.classify(href), Class::HashBang | Class::HashRoute))
        .map(|href| Match { value: href.to_string(), written: href.into(), remark: None })
        .collect()
}
