//! Each rule, with markup that raises it and markup that does not.

mod support;

use support::{anchor, audit, audit_at};
use unbang::html::Html;
use unbang::limits::FRAMES;
use unbang::page::NotHtml;
use unbang::page::tab::{LiveDocument, Snapshot, check_tab};
use unbang::report::{Page, ServedFrom, Verdict};
use unbang::{PageCheck, Url};

fn rules(page: &Page) -> Vec<&str> {
    page.findings.iter().map(|finding| &*finding.rule).collect()
}

#[test]
fn each_notice_is_raised_alone_and_leaves_the_verdict() {
    for (rule, markup, sample) in [
        ("hash-bang-metadata", r#"<link rel="Canonical" href="/#!/a">"#, "/#!/a"),
        ("hash-bang-metadata", r#"<link rel=alternate hreflang=de href="/de/#!/a">"#, "/de/#!/a"),
        ("hash-bang-metadata", r#"<meta property="og:url" content="/#!/a">"#, "/#!/a"),
        ("hash-bang-metadata", r#"<meta http-equiv=Refresh content="0; URL='/#!/a'">"#, "/#!/a"),
        ("scripted-hash-bang", r#"<div onclick="location.href='#!/a'"></div>"#, "#!/a"),
        ("scripted-hash-bang", r##"<a href="#" onclick="location.hash = '!/a'"></a>"##, "#!/a"),
        ("scripted-hash-bang", r#"<a href="javascript:go(&quot;/#!/a&quot;)"></a>"#, "/#!/a"),
        ("hash-route-links", r##"<a href="#/a"></a>"##, "#/a"),
        ("escaped-fragment-links", r#"<a href="?_escaped_fragment_="></a>"#, "?_escaped_fragment_="),
        ("meta-fragment", r#"<meta name="fragment" content="!">"#, r#"content="!""#),
    ] {
        let page = audit(markup);
        assert_eq!((rules(&page), page.verdict), (vec![rule], Verdict::Pass), "{markup}");
        assert_eq!(page.findings[0].samples, [sample]);
    }
    assert_eq!(rules(&audit_at("https://example.com/#!/a", "")), ["hash-bang-address"]);
}

#[test]
fn lookalikes_raise_nothing() {
    for markup in [
        r#"<a href="/a" onclick="location.hash='#!/a'; return false">Hijax</a>"#,
        r#"<button onclick="open('https://twitter.com/#!/someone')"></button>"#,
        r#"<script>location.hash = '#!/a'</script><p>#!/bin/sh</p>"#,
        r#"<link rel="stylesheet" href="/a.css#!/a"><meta name="description" content="/#!/a">"#,
        r#"<a href="?not_escaped_fragment_=a"></a>"#,
    ] {
        assert_eq!(rules(&audit(markup)), [""; 0], "{markup}");
    }
}

#[test]
fn a_meta_fragment_with_other_content_says_so() {
    let advice = |content| audit(format!("<meta name=fragment content={content}>")).findings.remove(0).advice;
    assert!(advice("yes").contains("not “!”") && !advice("!").contains("not “!”"));
}

#[test]
fn one_finding_counts_every_link_and_samples_five() {
    let page = audit((0..14).map(|n| anchor(&format!("#!/{}", n / 2))).collect::<String>());
    assert_eq!((page.verdict, page.findings.len(), page.findings[0].count), (Verdict::Fail, 1, 14));
    assert_eq!(page.findings[0].samples, ["#!/0", "#!/1", "#!/2", "#!/3", "#!/4"]);
}

#[test]
fn a_link_on_both_sides_is_one_link() {
    let url = Url::parse("https://example.com/").unwrap();
    let served = r##"<a href="&#35;!/both"></a><a href="#!/served"></a><a href="/path"></a>"##;
    let live = anchor("#!/both").repeat(3) + &anchor("#!/live") + &anchor("/path");
    let (served, live) =
        (Html::served(served.as_bytes(), None).unwrap(), Html::live(live.as_bytes()).unwrap());
    let page = PageCheck::new(url.clone())
        .live(&live, url, "utf-8", None)
        .served(&served, ServedFrom::Cache)
        .run()
        .unwrap();

    let links: Vec<_> = page.links.iter().map(|link| (&*link.href, link.served, link.rendered)).collect();
    assert_eq!(links, [("&#35;!/both", 1, 3), ("#!/served", 1, 0), ("#!/live", 0, 1)]);
    let finding = &page.findings[0];
    assert_eq!((finding.count, finding.served, finding.rendered), (5, 2, 4));
    assert_eq!(page.counts.values().sum::<u32>(), 6);
}

#[test]
fn what_was_not_read_never_passes_and_never_hides_a_failure() {
    let verdict = |markup: &str| {
        let (url, html) =
            (Url::parse("https://example.com/").unwrap(), Html::live(markup.as_bytes()).unwrap());
        PageCheck::new(url.clone())
            .live(&html, url, "utf-8", None)
            .unread("No answer.".to_owned())
            .run()
            .unwrap()
            .verdict
    };
    assert_eq!((verdict(&anchor("/a")), verdict(&anchor("#!/a"))), (Verdict::Unknown, Verdict::Fail));
}

#[test]
fn a_tab_past_the_limit_on_frames_is_unknown() {
    let verdict = |frames: usize| {
        let url = "https://example.com/";
        let document = |_| LiveDocument {
            url: url.into(),
            base: url.into(),
            charset: "utf-8".into(),
            html: anchor("/a").into(),
        };
        let snapshot = Snapshot {
            url: url.into(),
            documents: (0..=frames).map(document).collect(),
            foreign_frames: 0,
            too_large: false,
        };
        check_tab(&snapshot, None, None).unwrap().verdict
    };
    assert_eq!((verdict(FRAMES), verdict(FRAMES + 1)), (Verdict::Pass, Verdict::Unknown));
}

#[test]
fn links_carry_their_text_and_places() {
    let page = audit(
        "é\r\n<p>é <a href='#!/a'> Big &amp;\n<b>bold</b></a><a href=#!/b><img alt=Logo></a>\r<a href=#!/a>",
    );
    let places =
        |index: usize| page.links[index].places.iter().map(|at| (at.line, at.column)).collect::<Vec<_>>();
    assert_eq!((&*page.links[0].text, places(0)), ("Big & bold", vec![(2, 15), (4, 9)]));
    assert_eq!((&*page.links[1].text, places(1)), ("Logo", vec![(3, 24)]));
}

#[test]
fn buttons_that_share_an_href_are_listed_apart_and_counted_once() {
    let url = Url::parse("https://example.com/").unwrap();
    let buttons =
        |texts: &[&str]| texts.iter().map(|text| format!("<a href='#!'>{text}</a>")).collect::<String>();
    let (served, live) = (buttons(&["Menu", "{{name}}", "Buy"]), buttons(&["Menu", "Buy", "Ann", "Buy"]));
    let (served, live) =
        (Html::served(served.as_bytes(), None).unwrap(), Html::live(live.as_bytes()).unwrap());
    let check = PageCheck::new(url.clone()).live(&live, url, "utf-8", None);
    let page = check.served(&served, ServedFrom::Cache).run().unwrap();

    let links: Vec<_> = page.links.iter().map(|link| (&*link.text, link.indexes.clone().unwrap())).collect();
    assert_eq!(links, [("Menu", vec![0]), ("Buy", vec![1, 3]), ("Ann", vec![2])]);
    let finding = &page.findings[0];
    assert_eq!((finding.count, finding.served, finding.rendered), (4, 3, 4));
    assert_eq!(finding.samples, ["#!"]);
}

#[test]
fn input_with_no_tag_is_named_for_what_it_is() {
    let of = |text: &str| NotHtml::of(&Html::source(text.as_bytes(), None).unwrap());
    assert_eq!(of("\u{feff} \r\n"), Some(NotHtml::Empty));
    assert_eq!(of("shop.test/#!/a\n<https://shop.test/>\n"), Some(NotHtml::Address("shop.test/#!/a".into())));
    assert_eq!(of("See #!/a, if 1 < 2."), Some(NotHtml::Text));
    assert_eq!(of("Hello<br>"), None);
}

#[test]
fn an_app_keeps_its_title_and_share_tags() {
    let head = "<title>A &amp; B</title><meta property=og:image content=a.png><meta name=robots content=all>";
    let app = audit(anchor("#!/a") + head).app.unwrap();
    assert_eq!(
        (app.title.unwrap(), app.share_tags),
        ("A & B".into(), vec![("og:image".into(), "a.png".into())])
    );
}
