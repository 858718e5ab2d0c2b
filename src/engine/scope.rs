//! The origins that make up one site: what unbang asks access to, and may send requests to.

use url::{Position, Url};

use super::rendering::without_query;
use crate::address::{Root, Route, document_of, escaped, is_internal};
use crate::wording::is_among;
use crate::{Error, Result};

/// A route that no app has.
pub const MADE_UP_ROUTE: &str = "unbang-made-up-route";

/// Both schemes unless a port is named, and a domain with and without `www.`.
pub fn origins(site: &Url) -> Vec<String> {
    let host = site.host_str().unwrap_or_default();
    let bare = host.strip_prefix("www.").unwrap_or(host);
    let hosts = match site.domain() {
        Some(domain) if domain.contains('.') => vec![bare.into(), format!("www.{bare}")],
        _ => vec![host.into()],
    };
    let mut origins = Vec::new();
    for host in hosts {
        match site.port() {
            Some(port) => origins.push(format!("{}://{host}:{port}", site.scheme())),
            None => origins.extend([format!("http://{host}"), format!("https://{host}")]),
        }
    }
    origins
}

/// The site as a Content-Security-Policy source list. Such a list cannot name an IPv6 address, or a
/// host with an underscore.
pub fn policy_sources(site: &Url) -> Option<String> {
    let is_plain = site.host_str()?.bytes().all(|b| b.is_ascii_alphanumeric() || b"-.".contains(&b));
    is_plain.then(|| origins(site).join(" "))
}

/// An audit names each address by its path, query and route, like `/app/#!/cart`, and asks for it on
/// the origin that it started on. So `http://www.` and `https://` links to one page are one address.
#[derive(Debug, Clone)]
pub struct Site {
    pub start: Url,
    pub root: Option<Root>,
}

impl Site {
    pub fn new(start: &str, root: Option<&str>) -> Result<Self> {
        let url = Url::parse(start).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut start = url.ok_or_else(|| Error::NotAnAddress(start.into()))?;
        // A web address always takes these.
        let _ = (start.set_username(""), start.set_password(None));
        Ok(Self { root: root.map(|root| Root::parse(root, &start)).transpose()?, start })
    }

    pub fn origin(&self) -> &str {
        &self.start[..Position::BeforePath]
    }

    /// On this site, whatever the address holds.
    pub fn absolute(&self, address: &str) -> String {
        [self.origin(), "/", address.strip_prefix('/').unwrap_or(address)].concat()
    }

    pub fn url(&self, address: &str) -> Url {
        Url::parse(&self.absolute(address)).unwrap_or_else(|_| self.start.clone())
    }

    /// The address that a crawler sees, if it is on this site.
    pub fn document<'a>(&self, url: &'a Url) -> Option<&'a str> {
        is_internal(&self.start, url).then(|| &url[Position::BeforePath..Position::AfterQuery])
    }

    /// The address with its route, if it has one. A section is no part of it.
    pub fn screen<'a>(&self, url: &'a Url) -> Option<&'a str> {
        let document = self.document(url)?;
        let Some(route) = Route::of(url).filter(|route| !route.path.is_empty() || route.query.is_some())
        else {
            return Some(document);
        };
        let address = &url[Position::BeforePath..];
        Some(
            route.section.and_then(|section| address.strip_suffix(&format!("#{section}"))).unwrap_or(address),
        )
    }

    /// As [`Self::screen`], for an address whose fragment is known to be a route, even a bare one like `#list`.
    pub fn route<'a>(&self, url: &'a Url) -> Option<&'a str> {
        let screen = self.screen(url)?;
        Some(if Route::of(url).is_some() { screen } else { &url[Position::BeforePath..] })
    }

    /// An address that a sitemap or robots.txt gives. With `adopts`, one on another host is read as this site's.
    pub fn listed(&self, address: &str, adopts: bool) -> Option<Url> {
        let url = self.start.join(address).ok()?;
        Some(if adopts && url.has_host() { self.url(&url[Position::BeforePath..]) } else { url })
    }

    /// The `_escaped_fragment_` form of an address.
    pub fn ugly(&self, address: &str) -> Option<String> {
        self.document(&escaped::to_ugly(&self.url(address))?).map(Into::into)
    }

    pub fn start_document(&self) -> &str {
        document_of(self.start_address())
    }

    pub fn start_address(&self) -> &str {
        self.screen(&self.start).unwrap_or("/")
    }
}

/// Whether the address names an image, a download or the like, which is not worth asking for.
pub fn is_file(document: &str) -> bool {
    const TYPES: &str = "7z avi avif css csv dmg doc docx exe gif gz ico jpeg jpg mov mp3 mp4 pdf png ppt pptx rar \
                         svg tar tgz wav webm webp woff woff2 xls xlsx zip";
    without_query(document).rsplit_once('.').is_some_and(|(_, ending)| is_among(TYPES, ending))
}
