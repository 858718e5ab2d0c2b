//! From an answer or a drawn screen to what the audit keeps of it.

use std::borrow::Cow;

use indexmap::IndexSet;
use url::Url;

use super::record::{Listing, Outcome, Step, Visit};
use super::scope::{Site, is_route};
use super::sitemap;
use crate::address::{Class, Document, Kind, Root, escaped};
use crate::engine::rendering::{Drawn, Rendering};
use crate::engine::response::{Failure, Fetched, Response};
use crate::engine::screen::Screen;
use crate::html::Html;
use crate::page::shell::may_be_shell;
use crate::page::tab::check_tab;
use crate::report::{Page, ServedFrom, Verdict};
use crate::{PageCheck, Result};

/// As in “Loading, please wait”.
const WAITING_WORDS: u32 = 3;

/// `room` is how many of a sitemap's pages are worth keeping.
pub fn fetched(site: &Site, step: Step, fetched: &Fetched, room: usize) -> Outcome {
    let answer = match (step, fetched) {
        (_, Ok(answer)) => answer,
        (Step::Robots, Err(Failure::BadRedirect)) => return Outcome::Absent,
        (Step::Page | Step::Text, Err(Failure::OffSite)) => return Outcome::Elsewhere,
        (_, Err(failure)) => return Outcome::Failed(failure.to_string()),
    };
    let is_missing = (400..500).contains(&answer.status) && !answer.is_busy();
    let outcome = match step {
        Step::Text if answer.redirected => Ok(Outcome::Elsewhere),
        _ if is_missing && step != Step::Page => Ok(Outcome::Absent),
        _ if !answer.is_ok() => Ok(bad_status(answer.status)),
        Step::Robots => Ok(Outcome::Robots(super::decode(&answer.body).into())),
        Step::Sitemap => Ok(listing(site, &answer.body, room).map_or(Outcome::Absent, Outcome::Sitemap)),
        _ if !is_html(answer) => Ok(Outcome::Absent),
        Step::Text => html_of(answer).map(|html| Outcome::Text(Screen::of_html(&html))),
        Step::Page | Step::Screen => served(site, answer),
    };
    outcome.unwrap_or_else(|error| Outcome::Failed(error.to_string()))
}

pub fn rendered(site: &Site, rendering: &Rendering) -> Outcome {
    match rendering {
        Rendering::NotDrawn(why) if why.is_for_lack_of_isolation() => Outcome::NotIsolated(why.to_string()),
        Rendering::NotDrawn(why) => Outcome::Failed(why.to_string()),
        Rendering::Drawn(drawn) if drawn.status >= 400 => bad_status(drawn.status),
        Rendering::Drawn(drawn) => {
            live(site, drawn).unwrap_or_else(|error| Outcome::Failed(error.to_string()))
        }
    }
}

fn bad_status(status: u16) -> Outcome {
    Outcome::Failed(format!("The server answered with status {status}."))
}

fn is_html(answer: &Response) -> bool {
    let looks_like_it =
        || super::decode(&answer.body[..answer.body.len().min(512)]).trim_start().starts_with('<');
    answer.may_be_html() && (!answer.content_type.is_empty() || looks_like_it())
}

fn html_of(answer: &Response) -> Result<Html<'_>> {
    Html::served(&answer.body, Some(&answer.content_type))
}

fn listing(site: &Site, bytes: &[u8], room: usize) -> Option<Listing> {
    let sitemap = sitemap::parse(bytes)?;
    let mut listing = Listing { is_damaged: sitemap.is_damaged, ..Listing::default() };
    for url in sitemap.sitemaps.iter().filter_map(|address| site.start.join(address).ok()) {
        listing.foreign += u32::from(site.document(&url).is_none());
        listing.sitemaps.extend(site.document(&url).map(Into::into));
    }
    for url in sitemap.pages.iter().filter_map(|address| site.start.join(address).ok()) {
        let pretty = escaped::to_pretty(&url);
        let Some(address) = site.screen(pretty.as_ref().unwrap_or(&url)) else { continue };
        if pretty.is_some() || url.as_str().contains("#!") {
            listing.leftovers.push(url.to_string());
        }
        if listing.pages.len() < room || is_route(address) {
            listing.pages.push(address.into());
        } else {
            listing.left_out += 1;
        }
    }
    Some(listing)
}

fn served(site: &Site, answer: &Response) -> Result<Outcome> {
    let url = crate::address::parse_address(&answer.url)?;
    let Some(landed) = site.document(&url) else { return Ok(Outcome::Elsewhere) };
    let html = html_of(answer)?;
    let page =
        PageCheck::new(url.clone()).served(&html, ServedFrom::Request).root(site.root.clone()).run()?;
    let is_shell = may_be_shell(&html);
    let links = links(site, &[Document::served(&html, &url, url.clone())], &page);
    let visit =
        Visit { landed: landed.into(), page, links, is_shell, is_whole: true, screen: None, markup: None };
    Ok(Outcome::Visit(Box::new(visit)))
}

