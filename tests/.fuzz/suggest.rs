//! Any href's real path is on the link's own origin, and is no hash-bang address.
#![no_main]

use unbang::address::{Kind, address_forms};
use unbang::html::Html;
use unbang::report::ServedFrom;
use unbang::{PageCheck, Url};

libfuzzer_sys::fuzz_target!(|href: &str| {
    let markup = format!("<a href=\"{}\">", href.replace('&', "&amp;").replace('"', "&quot;"));
    let html = Html::served(markup.as_bytes(), None).unwrap();
    let url = Url::parse("https://example.com/app/").unwrap();
    let page = PageCheck::new(url).served(&html, ServedFrom::File).run().unwrap();
    assert_eq!(page.links.len(), page.counts.keys().filter(|class| class.needs_attention()).count());
    for link in page.links.iter().filter(|link| link.kind != Kind::Template) {
        let Some(real) = &link.suggested else { continue };
        assert_eq!(Url::parse(real).unwrap().origin(), Url::parse(&link.address).unwrap().origin());
        assert!(!real.contains("#!"), "{real}");
    }
    let _ = address_forms(&format!("https://example.com/{href}"), Some(href));
    let _ = address_forms(href, None);
});
