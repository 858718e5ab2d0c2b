#![allow(dead_code, reason = "each test program uses its own few")]

use proptest::test_runner::{Config, RngSeed};
use unbang::html::Html;
use unbang::report::{Link, Page, ServedFrom};
use unbang::{PageCheck, Url};

pub fn audit_at(url: &str, markup: impl AsRef<[u8]>) -> Page {
    let html = Html::served(markup.as_ref(), None).unwrap();
    PageCheck::new(Url::parse(url).unwrap()).served(&html, ServedFrom::File).run().unwrap()
}

pub fn audit(markup: impl AsRef<[u8]>) -> Page {
    audit_at("https://example.com/", markup)
}

pub fn anchor(href: &str) -> String {
    format!("<a href=\"{}\">x</a>", href.replace('&', "&amp;").replace('"', "&quot;"))
}

pub fn link_at(url: &str, href: &str) -> Link {
    audit_at(url, anchor(href)).links.remove(0)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2015), failure_persistence: None, ..Config::default() }
}

pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}
