//! An audit says only what it saw.

use unbang::engine::reason::Remedy;
use unbang::engine::rendering::RequestEnd;
use unbang::report::{Reach, Report, Verdict};
use unbang::site::results::compare::{Changed, compare};
use unbang::site::saved::Settings;

use crate::fake::{Fake, ORIGIN, Reply, Site, anchors, links, page, status};
use crate::{app, audit, blank, go_on, verdicts};

const FORM: &str = "Sign in <input type=password>";
const ARTICLE: &str =
    "A kettle from the kiln, glazed by hand and fired twice over, to last for a good many years";

fn report(site: Site<'_>) -> Report {
    audit(Settings::default(), site).results().report()
}

fn hrefs(changes: &[Changed]) -> Vec<&str> {
    changes.iter().flat_map(|changed| &changed.hrefs).map(String::as_str).collect()
}

#[test]
fn a_sign_in_page_in_place_of_the_app_is_unknown() {
    let by_server = |address: &str, _| match address {
        "/" | "/login" => page(format!("{FORM}<script src=a.js></script>")).at("/login"),
        _ => status(404),
    };
    let by_script = app(|_| page(format!("{FORM} {}", anchors(["/terms"]))).at("/#/login"));
    let by_button =
        app(|_| page(anchors(["/terms"]) + "Continue with your employer’s account").at("/sso/start"));
    let in_place = app(|_| page(FORM));
    let by_title = |address: &str, _| match address {
        "/" | "/welcome" => page(format!("<title>Log in</title>{}", anchors(["/terms"]))).at("/welcome"),
        _ => status(404),
    };
    for site in [&by_server as Site<'_>, &by_script, &by_button, &in_place, &by_title] {
        let audit = audit(Settings::default(), site);
        let report = audit.results().report();
        assert_eq!((report.verdict, verdicts(&report)["/"]), (Verdict::Unknown, Verdict::Unknown));
        assert!(report.pages[0].notes().contains("sign-in page"));
        assert_eq!(audit.results().remedies(), [Remedy::SignIn]);
    }
}

#[test]
fn an_apps_own_sign_in_route_is_a_screen_like_any_other() {
    let report = report(&app(|route| if route == "#/login" { page(FORM) } else { links(["#/login"]) }));
    assert_eq!(report.verdict, Verdict::Pass);
}

#[test]
fn a_password_field_or_an_article_on_signing_in_is_no_sign_in_page() {
    let report = report(&|address, _| match address {
        "/" => links(["/tool", "/guide"]),
        "/tool" => page("Check a password <input type=password>").at("/tool/"),
        "/guide" => page(format!("<title>How to log in</title>{}", ARTICLE.repeat(9))).at("/help/login"),
        _ => status(404),
    });
    assert_eq!((report.verdict, report.pages.len()), (Verdict::Pass, 3));
}

#[test]
fn an_app_that_never_starts_is_unknown_however_much_surrounds_it() {
    let around = |main: &str| page(format!("{}\n<main>{main}</main>\n{ARTICLE}", anchors(["/terms"])));
    let apology = format!("Something went wrong. {ARTICLE}");
    let cases = [
        (around("").asking("GET", "/api", RequestEnd::Status(403)), "/api was refused"),
        (around("").asking("POST", "/api", RequestEnd::Held), "held back"),
        (around(&apology).asking("GET", "/api?t=1", RequestEnd::Status(400)), "/api failed"),
        (around("").asking("POST", "/socket.io/", RequestEnd::Held), "held back"),
        (around(&apology).asking("GET", "/api/track/7", RequestEnd::Status(500)), "/api/track/7 failed"),
        (around("<!-- throws -->"), "stopped with an error"),
        (around("Loading…"), "still loading"),
    ];
    for (screen, reason) in cases {
        let report = report(&app(|_| screen.clone()));
        assert!(report.verdict == Verdict::Unknown && report.pages[0].notes().contains(reason), "{reason}");
    }
    assert_eq!(report(&app(|_| around(""))).verdict, Verdict::Pass);
}

