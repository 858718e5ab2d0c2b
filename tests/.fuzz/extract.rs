//! Any bytes, in each form, give a report in every format.
#![no_main]

use unbang::formats::{csv, markdown, sarif};
use unbang::html::{Html, visible_text};
use unbang::report::{Report, ServedFrom};
use unbang::{PageCheck, Url};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let url = Url::parse("https://example.com/app/").unwrap();
    let (served, live) = (Html::served(bytes, None).unwrap(), Html::live(bytes).unwrap());
    let audit =
        PageCheck::new(url.clone()).served(&served, ServedFrom::Cache).live(&live, url, "utf-8", None);
    let report = Report::new(vec![audit.run().unwrap()]);
    let page = &report.pages[0];
    let listed: u32 = page
        .links
        .iter()
        .filter(|link| link.class == unbang::address::Class::HashBang)
        .map(|link| link.count())
        .sum();
    assert_eq!(listed, page.hash_bang_count());
    let _ =
        (csv::render(&report), markdown::render(&report), sarif::write(&report, &[], &mut std::io::sink()));
    visible_text(&String::from_utf8_lossy(bytes));
});
