//! A rewritten file has the same number of links, and nothing left to rewrite.
#![no_main]

use unbang::html::Html;
use unbang::report::ServedFrom;
use unbang::rewrite;
use unbang::{Error, PageCheck, Url};

fn fix(file: &[u8]) -> Option<(usize, Vec<u8>)> {
    let html = Html::source(file, None).ok()?;
    let url = Url::parse("https://example.com/app/").unwrap();
    let page = PageCheck::new(url).served(&html, ServedFrom::File).run().unwrap();
    Some((html.outline.anchors.len(), rewrite::apply(file, &html, &rewrite::edits(&html, &page)).ok()?))
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // Only a file's start is searched for a null byte, and shorter links may bring one there.
    if let Some(once) =
        fix(file).filter(|(_, fixed)| !matches!(Html::source(fixed, None), Err(Error::Binary)))
    {
        assert_eq!(fix(&once.1).as_ref(), Some(&once), "{}", String::from_utf8_lossy(&once.1));
    }
});