#[test]
fn a_file_that_every_screen_only_looks_for_is_no_failure() {
    let screen =
        |_: &str| links(["#/active", "#/done"]).asking("GET", "/learn.json", RequestEnd::Status(404));
    assert_eq!(report(&app(screen)).verdict, Verdict::Pass);
}

#[test]
fn a_session_gets_past_the_server_and_is_not_signed_out() {
    let site = |address: &str, is_rendered| match address {
        _ if is_rendered => links(["#!/orders", "#!/sign-out", "/logout"]),
        "/" => page(FORM).at("/login"),
        _ => status(404),
    };
    let mut fake = Fake::new(&site);
    let report = go_on(blank(Settings::default()), &mut fake, true).results().report();
    assert_eq!((report.verdict, report.pages[0].links.len()), (Verdict::Fail, 2));
    assert!(fake.asked.iter().all(|(address, _)| !address.ends_with("out")));
    assert!(report.not_checked.unwrap().concat().contains("2 sign-out links"));
}

#[test]
fn a_screen_whose_data_failed_is_unknown_and_its_links_are_not_fixed() {
    let items = || (0..20).map(|item| format!("#!/item/{item}"));
    let before = audit(
        Settings::default(),
        &app(|route| if route.is_empty() { links(items()) } else { page(ARTICLE) }),
    );
    for end in [RequestEnd::Status(500), RequestEnd::Status(404), RequestEnd::Failed, RequestEnd::Open] {
        let after =
            audit(Settings::default(), &app(|_| page(anchors(["/terms"])).asking("GET", "/api/items", end)));
        assert_eq!(after.results().report().verdict, Verdict::Unknown, "{end:?}");
        let changes = compare(&before.results(), &after.results());
        assert_eq!((hrefs(&changes.fixed).len(), hrefs(&changes.not_reached).len()), (0, 20));
    }
}

#[test]
fn a_full_screen_is_seen_though_a_side_request_was_refused() {
    let screen = |_: &str| {
        let full = page(format!("{}\n{ARTICLE}", anchors(["/terms"])));
        full.asking("GET", "/api/me", RequestEnd::Status(401)).asking("POST", "/api/seen", RequestEnd::Held)
    };
    assert_eq!(report(&app(screen)).verdict, Verdict::Pass);
}

#[test]
fn a_screen_that_a_held_post_left_empty_is_unknown() {
    let screen = |route: &str| {
        let frame =
            |main| page(format!("{}\n{main}\n{ARTICLE} (the footer)", anchors(["#/a", "#/b", "#/search"])));
        match route {
            "#/search" => frame("Results").asking("POST", "/api/search", RequestEnd::Held),
            _ => frame(route).asking("POST", "/analytics/collect", RequestEnd::Held),
        }
    };
    let audit = audit(Settings::default(), &app(screen));
    let routes = audit.results().report().routes.unwrap();
    assert_eq!(
        routes.iter().map(|route| route.verdict).collect::<Vec<_>>(),
        [Verdict::Pass, Verdict::Pass, Verdict::Unknown]
    );
    assert_eq!(audit.results().remedies(), [Remedy::AllowPosts]);
}

#[test]
fn a_link_is_fixed_only_if_its_own_screen_was_seen_again() {
    let before = audit(
        Settings::default(),
        &app(|route| match route {
            "" => links(["#!/about"]),
            "#!/about" => page(format!("{ARTICLE} {}", anchors(["#!/shipping"]))),
            _ => page("Shipping"),
        }),
    );
    let cut_off = audit(Settings::default(), &app(|_| links(["/terms"])));
    let changes = compare(&before.results(), &cut_off.results());
    assert_eq!((hrefs(&changes.fixed), hrefs(&changes.not_reached)), (vec!["#!/about"], vec!["#!/shipping"]));

    let moved = audit(Settings::default(), &|address, is_rendered| match address {
        "/robots.txt" | "/sitemap.xml" => status(404),
        _ if !is_rendered => page("<script src=/app.js></script>"),
        "/" => links(["/about"]),
        _ => page(format!("{ARTICLE} {}", anchors(["/shipping"]))),
    });
    assert_eq!(hrefs(&compare(&before.results(), &moved.results()).fixed), ["#!/about", "#!/shipping"]);
}

