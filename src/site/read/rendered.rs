//! The one reader of a rendered page, for a site audit and for Verify.

use url::Url;

use super::links::links;
use super::sign_in;
use crate::address::{Document, Root, parse_address, without_fragment};
use crate::engine::content::{AssetKind, Content, is_waiting_line};
use crate::engine::fingerprint::Fingerprint;
use crate::engine::reason::Reason;
use crate::engine::rendering::{DataRequest, RenderedPage, Rendering, RequestEnd};
use crate::engine::scope::Site;
use crate::html::Html;
use crate::page::tab::check_tab;
use crate::report::Verdict;
use crate::site::saved::Visit;

/// `address` is the one that was asked for.
pub fn rendered(site: &Site, address: &str, rendering: Rendering) -> Result<Visit, Reason> {
    let RenderedPage {
        snapshot, status, title, text, content, requests, asks_for_password, timed_out, ..
    } = *rendering?;
    if status >= 400 {
        return Err(Reason::of_status(status));
    }
    let page = check_tab(&snapshot, None, site.root.as_ref().map(Root::as_str))?;
    if page.verdict == Verdict::Unknown {
        return Err(Reason::Other(page.notes()));
    }
    let url = parse_address(&snapshot.url)?;
    // A bare fragment is a route only to a router that reads it, which is why it was asked for.
    let stays = url == site.url(address) && without_fragment(&url) != url.as_str();
    let landed = if stays { address } else { site.screen(&url).ok_or(Reason::Elsewhere)? };

    let htmls = snapshot.documents.iter().map(|document| Html::live(&document.html));
    let htmls = htmls.collect::<Result<Vec<_>, _>>()?;
    let documents = snapshot.documents.iter().zip(&htmls).map(|(document, html)| {
        let base = Url::parse(&document.base).unwrap_or_else(|_| url.clone());
        Document::live(html, &url, base, &document.charset, None)
    });
    let mut visit = Visit {
        landed: landed.into(),
        links: links(site, &documents.collect::<Vec<_>>(), page.links.iter()),
        page,
        screen: Some(Fingerprint::new(&title, &text)),
        markup: htmls.first().map(Fingerprint::of_html),
        requests: for_content(requests),
        ..Visit::default()
    };
    let content = content.with_text(&text);
    visit.doubt = if timed_out {
        Some(Reason::StillLoading)
    } else if is_sign_in(site, address, &visit, asks_for_password && sign_in::is_short(&content)) {
        Some(Reason::SignIn)
    } else {
        doubt(site, &visit, &content)
    };
    Ok(Visit { content: Some(content), ..visit })
}

/// Each once, and in an order that does not depend on timing.
fn for_content(mut requests: Vec<DataRequest>) -> Vec<DataRequest> {
    requests.retain(|request| !request.is_in_background());
    requests.sort_by(|a, b| (&a.url, &a.method).cmp(&(&b.url, &b.method)));
    requests.dedup_by(|later, first| {
        let is_same = (&later.url, &later.method) == (&first.url, &first.method);
        // One answer is enough: the rest is a retry that failed, or a poll.
        if is_same && matches!(later.end, RequestEnd::Status(..400)) {
            first.end = later.end;
        }
        is_same
    });
    requests
}

fn is_sign_in(site: &Site, address: &str, visit: &Visit, is_password_form: bool) -> bool {
    let leads_nowhere = || visit.links.iter().all(|to| to == "/" || sign_in::is_account_form(to));
    sign_in::stands_in_for(address, &visit.landed, || is_password_form)
        || is_password_form && address == site.start_address() && leads_nowhere()
}

fn doubt(site: &Site, visit: &Visit, content: &Content) -> Option<Reason> {
    let is_own = |url: &str| Url::parse(url).is_ok_and(|url| site.document(&url).is_some());
    let mut failed =
        content.assets.iter().filter(|asset| asset.kind == AssetKind::Script && asset.has_failed);
    let has_no_links = content.links.is_empty() && visit.links.is_empty();
    let shows_nothing = content.lines.iter().all(|line| is_waiting_line(line));
    let is_broken =
        |request: &DataRequest| matches!(request.end, RequestEnd::Status(500..) | RequestEnd::Failed);
    // Trackers fail to load all the time. A script matters if it is the site's own, or no link was rendered.
    if failed.any(|script| has_no_links && content.lines.len() < 3 || is_own(&script.url)) {
        Some(Reason::ScriptMissing)
    } else if visit.requests.iter().any(|request| is_broken(request) && is_own(&request.url)) {
        Some(Reason::DataFailed)
    } else if has_no_links && shows_nothing && visit.unanswered().next().is_none() {
        Some(Reason::Empty)
    } else {
        None
    }
}
