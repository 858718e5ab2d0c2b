//! Sentences that several views share.

pub const WHY: &str = "A browser never sends what follows “#”, so to servers, crawlers’ link graphs and many \
                       share previews, all of these links lead to one page.";

pub const DEPLOY_FIRST: &str = "The router and the server must answer real paths before these links go live.";

/// `1 link`, `2 links`.
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// The name that a class, kind, verdict or the like has in the JSON report.
pub fn name_of(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default().trim_matches('"').into()
}
