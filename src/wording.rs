//! Sentences that several views share.

pub const WHY: &str = "A browser never sends what follows “#”, so to servers, crawlers’ link graphs and many \
                       share previews, all of these links lead to one page.";

pub const CURE: [&str; 4] = [
    "Switch the router to real paths, with the History API.",
    "Have the server answer each path.",
    "Update the links.",
    "Redirect old addresses with a script. A 301 cannot, as the server never sees the fragment.",
];

pub const DEPLOY_FIRST: &str = "The router and the server must answer real paths before these links go live.";

/// `1 link`, `2 links`.
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}
