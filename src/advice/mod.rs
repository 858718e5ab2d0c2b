//! What to tell the user to do about a report.

pub const CURE: [&str; 4] = [
    "Switch the router to real paths, with the History API.",
    "Have the server answer each path.",
    "Update the links.",
    "Redirect old addresses with a script. A 301 cannot, as the server never sees the fragment.",
];
