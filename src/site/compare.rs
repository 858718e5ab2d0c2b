//! What changed between two audits of one site.

use serde::Serialize;
use tsify::Tsify;

use super::survey::{Map, Survey};
use crate::report::{Finding, Page};

#[derive(Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct Changed {
    pub address: String,
    /// The title of the finding.
    pub title: String,
    /// As written. Empty for a finding that no link raises.
    pub hrefs: Vec<String>,
}

#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub new: Vec<Changed>,
    pub fixed: Vec<Changed>,
    pub unchanged: Vec<Changed>,
    /// In the earlier audit, on a page that the later one did not check as fully.
    pub not_reached: Vec<Changed>,
}

pub fn compare(earlier: &Survey<'_>, later: &Survey<'_>) -> Comparison {
    let mut comparison = Comparison::default();
    for (address, now) in &later.pages {
        for finding in &now.page.findings {
            let (old, new) = split(finding, &now.page, earlier.page(address));
            add(&mut comparison.unchanged, address, finding, old);
            add(&mut comparison.new, address, finding, new);
        }
    }
    for (address, before) in &earlier.pages {
        let now = later.pages.get(address);
        for finding in &before.page.findings {
            let (_, gone) = split(finding, &before.page, now.map(|now| &*now.page));
            let needs_drawing = finding.rendered > finding.served;
            let was_checked =
                now.is_some_and(|now| now.is_whole && (now.page.source.rendered || !needs_drawing));
            add(
                if was_checked { &mut comparison.fixed } else { &mut comparison.not_reached },
                address,
                finding,
                gone,
            );
        }
    }
    comparison
}

/// A finding's hrefs that the other page has too, and those that it has not.
fn split<'a>(finding: &Finding, page: &'a Page, other: Option<&Page>) -> (Vec<&'a str>, Vec<&'a str>) {
    let others = other.map(|other| hrefs(finding, other)).unwrap_or_default();
    hrefs(finding, page).into_keys().partition(|href| others.contains_key(href))
}

/// A finding that no link raises stands as one empty href.
fn hrefs<'a>(finding: &Finding, page: &'a Page) -> Map<'a, ()> {
    let links = page.links.iter().filter(|link| Some(link.class) == finding.class);
    let is_raised = finding.class.is_none() && page.findings.iter().any(|raised| raised.rule == finding.rule);
    links
        .map(|link| &**link.value.as_ref().unwrap_or(&link.href))
        .chain(is_raised.then_some(""))
        .map(|href| (href, ()))
        .collect()
}

fn add(list: &mut Vec<Changed>, address: &str, finding: &Finding, hrefs: Vec<&str>) {
    if !hrefs.is_empty() {
        let hrefs = hrefs.into_iter().filter(|href| !href.is_empty()).map(Into::into).collect();
        list.push(Changed { address: address.into(), title: finding.title.clone(), hrefs });
    }
}
