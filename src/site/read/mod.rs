//! From a response or a rendered page to what an audit keeps of it.

mod links;
mod rendered;
pub mod robots;
mod served;
pub mod sign_in;
pub mod sitemap;
mod template;

pub(super) use rendered::lost_scripts;
pub use rendered::rendered;

use super::decode;
use super::saved::{Head, Listing, Outcome, Settings, Step};
use crate::address::{escaped, has_hash_bang, has_route};
use crate::engine::fingerprint::Fingerprint;
use crate::engine::reason::Reason;
use crate::engine::response::{Failure, Fetched, Response};
use crate::engine::scope::Site;
use crate::html::Html;

/// `address` is the one that was asked for.
pub fn fetched(site: &Site, settings: &Settings, step: Step, address: &str, fetched: &Fetched) -> Outcome {
    let response = match (step, fetched) {
        (_, Ok(response)) => response,
        (Step::Robots, Err(Failure::BadRedirect)) => return Outcome::Absent,
        (Step::Robots | Step::Page | Step::Text | Step::Head, Err(Failure::OffSite)) => {
            return Outcome::Elsewhere;
        }
        (_, Err(failure)) => return Outcome::Failed((*failure).into()),
    };
    let status = response.status;
    let is_missing = (400..500).contains(&status) && !response.is_busy();
    let outcome = match step {
        Step::Head => Ok(Outcome::Head(Head { status, media_type: response.media_type() })),
        Step::Text if response.redirected => Ok(Outcome::Elsewhere),
        Step::Page if matches!(status, 404 | 410) && address != site.start_document() => {
            Ok(Outcome::Broken(status))
        }
        // Asked again once there is a password.
        _ if is_missing && status != 401 && step != Step::Page => Ok(Outcome::Absent),
        _ if !response.is_ok() => Ok(Outcome::Failed(Reason::of_status(status))),
        Step::Robots => Ok(Outcome::Robots(decode(&response.body).into())),
        Step::Sitemap => {
            Ok(listing(site, settings, &response.body).map_or(Outcome::Absent, Outcome::Sitemap))
        }
        _ if !is_html(response) => Ok(Outcome::Absent),
        Step::Text => html_of(response).map(|html| Outcome::Text(Fingerprint::of_html(&html))),
        _ => html_of(response).and_then(|html| served::served(site, settings, address, response, &html)),
    };
    outcome.unwrap_or_else(|error| Outcome::Failed(error.into()))
}

fn is_html(response: &Response) -> bool {
    let looks_like_it =
        || decode(&response.body[..response.body.len().min(512)]).trim_start().starts_with('<');
    response.may_be_html() && (!response.content_type.is_empty() || looks_like_it())
}

fn html_of(response: &Response) -> crate::Result<Html<'_>> {
    Html::served(&response.body, Some(&response.content_type))
}

fn listing(site: &Site, settings: &Settings, bytes: &[u8]) -> Option<Listing> {
    let sitemap = sitemap::parse(bytes)?;
    let resolve = |address: &String| site.listed(address, settings.adopt_sitemaps);
    let mut listing = Listing { is_damaged: sitemap.is_damaged, ..Listing::default() };
    for url in sitemap.sitemaps.iter().filter_map(resolve) {
        listing.foreign += u32::from(site.document(&url).is_none());
        listing.sitemaps.extend(site.document(&url).map(Into::into));
    }
    for url in sitemap.pages.iter().filter_map(resolve) {
        let pretty = escaped::to_pretty(&url);
        let Some(address) = site.screen(pretty.as_ref().unwrap_or(&url)) else {
            listing.foreign_pages.get_or_insert_with(|| (0, url.host_str().unwrap_or_default().into())).0 +=
                1;
            continue;
        };
        if pretty.is_some() || has_hash_bang(url.as_str()) {
            listing.leftovers.push(url.to_string());
        }
        if listing.pages.len() < super::limits::requests(settings.page_limit) || has_route(address) {
            listing.pages.push(address.into());
        } else {
            listing.left_out += 1;
        }
    }
    Some(listing)
}
