//! What an audit does without, and says so.

use unbang::engine::content::{Asset, AssetKind};
use unbang::engine::reason::Remedy;
use unbang::engine::rendering::RequestEnd;
use unbang::report::Verdict;
use unbang::site::saved::Settings;

use crate::fake::{Fake, ORIGIN, Reply, anchors, links, page};
use crate::{app, audit, blank, go_on};

fn without_script(mut reply: Reply) -> Reply {
    let url = format!("{ORIGIN}/chat.js?v=2");
    reply.content.assets.push(Asset {
        kind: AssetKind::Script,
        written: String::new(),
        url,
        has_failed: true,
    });
    reply
}

fn screen(text: &str) -> Reply {
    page(format!("{}\n{text}", anchors(["#/a", "#/b"])))
}

#[test]
fn a_lost_script_is_named_and_matters_unless_the_app_shows_its_screens_without_it() {
    let report = |screen: &dyn Fn(&str) -> Reply| audit(Settings::default(), &app(screen)).results().report();
    let needless =
        report(&|route| without_script(screen(if route.is_empty() { "Home" } else { "The same form" })));
    assert_eq!(needless.verdict, Verdict::Pass);
    assert!(needless.not_checked.unwrap().concat().contains("/chat.js did not load"));

    let never_started = report(&|_| without_script(screen("The same footer")));
    let on_one_route =
        report(&|route| if route == "#/a" { without_script(screen("A")) } else { screen(route) });
    for report in [never_started, on_one_route] {
        assert!(
            report.verdict == Verdict::Unknown && report.pages[0].notes().contains("/chat.js did not load")
        );
    }
}

#[test]
fn a_request_that_was_taken_for_a_long_poll_is_named() {
    let site = app(|_| page("All the news there is").asking("GET", "/news?since=1", RequestEnd::Open));
    let report = audit(Settings::default(), &site).results().report();
    assert_eq!(report.verdict, Verdict::Pass);
    assert!(report.not_checked.unwrap().concat().contains("/news stayed open"));
}

#[test]
fn a_long_poll_is_not_asked_for_again() {
    let site = app(|_| {
        let polling = links(["#!/today"]).asking("GET", "/news?since=1", RequestEnd::Open);
        polling.asking("GET", "/weather", RequestEnd::Status(200))
    });
    let mut fake = Fake::new(&site);
    go_on(blank(Settings::default()), &mut fake, false);
    let was_asked = |path| fake.asked.iter().any(|(address, _)| address.contains(path));
    assert_eq!([was_asked("/weather"), was_asked("/news")], [true, false]);
}

#[test]
fn a_sign_in_on_another_site_is_passed_with_a_session() {
    let site =
        |_: &str, is_rendered| if is_rendered { links(["#!/a"]) } else { page("").at("https://sso.test/") };
    let as_guest = audit(Settings::default(), &site);
    assert_eq!(as_guest.results().report().verdict, Verdict::Unknown);
    assert!(as_guest.results().remedies().contains(&Remedy::SignIn));
    assert_eq!(go_on(as_guest, &mut Fake::new(&site), true).results().report().verdict, Verdict::Fail);
}

#[test]
fn a_rendered_page_with_no_links_has_one_headline() {
    let report = audit(Settings::default(), &app(|_| page("Only words"))).results().report();
    assert_eq!((report.verdict, unbang::advice::Advice::of(&report).label), (Verdict::Pass, "Pass"));
}

#[test]
fn a_screen_that_ran_out_of_time_is_rendered_once_more() {
    for (hiccups, verdict) in [(1, Verdict::Pass), (2, Verdict::Unknown)] {
        let tries = std::cell::Cell::new(0);
        let site =
            app(|_| Reply { never_settles: tries.replace(tries.get() + 1) < hiccups, ..page("Words") });
        assert_eq!((audit(Settings::default(), &site).results().report().verdict, tries.get()), (verdict, 2));
    }
}
