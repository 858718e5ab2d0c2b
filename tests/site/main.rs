//! The engine, the crawl and its results, with a fake driver.

mod crawl;
mod doubts;
mod evidence;
#[path = "../fake/mod.rs"]
mod fake;
mod files;
mod watch;

use std::collections::BTreeMap;

use fake::{Fake, ORIGIN, Reply, Site, page, status};
use unbang::report::{Report, Verdict};
use unbang::site::SiteAudit;
use unbang::site::crawl::Crawl;
use unbang::site::saved::{AuditHeader, Settings};

fn blank(settings: Settings) -> SiteAudit {
    SiteAudit::new(AuditHeader { settings, ..AuditHeader::new(format!("{ORIGIN}/"), None, String::new()) })
        .unwrap()
}

fn go_on(audit: SiteAudit, fake: &mut Fake<'_>, is_signed_in: bool) -> SiteAudit {
    let mut engine = Crawl::start(audit, is_signed_in);
    let halt = fake.drive(&mut engine);
    engine.job.update_header(halt.is_none());
    engine.job.audit
}

fn audit(settings: Settings, site: Site<'_>) -> SiteAudit {
    go_on(blank(settings), &mut Fake::new(site), false)
}

/// A site that is one app at `/`. `screen` takes the fragment, from its `#` on.
fn app(screen: impl Fn(&str) -> Reply) -> impl Fn(&str, bool) -> Reply {
    move |address, is_rendered| match address.strip_prefix('/').unwrap() {
        fragment if is_rendered && (fragment.is_empty() || fragment.starts_with('#')) => screen(fragment),
        "" => page("<div id=app></div><script src=app.js></script>"),
        "terms" => page("Our terms"),
        _ => status(404),
    }
}

fn verdicts(report: &Report) -> BTreeMap<&str, Verdict> {
    report.pages.iter().map(|page| (&page.url[ORIGIN.len()..], page.verdict)).collect()
}

fn unwalked() -> Settings {
    Settings { walk: false, ..Settings::default() }
}
