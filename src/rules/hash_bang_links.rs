use super::{RaisedBy, Rule};
use crate::address::Class;
use crate::report::Severity;

pub(super) const RULE: Rule = Rule {
    id: "hash-bang-links",
    severity: Severity::Standard,
    title: "Hash-bang link",
    advice: crate::wording::WHY,
    raised_by: RaisedBy::Links(Class::HashBang),
};
