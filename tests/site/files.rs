//! The files that a site audit reads, as people really save them, and screen fingerprints.

use unbang::engine::fingerprint::Fingerprint;
use unbang::report::Verdict;
use unbang::site::limits;
use unbang::site::read::robots::Robots;
use unbang::site::read::sitemap;
use unbang::site::saved::file::{self, ImportError};

const AUDIT: &str = include_str!("../fixtures/site/audit-v1.json");

fn saved_forms(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.clone().into()]
}

#[test]
fn a_sitemap_reads_the_same_however_it_was_saved() {
    let xml = "<?xml version='1.0' encoding='UTF-8'?>\n<sm:URLSET xmlns:sm='x'>\n\
               <sm:url><sm:LOC>\n https://a.test/é?a=1&amp;b=2&#35;!/x \n</sm:LOC><image><loc>https://a.test/i</loc></image></sm:url>\
               <sm:url><sm:loc><![CDATA[https://a.test/?c&d]]></sm:loc></sm:url>\
               <sm:url><sm:loc>https://a.test/?e&f</sm:loc></sm:url></sm:URLSET>";
    let pages = ["https://a.test/é?a=1&b=2#!/x", "https://a.test/?c&d", "https://a.test/?e&f"];
    let latin = encoding_rs::WINDOWS_1252.encode(&xml.replace("UTF-8", "ISO-8859-1")).0.into_owned();
    for bytes in saved_forms(xml).into_iter().chain(saved_forms(&pages.join("\n"))).chain([latin]) {
        let sitemap = sitemap::parse(&bytes).unwrap();
        assert_eq!((sitemap.pages, sitemap.is_damaged), (pages.map(String::from).into(), false));
    }
}

#[test]
fn a_cut_sitemap_says_so_and_an_app_shell_is_none() {
    let cut =
        sitemap::parse(b"<urlset><url><loc>https://a.test/a</loc></url><url><loc>https://a.te").unwrap();
    assert_eq!((cut.pages.len(), cut.is_damaged), (1, true));
    assert_eq!(sitemap::parse(b"<!doctype html><html><body></body></html>"), None);
}

#[test]
fn the_longest_rule_of_the_right_group_decides() {
    let robots = Robots::parse(&format!(
        "User-agent: other\nDisallow: /\n\nuser-agent: bot\nUser-Agent: *\nDisallow: /a\nAllow: /a/open\nDisallow: /*.php$\n\
         Disallow: /*?*sort=\nDisallow: /ü\nDisallow:\nDisallow: /{}",
        "é".repeat(20_000)
    ));
    for allowed in ["/", "/a/open/x", "/x.php?y", "/x?page=2", "/A"] {
        assert!(robots.allows(allowed), "{allowed}");
    }
    for disallowed in ["/a", "/about", "/x/y.php", "/x?a&sort=up", "/%c3%bc"] {
        assert!(!robots.allows(disallowed), "{disallowed}");
    }
    assert!(Robots::parse("User-agent: *\nDisallow: /\nUser-agent: Unbang\nDisallow:").allows("/"));
    assert!(Robots::parse("User-agent: *\nDisallow: /\n\nUser-agent: unbang\n").allows("/"));
}

#[test]
fn the_first_format_of_saved_audit_still_opens() {
    for bytes in saved_forms(AUDIT) {
        let saved = file::read(&bytes).unwrap();
        let report = saved.audit.results().report();
        assert_eq!((report.score, report.pages.len(), report.routes.unwrap().len()), (Some(75), 4, 6));
        assert_eq!((report.leftovers.unwrap().len(), saved.copies.len()), (3, 7));
    }
}

#[test]
fn the_first_formats_reasons_outlast_saving_again() {
    let old = AUDIT
        .replacen(r#""outcome":"absent""#, r#""outcome":{"not-isolated":"No frames."}"#, 1)
        .replace(r#"live page."},"notChecked":[]"#, r#"live page."},"notChecked":["It was slow."]"#)
        .replace(r#""isWhole":true,"screen""#, r#""isWhole":false,"screen""#);
    let saved = file::read(old.as_bytes()).unwrap();
    let report = saved.audit.results().report();
    assert!(report.routes.iter().flatten().all(|route| route.reason.as_deref() == Some("It was slow.")));
    assert!(
        report.verdict == Verdict::Fail
            && report.not_checked.iter().flatten().any(|note| note.ends_with("No frames."))
    );

    let mut again = Vec::new();
    file::write(&saved.audit, saved.copies.iter().cloned().map(Ok), &mut again).unwrap();
    let again = file::read(&again).unwrap();
    assert_eq!((again.audit.results().report(), again.copies), (report, saved.copies));
}

#[test]
fn a_bad_audit_is_refused_with_its_cause() {
    let refusal = |text: &str| file::read(text.as_bytes()).unwrap_err();
    assert_eq!(
        refusal(r#"{"header":{"format":"unbang-audit","version":99},"records":7}"#),
        ImportError::Newer
    );
    assert_eq!(refusal("page,verdict"), ImportError::NotAnAudit);
    assert!(matches!(refusal(&AUDIT.replace("http://127", "javascript://")), ImportError::Damaged(_)));
    for end in (100..AUDIT.len() - 3).step_by(997) {
        assert!(matches!(file::read(&AUDIT.as_bytes()[..end]), Err(ImportError::Damaged(_))));
    }
    assert_eq!(file::check_size(limits::IMPORT_BYTES as f64 + 1.0), Err(ImportError::TooLarge));
}

#[test]
fn one_word_tells_two_screens_apart() {
    let menu: String = (0..2000).map(|n| format!("item{n} ")).collect();
    let screen = |text: &str| Fingerprint::new("Shop", &format!("{menu} {text}"));
    assert!(screen("Phone 1").is_same(&screen("\n phone\t1")));
    assert!(!screen("Phone 1").is_same(&screen("Phone 2")));
    assert!(screen("Phone 1").likeness(&screen("Phone 2")) > 95);
    assert!((30..70).contains(&screen("").likeness(&Fingerprint::new("", &menu[..menu.len() / 2]))));
    assert!(
        Fingerprint::new("", "今日は良い天気です").likeness(&Fingerprint::new("", "今日は良い天気でした"))
            > 50
    );
}
