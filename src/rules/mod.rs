//! The rules, a file each. A rule raises at most one finding a page.

mod escaped_fragment_links;
mod hash_bang_address;
mod hash_bang_links;
mod hash_bang_metadata;
mod hash_route_links;
mod meta_fragment;
mod scripted_hash_bang;
mod template_routes;

use indexmap::{IndexMap, IndexSet};
use url::Url;

use crate::address::{Class, Document};
use crate::report::{Finding, Lens, Link, Severity};

const SAMPLES: usize = 5;

pub(crate) const RULES: [&Rule; 8] = [
    &hash_bang_links::RULE,
    &hash_bang_address::RULE,
    &hash_bang_metadata::RULE,
    &scripted_hash_bang::RULE,
    &hash_route_links::RULE,
    &template_routes::RULE,
    &escaped_fragment_links::RULE,
    &meta_fragment::RULE,
];

pub(crate) struct Rule {
    pub id: &'static str,
    pub severity: Severity,
    pub title: &'static str,
    pub advice: &'static str,
    raised_by: RaisedBy,
}

enum RaisedBy {
    Links(Class),
    /// Gives the attribute values that match in one document.
    Markup(fn(&mut Document<'_>) -> Vec<Match>),
    Address(fn(&Url) -> bool),
}

struct Match {
    /// What makes a served match and a live one the same.
    value: String,
    written: String,
    /// Said after the rule's own advice.
    remark: Option<&'static str>,
}

impl Match {
    fn at(document: &Document<'_>, range: &std::ops::Range<usize>) -> Self {
        Self {
            value: document.html.value(range).into(),
            written: document.as_written(range).into(),
            remark: None,
        }
    }
}

pub(crate) fn findings(url: &Url, documents: &mut [Document<'_>], links: &[Link]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for rule in RULES {
        findings.extend(match rule.raised_by {
            RaisedBy::Links(class) => {
                let links = links.iter().filter(|link| link.class == class);
                rule.finding(links.map(|link| (&*link.href, link.served, link.rendered)), None)
            }
            RaisedBy::Address(matches) => {
                let rendered = u32::from(documents.iter().any(Document::is_live));
                rule.finding(matches(url).then_some((url.as_str(), 1 - rendered, rendered)).into_iter(), None)
            }
            RaisedBy::Markup(matches_in) => {
                let mut tally = IndexMap::<String, (Match, u32, u32), foldhash::fast::RandomState>::default();
                for document in documents.iter_mut() {
                    for found in matches_in(document) {
                        let (_, served, rendered) = tally.entry(found.value.clone()).or_insert((found, 0, 0));
                        *(if document.is_live() { rendered } else { served }) += 1;
                    }
                }
                let remark = tally.values().find_map(|(found, ..)| found.remark);
                rule.finding(
                    tally.values().map(|(found, served, rendered)| (&*found.written, *served, *rendered)),
                    remark,
                )
            }
        });
    }
    findings
}

impl Rule {
    /// Takes each href with its served and rendered counts.
    fn finding<'a>(
        &self,
        hrefs: impl Iterator<Item = (&'a str, u32, u32)>,
        remark: Option<&str>,
    ) -> Option<Finding> {
        let (mut count, mut served, mut rendered) = (0, 0, 0);
        let mut samples = IndexSet::<_, foldhash::fast::RandomState>::default();
        for (href, in_served, in_live) in hrefs {
            (count, served, rendered) =
                (count + in_served.max(in_live), served + in_served, rendered + in_live);
            if samples.len() < SAMPLES {
                samples.insert(href);
            }
        }
        (count > 0).then(|| Finding {
            rule: self.id.into(),
            severity: self.severity,
            lens: Lens::Crawlability,
            class: if let RaisedBy::Links(class) = self.raised_by { Some(class) } else { None },
            title: self.title.into(),
            advice: remark.map_or_else(|| self.advice.into(), |remark| format!("{} {remark}", self.advice)),
            count,
            served,
            rendered,
            samples: samples.into_iter().map(Into::into).collect(),
        })
    }
}
