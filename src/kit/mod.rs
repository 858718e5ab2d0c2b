//! The files that take an app from `#!` to real paths.
//!
//! Routes come from web pages. [`RouteMap`] has escaped each as an address; here each is escaped
//! again for the file that it goes into, or else left out and named in the guide.

mod guide;
mod pages;
mod servers;

use std::io::{Cursor, Write};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use zip::write::{SimpleFileOptions, ZipWriter};

pub use pages::Prerendered;

use crate::Refusal;
use crate::map::{RouteMap, limits};
use crate::report::Page;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Server {
    Nginx,
    Apache,
    Caddy,
    Express,
    Netlify,
    Vercel,
    Cloudflare,
    Static,
}

pub const SERVERS: [(Server, &str); 8] = [
    (Server::Nginx, "nginx"),
    (Server::Apache, "Apache"),
    (Server::Caddy, "Caddy"),
    (Server::Express, "Express"),
    (Server::Netlify, "Netlify"),
    (Server::Vercel, "Vercel"),
    (Server::Cloudflare, "Cloudflare Pages"),
    (Server::Static, "Static host"),
];

#[derive(Debug, Default)]
pub struct Kit {
    /// Each file's path in the kit, with `/` between folders, and its text.
    pub files: Vec<(String, String)>,
    /// The old address of each route that could not be written, and why.
    pub omitted: Vec<(String, &'static str)>,
}

impl Kit {
    /// `pages` tell the guide about the app's router and assets.
    pub fn new(
        map: &RouteMap,
        pages: &[Page],
        server: Server,
        prerendered: &[Prerendered],
    ) -> Result<Self, Refusal> {
        let mut kit = Self::default();
        kit.omitted.extend(map.rows().iter().filter_map(|row| Some((row.old.clone(), row.fault?))));
        servers::write(&mut kit, map, server)?;
        kit.files.extend(sitemap(map).map(|sitemap| ("sitemap.xml".into(), sitemap)));
        kit.files.push(("route-map.csv".into(), map.to_csv()));
        let has_pages = pages::write(&mut kit, map, server, prerendered);
        kit.files.insert(0, ("GUIDE.md".into(), guide::write(&kit, map, pages, server, has_pages)));
        Ok(kit)
    }

    pub fn zip(&self) -> Vec<u8> {
        let write = || -> zip::result::ZipResult<_> {
            let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, text) in &self.files {
                archive.start_file(name, SimpleFileOptions::default())?;
                archive.write_all(text.as_bytes())?;
            }
            Ok(archive.finish()?.into_inner())
        };
        write().expect("distinct names, written to memory")
    }
}

/// A sitemap's addresses are absolute, so there is none for a site whose address is not known.
fn sitemap(map: &RouteMap) -> Option<String> {
    let origin = map.origin()?;
    let rows = map.rows().iter().filter(|row| row.is_used() && !row.is_pattern());
    let paths = rows.filter_map(|row| row.path.split('#').next());
    let mut seen = HashMap::default();
    let paths =
        paths.chain([map.root().as_str()]).filter(|path| seen.insert(path.to_string(), 0_usize).is_none());
    let entry = |path| {
        let address = format!("{origin}{path}").replace('[', "%5B").replace(']', "%5D");
        format!("  <url><loc>{}</loc></url>\n", quick_xml::escape::escape(address))
    };
    let entries: String = paths.take(limits::ROUTES).map(entry).collect();
    Some(crate::template::fill(include_str!("templates/sitemap.xml"), &[("ENTRIES", entries.trim_end())]))
}

/// A saved JSON report.
#[cfg(not(target_family = "wasm"))]
pub fn read_report(file: &[u8]) -> Result<crate::report::Report, Refusal> {
    use crate::report::VERSION;

    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let text = crate::map::decode(file)?;
    let damaged = |error| Refusal(format!("This is not an unbang report in JSON: {error}."));
    match serde_json::from_str(&text).map_err(damaged)? {
        Versioned { version: VERSION } => serde_json::from_str(&text).map_err(damaged),
        Versioned { version } => {
            Err(Refusal(format!("The report has format version {version}, and this unbang reads {VERSION}.")))
        }
    }
}
