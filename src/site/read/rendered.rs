//! The one reader of a rendered page, for a site audit and for Verify.

use url::Url;

use super::links::links;
use super::sign_in::{self, ShortPage};
use crate::address::{Document, Root, has_route, parse_address, without_fragment};
use crate::engine::content::{AssetKind, Content, is_waiting_line};
use crate::engine::fingerprint::Fingerprint;
use crate::engine::reason::Reason;
use crate::engine::rendering::{DataRequest, MainArea, RenderedPage, Rendering, RequestEnd, without_query};
use crate::engine::scope::Site;
use crate::html::Html;
use crate::page::tab::check_tab;
use crate::report::Verdict;
use crate::site::saved::Visit;

/// `address` is the one that was asked for.
pub fn rendered(site: &Site, address: &str, rendering: Rendering) -> Result<Visit, Reason> {
    let RenderedPage {
        snapshot,
        status,
        title,
        text,
        content,
        requests,
        main,
        has_thrown,
        asks_for_password,
        timed_out,
        ..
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
        requests: for_content(site, &requests),
        ..Visit::default()
    };
    let content = Content { has_thrown, ..content.with_text(&text) };
    visit.doubt = if timed_out {
        Some(Reason::StillLoading)
    } else if ShortPage::rendered(&title, &content, asks_for_password)
        .is_some_and(|short| is_sign_in(site, address, &visit, short))
    {
        Some(Reason::SignIn)
    } else {
        doubt(site, &visit, &content, &main, &requests)
    };
    let main_words = visit.unanswered().next().map(|_| main.text.split_whitespace().count() as u32);
    Ok(Visit { main_words, content: Some(content), ..visit })
}

fn is_own(site: &Site, url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| site.document(&url).is_some())
}

/// Each once, and in an order that does not depend on timing.
fn for_content(site: &Site, requests: &[DataRequest]) -> Vec<DataRequest> {
    // A music site's `/api/track/7` only sounds like a tracker.
    let is_failed_read = |request: &DataRequest| {
        request.method == "GET"
            && matches!(request.end, RequestEnd::Status(400..) | RequestEnd::Failed)
            && !request.is_to_long_poll()
            && is_own(site, &request.url)
    };
    let may_matter = |request: &&DataRequest| !request.is_in_background() || is_failed_read(request);
    let mut requests: Vec<_> = requests.iter().filter(may_matter).cloned().collect();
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

/// Without their queries.
pub(in crate::site) fn lost_scripts(content: &Content) -> impl Iterator<Item = &str> {
    let failed = content.assets.iter().filter(|asset| asset.kind == AssetKind::Script && asset.has_failed);
    failed.map(|script| without_query(&script.url))
}

fn is_sign_in(site: &Site, address: &str, visit: &Visit, page: ShortPage) -> bool {
    let leads_to_a_route = || visit.links.iter().any(|to| has_route(to) && !sign_in::is_account_form(to));
    page.stands_in_for(address, &visit.landed)
        || page.may_be_sign_in() && address == site.start_address() && !leads_to_a_route()
}

/// What the screen alone shows. Whether a refused request left it empty shows only beside the other screens.
fn doubt(
    site: &Site,
    visit: &Visit,
    content: &Content,
    main: &MainArea,
    all_requests: &[DataRequest],
) -> Option<Reason> {
    let mut main_lines = main.text.lines().filter(|line| !line.trim().is_empty()).peekable();
    let is_waiting = main_lines.peek().is_some() && main_lines.all(is_waiting_line);
    let is_blank = content.lines.is_empty() && content.links.is_empty() && visit.links.is_empty();
    let is_hollow = is_waiting || is_blank || main.is_mount && main.text.is_empty() && !main.has_media;
    let is_broken = |request: &&DataRequest| {
        matches!(request.end, RequestEnd::Status(500..) | RequestEnd::Failed)
            && is_own(site, &request.url)
            && !request.is_in_background()
    };
    // Some apps get all their data through a socket.
    let is_held_call = |request: &&DataRequest| {
        request.end == RequestEnd::Held
            && request.method == "POST"
            && (request.is_to_long_poll() || is_own(site, &request.url))
    };
    let unanswered = visit.unanswered().next().or_else(|| all_requests.iter().find(is_held_call));
    // Trackers fail to load all the time. A script matters if it is the site's own, or nothing was rendered.
    let lost = lost_scripts(content).find(|url| is_own(site, url));
    let lost = lost.or_else(|| lost_scripts(content).find(|_| is_hollow));
    if let Some(request) = visit.requests.iter().find(is_broken) {
        Some(Reason::DataFailed(request.name()))
    } else if let Some(script) = lost {
        Some(Reason::ScriptLost(script.into()))
    } else if let Some(request) = unanswered.filter(|_| is_hollow) {
        Some(Reason::for_lack_of(request))
    } else if is_hollow && content.has_thrown {
        Some(Reason::ScriptFailed)
    } else if is_waiting {
        Some(Reason::StillLoading)
    } else {
        (is_blank && !main.has_media).then_some(Reason::Empty)
    }
}
