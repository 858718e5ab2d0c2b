//! The origins that make up one site: what unbang asks access to, and may send requests to.

use url::Url;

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
