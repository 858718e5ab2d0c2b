//! A page as its server sent it.

use url::Url;

use super::links::links;
use super::sign_in::{self, ShortPage};
use super::template;
use crate::address::{Confidence, Document, parse_address};
use crate::engine::fingerprint::Fingerprint;
use crate::engine::reason::Reason;
use crate::engine::response::Response;
use crate::engine::scope::Site;
use crate::html::Html;
use crate::page::shell::may_be_shell;
use crate::report::{Link, ServedFrom};
use crate::site::saved::{Outcome, Settings, Visit};
use crate::{PageCheck, Result};

pub(super) fn served(
    site: &Site,
    settings: &Settings,
    address: &str,
    response: &Response,
    html: &Html<'_>,
) -> Result<Outcome> {
    let url = parse_address(&response.url)?;
    let Some(landed) = site.document(&url) else { return Ok(Outcome::Elsewhere) };
    // A page with scripts is judged once it is rendered: a shell may hold the form of one of its screens.
    let may_hold_form =
        || !html.outline.has_script && memchr::memmem::find(html.bytes(), b"assword").is_some();
    if (sign_in::was_sent_on(address, landed) || may_hold_form())
        && ShortPage::served(html).is_some_and(|page| page.stands_in_for(address, landed))
    {
        return Ok(Outcome::Failed(Reason::SignIn));
    }
    let page = PageCheck::new(url.clone()).served(html, ServedFrom::Request).root(site.root.clone()).run()?;
    let is_shell = may_be_shell(html);
    let in_templates = if is_shell { routes_in_templates(site, &url, response) } else { None };
    let listed = page.links.iter().chain(in_templates.iter().flatten());
    Ok(Outcome::Visit(Box::new(Visit {
        landed: landed.into(),
        links: links(site, &[Document::served(html, &url, url.clone())], listed),
        page,
        is_shell,
        template: template::of(html, landed),
        // For Verify, which takes no audit without a walk as its baseline.
        markup: settings.walk.then(|| Fingerprint::of_html(html)),
        ..Visit::default()
    })))
}

/// An app may show a template's links only after a click, or once it has data. Their routes exist all the same.
fn routes_in_templates(site: &Site, url: &Url, response: &Response) -> Option<Vec<Link>> {
    memchr::memmem::find(&response.body, b"template")?;
    let source = Html::source(&response.body, Some(&response.content_type)).ok()?;
    let page = PageCheck::new(url.clone())
        .served(&source, ServedFrom::Request)
        .root(site.root.clone())
        .run()
        .ok()?;
    Some(page.links.into_iter().filter(|link| link.confidence > Some(Confidence::Guess)).collect())
}
