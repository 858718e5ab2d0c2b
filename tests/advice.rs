//! The advice fits what was found, and every export says the same.

mod support;

use support::{anchor, audit, audit_at};
use unbang::advice::{Advice, NextStep, Situation, Tone, highlight};
use unbang::formats::{csv, json, markdown};
use unbang::html::Html;
use unbang::report::{Page, Reach, Report, Verdict};
use unbang::{PageCheck, Url};

fn advice_at(url: &str, markup: &str) -> Advice {
    Advice::of(&Report::new(vec![audit_at(&format!("https://example.com{url}"), markup)]))
}

fn site(markup: &str, screens: u32) -> Report {
    Report {
        date: Some("2027-01-02T13:05:09.120Z".into()),
        reach: Some(Reach { screens, reachable: 1 }),
        score: Some(100),
        routes: Some(Vec::new()),
        ..Report::new(vec![audit(markup)])
    }
}

const BUTTONS: &str = "<a href='#!'>Menu</a><a href='#!'>Close</a>";
const LIGHTBOX: &str = "<a href='#!prettyPhoto/0/'>Photo</a>";
const PANELS: &str = "<a href='#!/pageAbout'>About</a><a href='#!/pageHours'>Hours</a><a href='#!/'>Home</a>\
                      <div id=pageAbout hidden></div><div id=pageHours hidden></div><script src=a.js></script>";

#[test]
fn each_kind_of_page_gets_its_own_headline_tone_button_and_badge() {
    let (mixed, hash_app) = (format!("{BUTTONS}{}", anchor("#!/a")), format!("{BUTTONS}{}", anchor("#/a")));
    let cases = [
        ("/", "<a href='#!/a'>A</a><a href='#/b'>B</a>", "Red Fail: 1 hash-bang link; Fix; 1"),
        ("/", &mixed, "Red Fail: 3 hash-bang links; Fix; 3"),
        (
            "/",
            "<a href='#/a'>A</a><a href='#/b'>B</a>",
            "Amber Warning: 2 links hide screens behind “#/”; Fix; 2",
        ),
        ("/", &hash_app, "Amber Fail: 1 link hides a screen behind “#/”; Fix; 1"),
        ("/", BUTTONS, "Amber Fail: No migration is needed: 2 links are only buttons; Audit; 2"),
        ("/#!", BUTTONS, "Amber Fail: No migration is needed: 2 links are only buttons; Audit; 2"),
        ("/", LIGHTBOX, "Amber Fail: No migration is needed: 1 link only works a widget; Audit; 1"),
        (
            "/",
            "<a href='/about#!'>A</a>",
            "Amber Fail: No migration is needed: 1 link hides no screen; Audit; 1",
        ),
        ("/#!/pageAbout", PANELS, "Amber Fail: 2 links open panels of one page; Audit; 3"),
        ("/#!/phones/nexus-s", "<p>Nexus S", "Amber Warning: This screen is hidden from crawlers; Audit; !"),
        (
            "/#/todos/1",
            "<a href='/help'>?</a>",
            "Amber Warning: This screen is hidden from crawlers; Audit; !",
        ),
        ("/#!/cart", BUTTONS, "Amber Fail: This screen is hidden from crawlers; Audit; !"),
        ("/#/", "<p>Hello", "Amber Warning: This app keeps its screens after “#”; Audit; !"),
        (
            "/",
            "<p onclick=\"location.href='#!/a'\">A",
            "Amber Warning: Only scripts lead to this app’s screens; Audit; !",
        ),
        (
            "/",
            "<a href='?_escaped_fragment_=/a'>A</a>",
            "Amber Warning: No hash-bang links, but old addresses remain; Audit; !",
        ),
        ("/", "<p>Loading", "Amber Unknown: There are no links to check; Audit; ?"),
        ("/#top", "<a href='/a'>A</a><a href='#top'>Up</a>", "Green Pass: No hash-bang links; Audit; 0"),
    ];
    for (url, markup, expected) in cases {
        let Advice { tone, label, headline, actions, badge, .. } = advice_at(url, markup);
        assert_eq!(
            format!("{tone:?} {label}: {headline}; {:?}; {badge}", actions[0]),
            expected,
            "{url} {markup}"
        );
    }
}

