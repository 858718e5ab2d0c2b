//! The options of every command that visits a site.

use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use ureq::http::{HeaderName, HeaderValue};
use url::Url;

use super::chrome;
use crate::cli::CommandResult;
use crate::engine::credentials::Credentials;
use crate::engine::limits::{AT_ONCE, DEFAULT_AT_ONCE, WAIT_SECONDS};
use crate::engine::pace::Pace;
use crate::engine::reason::Remedy;
use crate::engine::watch::RenderRules;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Visiting the site")]
pub struct DriverOptions {
    /// The Chrome, Chromium or Edge program to render pages with [default: the first that is found]
    #[arg(long, value_name = "PROGRAM", env = "UNBANG_BROWSER")]
    browser: Option<PathBuf>,
    /// A name and a password for Basic authentication
    #[arg(long, value_name = "NAME:PASSWORD", env = "UNBANG_AUTH", hide_env_values = true)]
    auth: Option<String>,
    /// A header to send to this site's origin; may be repeated
    #[arg(
        long,
        value_name = "NAME: VALUE",
        env = "UNBANG_HEADERS",
        hide_env_values = true,
        value_delimiter = '\n'
    )]
    header: Vec<String>,
    /// Cookies to send to this site's origin, as in a Cookie header; may be repeated
    #[arg(
        long,
        value_name = "NAME=VALUE",
        env = "UNBANG_COOKIES",
        hide_env_values = true,
        value_delimiter = ';'
    )]
    cookie: Vec<String>,
    /// Let pages send POST requests, for an app that reads its data that way
    #[arg(long)]
    allow_posts: bool,
    /// Accept any certificate, such as a staging site's own
    #[arg(long)]
    insecure: bool,
    /// Requests at once
    #[arg(long, value_name = "N", default_value_t = DEFAULT_AT_ONCE, value_parser = clap::value_parser!(u32).range(1..=AT_ONCE as i64))]
    at_once: u32,
    /// Milliseconds from the start of one request to the start of the next
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=WAIT_SECONDS as i64 * 1000))]
    delay: u32,
}

/// What one run may send, and where.
#[derive(Clone)]
pub(super) struct SiteAccess {
    pub site: Url,
    /// With the cookies as a header.
    pub credentials: Credentials,
    pub cookies: Vec<(String, String)>,
    pub is_signed_in: bool,
    pub rules: RenderRules,
    pub accepts_any_certificate: bool,
}

impl DriverOptions {
    /// For a second site, which the credentials were not given for.
    pub fn without_credentials(&self) -> Self {
        Self { auth: None, header: Vec::new(), cookie: Vec::new(), ..self.clone() }
    }

    pub fn pace(&self) -> Pace {
        Pace { at_once: self.at_once, delay_ms: self.delay }
    }

    /// The option that brings a remedy, as a sentence.
    pub fn hint(remedy: Remedy) -> &'static str {
        match remedy {
            Remedy::GivePassword => {
                "Give the site’s name and password with --auth NAME:PASSWORD, or in UNBANG_AUTH."
            }
            Remedy::SignIn => "If the app needs a sign-in, give a session with --cookie or --header.",
            Remedy::AllowPosts => "If the app reads its data with POST requests, add --allow-posts.",
            Remedy::IgnoreRobots => "If this site is your own, add --ignore-robots.",
            Remedy::AdoptSitemaps => "To read the sitemaps’ addresses as this site’s, add --adopt-sitemaps.",
        }
    }

    pub(super) fn browser(&self) -> CommandResult<Option<PathBuf>> {
        let Some(named) = &self.browser else { return Ok(chrome::find()) };
        Ok(Some(which::which(named).map_err(|_| format!("{} is not a program.", named.display()))?))
    }

    /// No message here quotes a value, as it would end up in a build's log.
    pub(super) fn access(&self, site: &Url) -> CommandResult<SiteAccess> {
        let mut credentials = Credentials::new(site);
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy();
        if let Some(auth) = self.auth.as_ref().filter(|auth| !auth.is_empty()) {
            let (name, password) = auth.split_once(':').ok_or("Write --auth as NAME:PASSWORD.")?;
            credentials.add_password(name, password);
        } else if let Some(password) = site.password() {
            credentials.add_password(&decoded(site.username()), &decoded(password));
        }
        let mut cookie_lines = self.cookie.clone();
        let mut has_headers = false;
        for header in self.header.iter().filter(|header| !header.trim().is_empty()) {
            let (name, value) = pair(header, ':').ok_or("Write each --header as “Name: value”.")?;
            if name.eq_ignore_ascii_case("cookie") {
                cookie_lines.extend(value.split(';').map(Into::into));
            } else {
                credentials.add_header(&name, &value);
                has_headers = true;
            }
        }
        let cookies = cookie_lines.iter().filter(|line| !line.trim().is_empty()).map(|line| pair(line, '='));
        let cookies = cookies.collect::<Option<Vec<_>>>().ok_or("Write each --cookie as NAME=VALUE.")?;
        if !cookies.is_empty() {
            let pairs: Vec<_> = cookies.iter().map(|(name, value)| format!("{name}={value}")).collect();
            credentials.add_header("Cookie", &pairs.join("; "));
        }
        Ok(SiteAccess {
            site: site.clone(),
            credentials,
            is_signed_in: has_headers || !cookies.is_empty(),
            cookies,
            rules: RenderRules::new(site, self.allow_posts),
            accepts_any_certificate: self.insecure,
        })
    }
}

/// A name and a value that a header can hold.
fn pair(text: &str, separator: char) -> Option<(String, String)> {
    let (name, value) = text.split_once(separator).map(|(name, value)| (name.trim(), value.trim()))?;
    (HeaderName::try_from(name).is_ok() && HeaderValue::try_from(value).is_ok())
        .then(|| (name.into(), value.into()))
}
