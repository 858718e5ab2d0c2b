//! A page as its server sent it.

use super::links::links;
use super::{sign_in, template};
use crate::address::{Document, parse_address};
use crate::engine::reason::Reason;
use crate::engine::scope::Site;
use crate::html::Html;
use crate::page::shell::may_be_shell;
use crate::report::ServedFrom;
use crate::site::saved::{Outcome, Visit};
use crate::{PageCheck, Result};

/// `end` is where the redirects from `address` ended.
pub(super) fn served(site: &Site, address: &str, end: &str, html: &Html<'_>) -> Result<Outcome> {
    let url = parse_address(end)?;
    let Some(landed) = site.document(&url) else { return Ok(Outcome::Elsewhere) };
    if sign_in::stands_in_for(address, landed, || sign_in::is_password_form(html)) {
        return Ok(Outcome::Failed(Reason::SignIn));
    }
    let page = PageCheck::new(url.clone()).served(html, ServedFrom::Request).root(site.root.clone()).run()?;
    Ok(Outcome::Visit(Box::new(Visit {
        landed: landed.into(),
        links: links(site, &[Document::served(html, &url, url.clone())], &page),
        page,
        is_shell: may_be_shell(html),
        template: template::of(html, landed),
        ..Visit::default()
    })))
}
