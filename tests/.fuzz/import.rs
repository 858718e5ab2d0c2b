//! Any file is either refused or opens whole: as a map, a report, a saved audit, a sitemap or robots.txt.
#![no_main]

use unbang::Url;
use unbang::address::Root;
use unbang::kit::{Kit, Server, read_report};
use unbang::map::RouteMap;
use unbang::site::record::Records;
use unbang::site::robots::Robots;
use unbang::site::survey::Survey;
use unbang::site::{saved, sitemap};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let site = Url::parse("https://example.com/app/").unwrap();
    let empty = RouteMap::new(&site, Root::of(&site));
    if let Ok(map) = RouteMap::import(file, &empty)
        && map.rows().iter().all(|row| row.fault.is_none())
    {
        assert_eq!(RouteMap::restore(&map.to_json()).unwrap().to_json(), map.to_json());
    }
    if let Ok(report) = read_report(file)
        && let Ok(map) = RouteMap::of(&report.pages, None, None)
    {
        let _ = Kit::new(&map, &report.pages, Server::Static, &[]).map(|kit| kit.zip());
    }
    if let Ok(audit) = saved::import(file) {
        let mut records = Records::default();
        audit.records.into_iter().for_each(|record| records.insert(record));
        let site = audit.header.site().unwrap();
        let survey = Survey::new(&audit.header, &site, &records);
        let _ = (survey.report(), survey.overview(), survey.graph_csv());
    }
    sitemap::parse(file);
    Robots::parse(&String::from_utf8_lossy(file)).allows("/app/a?b");
});
