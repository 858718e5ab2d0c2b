//! Requests to one site: no cookie jar, a time limit and a size limit.

use std::io::{self, Read};
use std::time::Duration;

use flate2::read::MultiGzDecoder;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};
use url::{Host, Position, Url};

use super::options::SiteAccess;
use crate::address::is_internal;
use crate::engine::limits::{AT_ONCE, REDIRECTS, REQUEST_SECONDS};
use crate::engine::response::{Body, Failure, Fetched, Response};

const USER_AGENT: &str = concat!("Mozilla/5.0 (compatible; unbang/", env!("CARGO_PKG_VERSION"), ")");

#[derive(Clone)]
pub(super) struct Client {
    agent: Agent,
    access: SiteAccess,
}

impl Client {
    pub fn new(access: SiteAccess) -> Self {
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .user_agent(USER_AGENT)
            .timeout_global(Some(Duration::from_secs(REQUEST_SECONDS.into())))
            .max_idle_connections(AT_ONCE as usize)
            .max_idle_connections_per_host(AT_ONCE as usize)
            .tls_config(tls.disable_verification(access.accepts_any_certificate).build());
        if is_this_machine(&access.site) {
            config = config.proxy(None);
        }
        Self { agent: config.build().into(), access }
    }

    /// Follows redirects by hand, so that none leaves the site or takes the credentials to another origin.
    pub fn get(&self, url: &Url, body: Body) -> Fetched {
        let mut url = url.clone();
        for hop in 0..=REDIRECTS {
            if !is_internal(&self.access.site, &url) {
                return Err(Failure::OffSite);
            }
            let address = format!(
                "{}{}",
                url.origin().ascii_serialization(),
                &url[Position::BeforePath..Position::AfterQuery]
            );
            let answer = self.send(&url, &address, body).map_err(|failure| match failure {
                Failure::Unreachable if hop > 0 => Failure::BadRedirect,
                failure => failure,
            })?;
            let header =
                |name| answer.headers().get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
            let status = answer.status().as_u16();
            if let Some(location) = header("location").filter(|_| matches!(status, 301..=303 | 307 | 308)) {
                url = url.join(&location).map_err(|_| Failure::BadRedirect)?;
                continue;
            }
            let robots_tags =
                answer.headers().get_all("x-robots-tag").iter().filter_map(|tag| tag.to_str().ok());
            let mut response = Response {
                url: address,
                redirected: hop > 0,
                status,
                content_type: header("content-type").unwrap_or_default().into(),
                robots_tag: robots_tags.collect::<Vec<_>>().join(", "),
                retry_after_seconds: header("retry-after").and_then(|value| seconds_until(value.trim())),
                body: Vec::new(),
            };
            if let Some(limit) = body.limit_for(&response) {
                let size = answer.body().content_length().unwrap_or(0).min(limit as u64);
                response.body =
                    read(answer.into_body().into_reader(), size as usize, limit, Failure::CutShort)?;
                if body.wants_unpacked(&response.body) {
                    response.body = read(MultiGzDecoder::new(&*response.body), 0, limit, Failure::BadGzip)?;
                }
            }
            return Ok(response);
        }
        Err(Failure::BadRedirect)
    }

    fn send(
        &self,
        url: &Url,
        address: &str,
        body: Body,
    ) -> Result<ureq::http::Response<ureq::Body>, Failure> {
        // Browsers leave these in an address, and the HTTP library refuses them.
        let address = address.replace('`', "%60").replace('<', "%3C").replace('>', "%3E");
        let call = || {
            let request = self.agent.get(&address).header("Accept", body.accept());
            let headers = self.access.credentials.headers_for(url).iter();
            headers.fold(request, |request, (name, value)| request.header(name, value)).call()
        };
        // The server may have closed a connection that was kept open.
        let answer =
            call().or_else(|error| if matches!(error, ureq::Error::Io(_)) { call() } else { Err(error) });
        answer.map_err(|error| match error {
            ureq::Error::Timeout(_) => Failure::TimedOut,
            ureq::Error::Rustls(_) => Failure::BadCertificate,
            ureq::Error::Io(error) if error.kind() == io::ErrorKind::InvalidData => Failure::BadCertificate,
            _ => Failure::Unreachable,
        })
    }
}

fn read(source: impl Read, size: usize, limit: usize, if_broken: Failure) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::with_capacity(size + 1);
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| {
        match ureq::Error::from(error) {
            ureq::Error::Timeout(_) => Failure::TimedOut,
            _ => if_broken,
        }
    })?;
    if bytes.len() > limit { Err(Failure::TooLarge(limit)) } else { Ok(bytes) }
}

/// `Retry-After` holds seconds or a date.
fn seconds_until(retry_after: &str) -> Option<u32> {
    retry_after.parse().ok().or_else(|| {
        let then = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(retry_after).ok()?;
        Some(then.duration_since(jiff::Timestamp::now()).as_secs_f64().ceil() as u32)
    })
}

fn is_this_machine(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}
