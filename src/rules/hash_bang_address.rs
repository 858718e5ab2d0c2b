use super::{RaisedBy, Rule};
use crate::address::has_hash_bang;
use crate::report::Severity;

pub(super) const RULE: Rule = Rule {
    id: "hash-bang-address",
    severity: Severity::Notice,
    title: "The page’s own address has “#!”",
    advice: "A server never gets what follows “#”, so whatever this address opens has no address of its own there.",
    raised_by: RaisedBy::Address(|url| has_hash_bang(url.as_str())),
};
