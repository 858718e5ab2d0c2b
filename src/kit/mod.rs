//! The files that take an app from hash routes to real paths.
//!
//! Routes come from web pages. [`RouteMap`] has escaped each as an address; here each is escaped
//! again for the file that it goes into, or else left out and named in the guide.

mod guide;
mod layout;
mod pages;
mod paths;
pub mod risks;
mod scripts;
mod servers;
mod sitemap;

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

pub use pages::Prerendered;
pub use scripts::redirect_script;
pub use servers::{Destination, IfTaken, SERVERS, Server, ServerFile, ServerSetup};

use crate::Refusal;
use crate::address::Mark;
use crate::map::{MapSources, RouteMap, Row};
use layout::AppLayout;
use pages::RouteFiles;
use risks::{Forecast, Survey};
use sitemap::KitSitemap;

#[derive(Debug, Default)]
pub struct Kit {
    /// Each file's path in the kit, with `/` between folders, and its text.
    pub files: Vec<(String, String)>,
    /// The old address of each route that could not be written, and why.
    pub omitted: Vec<(String, &'static str)>,
    /// What the guide lists under “Before you switch”.
    pub forecast: Forecast,
}

impl Kit {
    /// `sources` tell the guide about the app's router, and `survey` about what will break.
    pub fn new(
        map: &RouteMap,
        sources: &MapSources,
        survey: &Survey,
        server: Server,
        prerendered: &[Prerendered],
    ) -> Result<Self, Refusal> {
        if !map.rows().iter().any(Row::is_used) {
            return Err(Refusal(
                "There are no routes to move. Check a page that has hash links, or give a route map.".into(),
            ));
        }
        let apps = sources.apps(map);
        let route_files = RouteFiles::new(map, &apps, server, prerendered);
        let layout = AppLayout::new(map, &route_files)?;
        let setup = (server.recipe().setup)(&layout);
        let escaped = server
            .recipe()
            .escaped_fragment
            .filter(|_| layout.mark == Mark::HashBang)
            .map(|write| write(&layout));
        let sitemap = KitSitemap::new(map, &route_files);

        let faults = map.rows().iter().filter_map(|row| Some((row.old.clone(), row.fault?)));
        let omitted: Vec<_> =
            faults.chain(setup.omitted.clone()).chain(route_files.omitted.clone()).collect();
        let forecast = survey.forecast(map, sources, server);
        let guide = guide::Guide {
            layout: &layout,
            apps: &apps,
            signs: &sources.signs(map),
            forecast: &forecast,
            server,
            server_steps: &setup.steps,
            escaped_steps: escaped.as_ref().map_or("", |escaped| &escaped.steps),
            private: &sitemap.private,
            omitted: &omitted,
        };

        let mut files =
            vec![("GUIDE.md".into(), guide.write()), ("redirect.js".into(), redirect_script(map))];
        let configs = setup.files.into_iter().chain(escaped.into_iter().flat_map(|escaped| escaped.files));
        files.extend(configs.map(|file| (file.name, file.text)));
        files.extend(sitemap.xml.map(|xml| ("sitemap.xml".into(), xml)));
        files.push(("route-map.csv".into(), map.to_csv()));
        files.extend(route_files.into_kit_files());
        Ok(Self { files, omitted, forecast })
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

/// A saved JSON report.
#[cfg(not(target_family = "wasm"))]
pub fn read_report(file: &[u8]) -> Result<crate::report::Report, Refusal> {
    crate::map::read_versioned(file, "report", crate::report::VERSION)
}
