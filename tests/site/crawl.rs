//! What the crawl asks for, in what order and at what pace.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use unbang::engine::Halt;
use unbang::engine::pace::Pace;
use unbang::report::Verdict;
use unbang::site::crawl::Crawl;
use unbang::site::results::compare::compare;
use unbang::site::saved::{Settings, file};

use crate::fake::{Fake, ORIGIN, Site, links, page, status};
use crate::{audit, blank, go_on, unwalked, verdicts};

fn asked(settings: Settings, site: Site<'_>) -> Vec<(String, f64)> {
    let mut fake = Fake::new(site);
    go_on(blank(settings), &mut fake, false);
    fake.asked
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_order_of_answers_and_a_restart_change_nothing(
        site in prop::collection::vec(prop::collection::vec((0..40_usize, 0..8_u8), 0..6), 40),
        order in prop::collection::vec(0..6_usize, 1..30),
        page_limit in 1..40_u32,
        killed_after in 0..40_usize,
    ) {
        let server = |address: &str, _| match address.rsplit('/').next().unwrap() {
            "robots.txt" | "sitemap.xml" => status(404),
            number => links(site[number.parse().unwrap_or(0)].iter().map(|(to, form)| match form {
                0 => format!("/#!/{to}"),
                2 => format!("/{to}#!/{}", to / 2),
                1 => format!("http://www.example.com/{to}#top"),
                _ => format!("/{to}"),
            })),
        };
        let settings = Settings { page_limit, route_limit: 9, ..Settings::default() };
        let whole = audit(settings, &server).results().report();
        prop_assert!(whole.pages.len() <= page_limit as usize);

        let killed = go_on(blank(settings), &mut Fake { order: &order, most: killed_after, ..Fake::new(&server) }, false);
        let mut saved = Vec::new();
        file::write(&killed, std::iter::empty(), &mut saved)?;
        let mut fake = Fake { order: &order, ..Fake::new(&server) };
        let again = go_on(file::read(&saved)?.audit, &mut fake, false).results().report();
        prop_assert!(fake.most_at_once <= 6);
        prop_assert_eq!(serde_json::to_string(&again)?, serde_json::to_string(&whole)?);
    }
}

#[test]
fn an_unwalked_shell_is_unknown_and_stays_out_of_the_score() {
    let run = audit(unwalked(), &|address, _| match address {
        "/" => links(["/shell", "/a", "/bad"]),
        "/shell" => page("<a href=/>Home</a><div id=root></div><script src=app.js></script>"),
        "/bad" => links(["#!"]),
        _ => links(["/"]),
    });
    let report = run.results().report();
    assert_eq!(verdicts(&report)["/shell"], Verdict::Unknown);
    assert_eq!(report.score, Some(66));
}

#[test]
fn a_busy_server_gets_longer_waits_and_then_its_page_is_unknown() {
    let busy = |address: &str, _| status(if address == "/" { 429 } else { 404 });
    let times: Vec<_> = asked(unwalked(), &busy).into_iter().skip(2).map(|(_, time)| time).collect();
    assert_eq!(times, [0.0, 1000.0, 3000.0, 7000.0]);
    assert_eq!(verdicts(&audit(unwalked(), &busy).results().report())["/"], Verdict::Unknown);
}

#[test]
fn repeated_server_errors_slow_the_crawl_down_and_one_does_not() {
    let times = |failing: usize| {
        let site = |address: &str, _| match address[1..].parse::<usize>() {
            Ok(number) => {
                if number < failing {
                    status(500)
                } else {
                    page("")
                }
            }
            Err(_) => links(0..20),
        };
        asked(unwalked(), &site).last().unwrap().1
    };
    assert_eq!(times(2), 0.0);
    assert!(times(20) > 30_000.0);
}