#[test]
fn routes_that_wait_in_a_template_get_no_green() {
    let live = |template: &str, shown: &str| {
        let markup = format!("<a href=/help>?</a>{shown}<script type=text/template>{template}</script>");
        let (html, url) =
            (Html::live(markup.as_bytes()).unwrap(), Url::parse("https://example.com/").unwrap());
        let page = PageCheck::new(url.clone()).live(&html, url, "utf-8", None).run().unwrap();
        let notice = page.findings.iter().find(|finding| finding.rule == "template-routes");
        let samples = notice.map(|notice| notice.samples.join(" ")).unwrap_or_default();
        (Advice::of(&Report::new(vec![page])).situation, samples)
    };
    let routes = "<% if (n > 0) { %><a href='#/active'>A</a><a href='#!/done'>B</a><% } %>";
    assert_eq!(live(routes, ""), (Situation::TemplateRoutes, "#/active #!/done".into()));
    assert_eq!(live(routes, "<a href='#/active'>A</a>"), (Situation::HashRoutes, "#!/done".into()));
    let no_routes = "<a href='#'>A</a><a href='#!'>B</a><a href='/c'>C</a><a href='//other.test/#/d'>D</a>";
    assert_eq!(live(no_routes, ""), (Situation::Clean, String::new()));
}

#[test]
fn only_an_app_with_screens_is_told_to_switch_its_router() {
    for (markup, cure) in [(BUTTONS, "<button"), (LIGHTBOX, "lightbox"), (PANELS, "its own address")] {
        let advice = advice_at("/", markup);
        let steps = advice.steps.join(" ");
        assert!(steps.contains(cure) && !steps.contains("router"), "{steps}");
        assert!(!advice.actions.contains(&NextStep::Fix));
    }
    let steps = advice_at("/", &format!("{BUTTONS}{}", anchor("#/a"))).steps;
    assert!(steps[0].contains("router") && steps[4].contains("<button"), "{steps:?}");
}

#[test]
fn what_was_not_seen_is_never_green() {
    let unread = || Page::unknown("https://example.com/b".into(), "It did not answer.".into());
    for pages in [vec![], vec![unread()], vec![audit(anchor("/a")), unread()]] {
        let advice = Advice::of(&Report::new(pages));
        assert_eq!((advice.situation, advice.tone), (Situation::Unknown, Tone::Amber));
    }
    assert_eq!(
        Advice::of(&Report::new(vec![audit(BUTTONS), unread()])).extent,
        [
            "2 links stand in for buttons.",
            "Such links are on 1 of 2 pages.",
            "1 of 2 pages could not be fully checked."
        ]
    );
}

#[test]
fn a_site_with_hidden_screens_leads_with_its_reach() {
    for (href, verdict, tone) in [("#/a", Verdict::Pass, Tone::Amber), ("#!/a", Verdict::Fail, Tone::Red)] {
        let report = site(&anchor(href), 21);
        let advice = Advice::of(&report);
        assert_eq!((report.verdict, advice.tone), (verdict, tone));
        assert_eq!(advice.headline, "A crawler reaches 1 of 21 screens");
        assert_eq!(advice.actions, [NextStep::Fix]);
    }
    assert_eq!(Advice::of(&site(PANELS, 3)).actions, [NextStep::Verify]);
    assert_eq!(Advice::of(&site(&anchor("/a"), 1)).tone, Tone::Green);
}

#[test]
fn every_export_has_the_headline_the_cure_and_the_date() {
    let report = site(&anchor("#/a"), 21);
    let mut as_json = Vec::new();
    json::write(&mut as_json, &report).unwrap();
    assert_eq!(serde_json::from_slice::<Report>(&as_json).unwrap().reach, report.reach);
    for text in [String::from_utf8(as_json).unwrap(), csv::render(&report), markdown::render(&report)] {
        for wanted in ["A crawler reaches 1 of 21 screens", "Have the server answer each path.", "2027-01-02"]
        {
            assert!(text.contains(wanted), "{wanted} in {text}");
        }
    }
    assert!(markdown::render(&report).starts_with("# Warning: A crawler reaches"));
}

#[test]
fn a_badge_fits_in_four_characters() {
    assert_eq!(advice_at("/", &anchor("#!/a").repeat(10_000)).badge, "10k+");
}

#[test]
fn highlight_marks_what_a_report_would_list() {
    let listed = [" #!/a", "#/b", "//www.example.com/#!/c", "?_escaped_fragment_=d"];
    let others = ["#top", "/a", "https://other.test/#!/e", "mailto:a#!b"];
    let among = |base| {
        highlight::among(
            "https://example.com/",
            base,
            [listed, others].concat().into_iter().map(Into::into).collect(),
        )
    };
    assert_eq!(among("https://example.com/app/").unwrap(), listed);
    assert_eq!(among("https://other.test/").unwrap(), [listed[2]]);
}
