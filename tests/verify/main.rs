//! Verify on the fake driver.

mod baseline;
mod change;
#[path = "../fake/mod.rs"]
mod fake;
mod moves;
mod results;
mod shop;
mod shop_assets;

use fake::{Fake, ORIGIN};
use shop::Shop;
use unbang::engine::pace::Pace;
use unbang::engine::{Engine, Job};
use unbang::map::{MapSources, RouteMap};
use unbang::report::Verdict;
use unbang::site::SiteAudit;
use unbang::site::crawl::Crawl;
use unbang::site::saved::AuditHeader;
use unbang::verify::{Check, Verification, Verify};

const MARKS: [&str; 2] = ["#!", "#"];

fn drive<Work: Job>(shop: &Shop, engine: &mut Engine<Work>, most: usize) {
    let (site, clicks) =
        (|at: &str, renders| shop.reply(at, renders), |from: &str, to: &str| shop.click(from, to));
    Fake { clicks: Some(&clicks), order: &[2, 0, 1], most, ..Fake::new(&site) }.drive(engine);
}

fn record(shop: &Shop) -> SiteAudit {
    let header = AuditHeader::new(format!("{ORIGIN}/"), None, "2027-01-02T10:00:00.000Z".into());
    let mut engine = Crawl::start(SiteAudit::new(header).unwrap(), false);
    drive(shop, &mut engine, usize::MAX);
    engine.job.update_header(true);
    engine.job.audit
}

fn map_of(audit: &SiteAudit) -> RouteMap {
    MapSources::of_audit(audit).assemble().unwrap()
}

fn run(moved: &Shop, map: RouteMap, before: Option<&SiteAudit>) -> Verify {
    let mut engine = Verify::start(moved.origin, map, before, Pace::default(), false).unwrap();
    drive(moved, &mut engine, usize::MAX);
    engine.job
}

fn verify(before: &SiteAudit, moved: &Shop) -> Verification {
    run(moved, map_of(before), Some(before)).verification()
}

/// Each check with this verdict, and the address that it is of.
fn with(all: &Verification, verdict: Verdict) -> Vec<(&str, &Check)> {
    let routes = all.routes.iter().flat_map(|route| route.checks.iter().map(|check| (&*route.path, check)));
    let others = all.addresses.iter().map(|other| (&*other.address, &other.check));
    routes.chain(others).filter(|(_, check)| check.verdict == verdict).collect()
}

fn notes(all: &Verification) -> String {
    all.routes.iter().flat_map(|route| &route.notes).chain(&all.notes).cloned().collect::<Vec<_>>().join("\n")
}
