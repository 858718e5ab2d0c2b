use super::{Match, RaisedBy, Rule};
use crate::address::Document;
use crate::report::Severity;

pub(super) const RULE: Rule = Rule {
    id: "meta-fragment",
    severity: Severity::Notice,
    title: "Leftover <meta name=\"fragment\">",
    advice: "This tag asked crawlers for a snapshot, under a scheme that Google stopped using in 2018. Remove it.",
    raised_by: RaisedBy::Markup(matches),
};

fn matches(document: &mut Document<'_>) -> Vec<Match> {
    let found = document.html.outline.meta_fragments.iter().map(|content| {
        let found = Match::at(document, content);
        let remark = (found.value != "!").then_some("Its content is not “!”, so it never had any effect.");
        Match { remark, written: format!("content=\"{}\"", found.written), ..found }
    });
    found.collect()
}
