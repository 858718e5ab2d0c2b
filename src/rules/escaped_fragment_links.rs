use super::{RaisedBy, Rule};
use crate::address::Class;
use crate::report::Severity;

pub(super) const RULE: Rule = Rule {
    id: "escaped-fragment-links",
    severity: Severity::Notice,
    title: "Link to an _escaped_fragment_ address",
    advice: "Google stopped using these addresses in 2018. Link to the real path, and redirect them to it.",
    raised_by: RaisedBy::Links(Class::EscapedFragment),
};
