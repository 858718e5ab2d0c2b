use super::{RaisedBy, Rule};
use crate::address::has_hash_bang;
use crate::report::Severity;

pub(super) const RULE: Rule = Rule {
    id: "hash-bang-address",
    severity: Severity::Notice,
    title: "The page’s own address has “#!”",
    advice: "The app routes by fragment, even if its links do not show it. This screen has no address of its own on the server.",
    raised_by: RaisedBy::Address(|url| has_hash_bang(url.as_str())),
};
