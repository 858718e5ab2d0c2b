//! A page open in a browser: what the content script read, and whether it can be trusted.

use serde::Deserialize;
use tsify::Tsify;
use url::Url;

use super::PageCheck;
use crate::address::{Root, parse_address};
use crate::html::Html;
use crate::report::{Note, Page, ServedFrom};
use crate::{Error, Result, limits};

/// A live DOM, serialized.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    pub url: String,
    /// The page, then each same-origin frame.
    pub documents: Vec<LiveDocument>,
    pub foreign_frames: u32,
    /// Set where the content script stopped at the size limit.
    pub too_large: bool,
}

#[derive(Deserialize, Tsify)]
pub struct LiveDocument {
    pub url: String,
    pub base: String,
    pub charset: String,
    /// In UTF-8, with the content of each shadow root after the document's own.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub html: Vec<u8>,
}

/// How reading the served HTML went.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Served {
    pub outcome: ServedOutcome,
    #[serde(default)]
    pub answer: Option<ServedAnswer>,
}

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ServedOutcome {
    Pending,
    StillLoading,
    Cached,
    Requested,
    Redirected,
    TimedOut,
    TooLarge,
    Failed,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ServedAnswer {
    /// The address that the tab loaded, before any `pushState`.
    pub url: String,
    pub status: u16,
    /// The size of the body that the tab loaded; 0 where the browser does not say.
    pub loaded_size: usize,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub html: Vec<u8>,
}

/// Fails only on a bad address or root; a page past a limit is unknown.
pub fn check_tab(snapshot: &Snapshot, served: Option<&Served>, root: Option<&str>) -> Result<Page> {
    let url = parse_address(&snapshot.url)?;
    let root = root.map(|root| Root::parse(root, &url)).transpose()?;
    Ok(run(snapshot, served, url, root)
        .unwrap_or_else(|error| Page::unknown(snapshot.url.clone(), error.to_string())))
}

fn run(snapshot: &Snapshot, served: Option<&Served>, url: Url, root: Option<Root>) -> Result<Page> {
    if snapshot.too_large {
        return Err(Error::PageTooLarge);
    } else if snapshot.documents.len() > limits::FRAMES + 1 {
        return Err(Error::TooManyFrames);
    }
    let live =
        snapshot.documents.iter().map(|document| Html::live(&document.html)).collect::<Result<Vec<_>>>()?;
    let served = served.map(|served| read_served(served, snapshot, &live));

    let mut check = PageCheck::new(url.clone()).root(root);
    for (index, (document, html)) in snapshot.documents.iter().zip(&live).enumerate() {
        let base = Url::parse(&document.base).unwrap_or_else(|_| url.clone());
        check = check.live(html, base, &document.charset, (index > 0).then(|| document.url.clone()));
    }
    check = match &served {
        Some(Ok((html, from, url))) => check.served_at(html, *from, url.clone()),
        Some(Err(reason)) => check.unread(reason.clone()),
        None => check,
    };
    if snapshot.foreign_frames > 0 {
        check = check.skipped(Note::ForeignFrames(snapshot.foreign_frames));
    }
    check.run()
}

fn read_served<'a>(
    served: &'a Served,
    snapshot: &Snapshot,
    live: &[Html<'_>],
) -> Result<(Html<'a>, ServedFrom, Url), String> {
    let unread = |why: &str| format!("The served HTML could not be read. {why}");
    let asked =
        |what: &str| unread(&format!("It was not in the cache, and a request without cookies {what}."));
    let (from, answer) = match (served.outcome, &served.answer) {
        (ServedOutcome::Cached, Some(answer)) if answer.url.starts_with("file:") => {
            (ServedFrom::File, answer)
        }
        (ServedOutcome::Cached, Some(answer)) => (ServedFrom::Cache, answer),
        (ServedOutcome::Requested, Some(answer)) if (200..300).contains(&answer.status) => {
            (ServedFrom::Request, answer)
        }
        (ServedOutcome::Requested, Some(answer)) => {
            return Err(asked(&format!("got status {}", answer.status)));
        }
        (ServedOutcome::Pending, _) => return Err("The served HTML is still being read.".into()),
        (ServedOutcome::StillLoading, _) => return Err("The page has not finished loading.".into()),
        (ServedOutcome::Redirected, _) => return Err(asked("was redirected, perhaps to a sign-in page")),
        (ServedOutcome::TimedOut, _) => return Err(asked("took too long")),
        (ServedOutcome::TooLarge, _) => return Err(unread(&Error::PageTooLarge.to_string())),
        _ => return Err(asked("failed, or was blocked by the page’s security policy")),
    };
    let charset = snapshot.documents.first().map(|page| &*page.charset);
    let html = Html::served(&answer.html, charset).map_err(|error| unread(&error.to_string()))?;
    if !is_same_page(answer, &html, live.first()) {
        return Err(asked("got a different page from the one in this tab"));
    }
    Ok((html, from, parse_address(&answer.url).map_err(|error| unread(&error.to_string()))?))
}

/// A second answer for one page may differ by a token or a time. A sign-in page, or a form in
/// place of its result, differs in size or in title.
fn is_same_page(answer: &ServedAnswer, html: &Html<'_>, live: Option<&Html<'_>>) -> bool {
    let has_same_title = || live.is_some_and(|live| live.title() == html.title());
    let difference = answer.html.len().abs_diff(answer.loaded_size);
    match answer.loaded_size {
        0 => has_same_title(),
        size => difference <= size / 200 || difference <= size / 10 && has_same_title(),
    }
}