fn live(site: &Site, drawn: &Drawn) -> Result<Outcome> {
    let snapshot = &drawn.snapshot;
    let mut page = check_tab(snapshot, None, site.root.as_ref().map(Root::as_str))?;
    if page.verdict == Verdict::Unknown {
        return Ok(Outcome::Failed(page.notes()));
    }
    let url = crate::address::parse_address(&snapshot.url)?;
    let Some(landed) = site.screen(&url) else { return Ok(Outcome::Elsewhere) };
    let htmls =
        snapshot.documents.iter().map(|document| Html::live(&document.html)).collect::<Result<Vec<_>>>()?;
    let mut documents = Vec::new();
    for (document, html) in snapshot.documents.iter().zip(&htmls) {
        let base = Url::parse(&document.base).unwrap_or_else(|_| url.clone());
        documents.push(Document::live(html, &url, base, &document.charset, None));
    }
    let links = links(site, &documents, &page);

    // Trackers fail to load all the time. A script matters if it is the site's own, or nothing was drawn.
    let is_own = |script: &String| Url::parse(script).is_ok_and(|script| site.document(&script).is_some());
    let lacks_script = drawn.failed_scripts.iter().any(|script| links.is_empty() || is_own(script));
    let screen = drawn.screen();
    let is_refused = drawn.own_failures(&url).any(|failure| failure.is_data);
    let is_waiting =
        screen.words <= WAITING_WORDS && screen.excerpt.ends_with(['…', '.']) && !is_route(landed);
    let has_no_links = htmls.iter().all(|html| html.outline.anchors.is_empty());
    let is_empty = has_no_links && links.is_empty() && (screen.is_blank() || is_waiting || is_refused);
    let doubt = match (drawn.settled, lacks_script) {
        (false, _) => Some("It was still loading when its time ran out."),
        (_, true) => Some("One of its scripts did not load."),
        _ if is_empty => {
            Some("It drew no links and little else. The app may need a sign-in, or refuse to run in a frame.")
        }
        _ => None,
    };
    page.not_checked.extend(doubt.map(|doubt| doubt.to_owned().into()));
    Ok(Outcome::Visit(Box::new(Visit {
        landed: landed.into(),
        page,
        links,
        is_shell: false,
        is_whole: doubt.is_none(),
        screen: Some(screen),
        markup: htmls.first().map(Screen::of_html),
    })))
}

fn links(site: &Site, documents: &[Document<'_>], page: &Page) -> String {
    let most = documents.iter().map(|document| document.html.outline.anchors.len()).sum();
    let mut addresses = IndexSet::with_capacity_and_hasher(most, foldhash::fast::RandomState::default());
    for Document { html, resolver, .. } in documents {
        let is_on_site = site.document(resolver.base()).is_some();
        for url in html.outline.onward.iter().filter_map(|address| resolver.resolve(&html.value(address))) {
            addresses.extend(site.screen(&url).map(|address| address.to_owned().into()));
        }
        for anchor in &html.outline.anchors {
            let href = html.value(&anchor.href);
            if is_on_site && is_plain_path(&href) {
                addresses.insert(href);
            } else if !href.starts_with('#')
                && !resolver.internal_class(&href).needs_attention()
                && let Some(address) = resolver.resolve(&href).as_ref().and_then(|url| site.document(url))
            {
                addresses.insert(address.to_owned().into());
            }
        }
    }
    for link in page.links.iter().filter(|link| link.kind != Kind::Template) {
        let Ok(url) = Url::parse(&link.address) else { continue };
        let is_screen =
            matches!(link.kind, Kind::Route | Kind::Query) && link.class != Class::EscapedFragment;
        if let Some(address) = if is_screen { site.screen(&url) } else { site.document(&url) } {
            addresses.insert(address.to_owned().into());
        }
    }
    // A template's expression that no script has filled in is no address.
    let is_filled_in = |address: &&Cow<'_, str>| !address.contains("{{") && !address.contains("%7B%7B");
    addresses.iter().filter(is_filled_in).flat_map(|address| [address, "\n"]).collect()
}

/// Most links are a path that the URL parser would leave as it is.
fn is_plain_path(href: &str) -> bool {
    let is_plain = |b: &u8| b.is_ascii_alphanumeric() || matches!(b, b'/' | b'-' | b'_' | b'.');
    let bytes = href.as_bytes();
    bytes.first() == Some(&b'/')
        && bytes.iter().all(is_plain)
        && !bytes.windows(2).any(|pair| matches!(pair, b"//" | b"/."))
}