#[test]
fn the_user_sets_the_pace() {
    let site = |_: &str, _| links(0..9);
    let mut fake = Fake::new(&site);
    go_on(blank(Settings { pace: Pace { at_once: 2, delay_ms: 0 }, ..unwalked() }), &mut fake, false);
    assert_eq!(fake.most_at_once, 2);
    let asked = asked(Settings { pace: Pace { at_once: 6, delay_ms: 250 }, ..unwalked() }, &site);
    assert!(asked.windows(2).all(|pair| pair[1].1 - pair[0].1 == 250.0));
}

#[test]
fn robots_txt_sets_the_pace_and_one_that_cannot_be_read_allows_nothing() {
    let slow = asked(unwalked(), &|address, _| match address {
        "/robots.txt" => page("User-agent: *\nCrawl-delay: 2"),
        _ => links(["/a"]),
    });
    assert_eq!(slow[2..], [("/".into(), 2000.0), ("/a".into(), 4000.0)]);

    assert_eq!(asked(Settings::default(), &|_, _| status(500)).len(), 1);
    let report = audit(Settings::default(), &|_, _| status(500)).results().report();
    assert!(report.pages[0].notes().contains("robots.txt could not be read"));
}

#[test]
fn an_endless_chain_of_sitemaps_ends_at_its_limit() {
    let run = audit(unwalked(), &|address, _| match address {
        "/" | "/robots.txt" => links([""; 0]),
        _ => page(format!("<sitemapindex><sitemap><loc>{ORIGIN}{address}x</loc></sitemap></sitemapindex>")),
    });
    let report = run.results().report();
    assert_eq!(report.verdict, Verdict::Unknown);
    assert!(report.not_checked.unwrap()[0].starts_with("The sitemap limit of 500"));
}

#[test]
fn a_link_on_a_route_that_was_not_rendered_again_is_not_fixed() {
    let server = |address: &str, _| match address {
        "/" => links(["#!/a"]),
        "/#!/a" => links(["#!/b"]),
        "/#!/b" => links(["#!/deep"]),
        _ => links([""; 0]),
    };
    let earlier = audit(Settings::default(), &server);
    for settings in [unwalked(), Settings { route_limit: 1, ..Settings::default() }] {
        let changes = compare(&earlier.results(), &audit(settings, &server).results());
        assert_eq!(changes.fixed, []);
        assert!(changes.not_reached[0].hrefs.contains(&"#!/deep".into()));
    }
}

#[test]
fn a_large_site_is_laid_out_with_few_dots_that_stand_for_all_of_it() {
    let run = audit(Settings { page_limit: 2000, ..unwalked() }, &|address, _| match address {
        "/" => links(
            (0..1500)
                .map(|n| format!("/{}/{n}", n % 100))
                .chain((0..900).map(|n| format!("/{}/{0}#!/{n}", n % 30))),
        ),
        _ => links(["/"]),
    });
    let layout = run.results().graph_layout();
    for view in [&layout.visitor, &layout.crawler] {
        assert!(view.dots.len() <= 64 && !view.edges.is_empty());
        assert_eq!(view.dots.iter().map(|dot| dot.pages).sum::<u32>(), 1501);
        assert_eq!(view.dots.iter().map(|dot| dot.routes).sum::<u32>(), 900);
    }
}

#[test]
fn links_on_the_same_pages_are_one_fix() {
    let run = audit(unwalked(), &|address, _| match address {
        "/" => links(["/a", "/b", "/#!/menu", "/#!/cart", "/#!/once"]),
        _ => links(["/#!/menu", "/#!/cart", "/#!/footer"]),
    });
    let sizes: Vec<_> =
        run.results().repeats().iter().map(|repeat| (repeat.links.len(), repeat.addresses.len())).collect();
    assert_eq!(sizes, [(2, 3), (1, 2)]);
}

#[test]
fn an_audit_halts_when_its_findings_reach_their_limit() {
    let mut audit = blank(unwalked());
    audit.records.bytes = unbang::site::limits::RECORD_BYTES;
    let halt = Fake::new(&|_, _| links(["/a"])).drive(&mut Crawl::start(audit, false));
    assert!(
        matches!(halt, Some(halt @ Halt::TooMuchFound(_)) if halt.to_string().contains("limit of 256 MB"))
    );
}