#[test]
fn links_are_fixed_on_a_moved_screen_that_only_the_router_leads_to() {
    let list = |href| page(format!("{ARTICLE} {}", anchors([href])));
    let before = audit(Settings::default(), &app(|_| list("#!/phones/1").at("/#!/phones")));
    for end in ["/phones", "/phones/"] {
        let moved = audit(Settings::default(), &|address, is_rendered| match address {
            "/robots.txt" | "/sitemap.xml" => status(404),
            _ if !is_rendered => page("<script src=/app.js></script>"),
            _ => list("/phones/1").at(end),
        });
        assert_eq!(hrefs(&compare(&before.results(), &moved.results()).fixed), ["#!/phones/1"], "{end}");
    }
}

#[test]
fn one_full_page_that_is_served_at_several_paths_is_rendered_at_each() {
    let site = |address: &str, is_rendered| {
        let added = if is_rendered && address == "/b" { anchors(["#!/a"]) } else { String::new() };
        match address {
            "/robots.txt" | "/sitemap.xml" => status(404),
            _ => page(format!(
                "<script src=/site.js></script>{}{}{added}",
                ARTICLE.repeat(9),
                anchors(["/a", "/b"])
            )),
        }
    };
    assert_eq!(report(&site).verdict, Verdict::Fail);
}

#[test]
fn one_page_of_each_template_is_rendered_and_all_of_one_whose_scripts_add_links() {
    let pages = ["/blog/1", "/blog/2", "/blog/3", "/shop/1", "/shop/2"];
    let site = |address: &str, is_rendered| {
        let (script, added) = if address.starts_with("/shop") { ("store", "#!/cart") } else { ("site", "/") };
        let added = if is_rendered { anchors([added]) } else { String::new() };
        match address {
            "/robots.txt" | "/sitemap.xml" => status(404),
            _ => page(format!(
                "<script src=/{script}.js></script><h1>{address}</h1>{}{}{added}",
                ARTICLE.repeat(9),
                anchors(pages)
            )),
        }
    };
    let report = report(&site);
    let failing: Vec<_> =
        verdicts(&report).into_iter().filter(|(_, verdict)| *verdict == Verdict::Fail).collect();
    assert_eq!(failing, [("/shop/1", Verdict::Fail), ("/shop/2", Verdict::Fail)]);
    assert!(report.not_checked.unwrap()[0].contains("2 other pages with scripts as served only"));
}

#[test]
fn each_panel_of_a_one_page_template_is_a_route() {
    let panels: String =
        (1..=9).map(|n| format!("<a href=#!/page{n}>x</a><div id=page{n} hidden>Text</div>")).collect();
    let site = |address: &str, _| match address.split('#').next() {
        Some("/") => page(format!("{panels}<script src=panels.js></script>")),
        _ => status(404),
    };
    assert_eq!(report(&site).routes.unwrap().len(), 9);
}

#[test]
fn a_bare_fragment_under_backbone_is_a_route() {
    let screen = |route: &str| {
        page(format!("<script src=backbone.js></script>{}\nAt {route}", anchors(["#list", "#item/1"])))
    };
    let report = report(&app(screen));
    assert_eq!(report.reach, Some(Reach { screens: 3, reachable: 1 }));
    assert_eq!(report.pages[0].findings[0].rule, "hash-route-links");
    assert!(report.routes.unwrap().iter().all(|route| route.suggested.is_some() && route.landed.is_none()));
}

#[test]
fn a_route_that_only_a_template_links_to_is_walked() {
    let shell = "<script type=text/template><a href=#/active>Active</a></script><script src=app.js></script>";
    let report = report(&|address, is_rendered| match address {
        _ if is_rendered => page(format!("Nothing to do at {address}")),
        "/" => page(shell),
        _ => status(404),
    });
    assert_eq!(report.reach, Some(Reach { screens: 2, reachable: 1 }));
}

