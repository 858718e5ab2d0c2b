//! The words that a report uses, explained for a reader who has only the report.

use serde::Serialize;
use tsify::Tsify;

use crate::report::Report;

#[derive(Debug, Clone, Copy, Serialize, Tsify)]
pub struct Term {
    pub name: &'static str,
    pub meaning: &'static str,
}

const OF_ANY_REPORT: [(&str, &str); 4] = [
    ("Crawler", "The program with which a search engine follows links and reads pages."),
    ("Hash-bang link", "A link within the site whose address has “#!”. A page fails if it has one."),
    ("Served HTML", "The page as the server sends it, before any script runs."),
    ("Live page", "The page in a browser, after its scripts have run."),
];

const OF_LINKS: [(&str, &str); 7] = [
    ("Mark", "The “#!” or “#/” in an address."),
    ("Real path", "The address that a screen should have, with no “#”: /products in place of /#!/products."),
    ("Certain", "The real path follows from the link alone."),
    (
        "Likely",
        "The real path rests on an assumption, which is given with it. A developer should confirm it.",
    ),
    ("Guess", "A developer has to choose the real path. The one shown is a starting point."),
    ("Live page only", "A script adds the link, so it is changed in the app’s code or templates."),
    ("Served HTML only", "The server sends the link, but it is gone once the page’s scripts have run."),
];

pub fn terms(report: &Report) -> Vec<Term> {
    let has_links = report.pages.iter().any(|page| !page.links.is_empty());
    let terms = OF_ANY_REPORT.iter().chain(OF_LINKS.iter().filter(|_| has_links));
    terms.map(|&(name, meaning)| Term { name, meaning }).collect()
}
