//! What lets unbang into a staging site. It is held for one run, and cannot be written to any file.

use base64::prelude::{BASE64_STANDARD, Engine};
use url::Url;

#[derive(Clone)]
pub struct Credentials {
    site: Url,
    headers: Vec<(String, String)>,
}

impl Credentials {
    pub fn new(site: &Url) -> Self {
        Self { site: site.clone(), headers: Vec::new() }
    }

    pub fn add_header(&mut self, name: &str, value: &str) {
        self.headers.push((name.into(), value.into()));
    }

    /// For HTTP's Basic scheme.
    pub fn add_password(&mut self, name: &str, password: &str) {
        let encoded = BASE64_STANDARD.encode(format!("{name}:{password}"));
        self.add_header("Authorization", &format!("Basic {encoded}"));
    }

    /// None, unless `url` is on the origin that they were given for.
    pub fn headers_for(&self, url: &Url) -> &[(String, String)] {
        if url.origin() == self.site.origin() { &self.headers } else { &[] }
    }
}