#[test]
fn a_buttons_route_is_a_screen_and_a_link_to_a_heading_is_none() {
    let screen = |route: &str| match route {
        "" => page(format!(
            "<p onclick=\"location.hash='#!/a'\">Go</p>{}",
            anchors(["#!/guide", "#!/guide?id=top"])
        )),
        "#!/a" => page("A"),
        _ => page(format!("<h2 id=install>Install</h2>{}", anchors(["#!/guide?id=install"]))),
    };
    let report = report(&app(screen));
    assert_eq!((report.routes.unwrap().len(), report.reach), (3, Some(Reach { screens: 3, reachable: 1 })));
}

#[test]
fn two_pages_may_open_one_screen() {
    let report = report(&|address, is_rendered| match address {
        "/" | "/phones" if is_rendered => links(["/phones"]).at("/phones"),
        "/" | "/phones" => page("<script src=/app.js></script>"),
        _ => status(404),
    });
    assert_eq!((report.verdict, report.pages.len()), (Verdict::Pass, 2));
}

#[test]
fn broken_links_and_dead_routes_are_named_with_their_sources_and_are_no_screens() {
    let screen = |route: &str| match route {
        "" | "#/home" => links(["#/home", "#/about", "/gone"]).at("#/home"),
        "#/about" => page(anchors(["#/team"]) + "About us"),
        _ => page(format!("Page {} not found", &route[1..])),
    };
    let report = report(&app(screen));
    assert_eq!((report.verdict, report.reach), (Verdict::Pass, Some(Reach { screens: 2, reachable: 1 })));
    let broken: Vec<_> = (report.broken_links.unwrap().into_iter())
        .map(|link| format!("{} {:?} {}", link.address, link.status, link.from.join(" ")).replace(ORIGIN, ""))
        .collect();
    assert_eq!(broken, ["/gone Some(404) / /#/home", "/#/team None /#/about"]);
}

#[test]
fn an_app_that_shows_its_home_for_unknown_routes_has_no_dead_ones() {
    let report = report(&app(|route| if route == "#/a" { page("A") } else { links(["#/", "#/a"]) }));
    assert_eq!(
        (report.broken_links.unwrap(), report.reach),
        (vec![], Some(Reach { screens: 2, reachable: 1 }))
    );
}

#[test]
fn a_sitemap_that_names_another_host_is_noted_and_can_be_adopted() {
    let site = |address: &str, _| match address {
        "/sitemap.xml" => page("https://live.test/a\nhttps://live.test/b"),
        "/robots.txt" => page("").at("https://cdn.test/robots.txt"),
        _ => page("Words"),
    };
    let mut audit = audit(Settings::default(), &site);
    let notes = audit.results().report().not_checked.unwrap().concat();
    assert!(notes.contains("2 pages on live.test") && notes.contains("robots.txt redirects to another site"));
    assert_eq!(audit.results().remedies(), [Remedy::AdoptSitemaps]);

    audit.header.settings.adopt_sitemaps = true;
    let report = go_on(audit, &mut Fake::new(&site), false).results().report();
    assert_eq!(verdicts(&report).into_keys().collect::<Vec<_>>(), ["/", "/a", "/b"]);
}

#[test]
fn trying_again_never_puts_a_failure_in_the_place_of_a_finding() {
    let doubtful = |reply: Reply| reply.asking("GET", "/api", RequestEnd::Status(500));
    let first = audit(Settings::default(), &app(|_| doubtful(links(["#!/a"]))));
    let expected = first.results().report();
    let again = go_on(first, &mut Fake::new(&|_, _| status(502)), false);
    let again = go_on(again, &mut Fake::new(&app(|_| doubtful(page("Sorry")))), false);
    assert_eq!(again.results().report().pages, expected.pages);
    assert_eq!(expected.verdict, Verdict::Fail);
}
