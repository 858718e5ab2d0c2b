//! Any file is either refused or opens whole: as a map, a report, a saved audit, a sitemap or robots.txt.
#![no_main]

use unbang::Url;
use unbang::address::Root;
use unbang::kit::{Kit, Server, read_report};
use unbang::map::{MapSources, RouteMap};
use unbang::site::read::robots::Robots;
use unbang::site::read::sitemap;
use unbang::site::saved;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let site = Url::parse("https://example.com/app/").unwrap();
    let empty = RouteMap::new(&site, Root::of(&site));
    if let Ok(map) = RouteMap::import(file, &empty)
        && map.rows().iter().all(|row| row.fault.is_none())
    {
        assert_eq!(RouteMap::import(map.to_json().as_bytes(), &empty).unwrap().to_json(), map.to_json());
    }
    if let Ok(report) = read_report(file)
        && let Ok(map) = RouteMap::of(&report.pages, None, None)
    {
        let _ = Kit::new(&map, &MapSources::of_report(report), &Default::default(), Server::Static, &[])
            .map(|kit| kit.zip());
    }
    if let Ok(saved) = saved::file::read(file) {
        let results = saved.audit.results();
        let _ = (results.report(), results.overview(), results.graph_csv(&mut |_| {}));
    }
    sitemap::parse(file);
    Robots::parse(&String::from_utf8_lossy(file)).allows("/app/a?b");
});
