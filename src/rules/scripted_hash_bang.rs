use super::{Match, RaisedBy, Rule};
use crate::address::{Class, Document, leads_nowhere, scripted};
use crate::report::Severity;

pub(super) const RULE: Rule = Rule {
    id: "scripted-hash-bang",
    severity: Severity::Notice,
    title: "“#!” route that only a script goes to",
    advice: "Crawlers follow hrefs and do not click. Give the element a real href; its handler can stay.",
    raised_by: RaisedBy::Markup(matches),
};

fn matches(document: &mut Document<'_>) -> Vec<Match> {
    let html = document.html;
    let mut found = Vec::new();
    if !scripted::may_be_in(html.bytes()) {
        return found;
    }
    for handler in &html.details().handlers {
        let href = handler.href.as_ref().map(|href| html.value(href)).unwrap_or_default();
        let leads_somewhere = !leads_nowhere(&href) && document.resolver.classify(&href) != Class::Other;
        if leads_somewhere {
            continue;
        }
        for address in scripted::addresses(&html.value(&handler.code)) {
            if document.resolver.classify(&address) == Class::HashBang {
                found.push(Match { written: address.clone(), value: address, remark: None });
            }
        }
    }
    found
}
