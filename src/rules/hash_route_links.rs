use super::{RaisedBy, Rule};
use crate::address::Class;
use crate::report::Severity;

pub(super) const RULE: Rule = Rule {
    id: "hash-route-links",
    severity: Severity::Notice,
    title: "Route after “#/”",
    advice: "These links have no “!”, but the same trouble: the server never sees the route.",
    raised_by: RaisedBy::Links(Class::HashRoute),
};
