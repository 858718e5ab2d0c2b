//! The crawl and its results, driven with no browser.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use unbang::engine::rendering::{Drawn, Rendering};
use unbang::engine::response::Response;
use unbang::report::{Report, Verdict};
use unbang::site::compare::compare;
use unbang::site::crawl::{Crawl, Next, Task};
use unbang::site::record::{Records, Step};
use unbang::site::saved::{self, AuditHeader, Settings};
use unbang::site::scope::Site;
use unbang::site::survey::Survey;

const ORIGIN: &str = "https://example.com";

/// Gives a status and a body for an address. Routes are asked for with their `#`.
type Server<'a> = &'a dyn Fn(&str) -> (u16, String);

struct Run {
    header: AuditHeader,
    site: Site,
    records: Records,
    /// Each address asked for, with the time.
    asked: Vec<(String, f64)>,
    saved: Vec<String>,
}

impl Run {
    fn new(settings: Settings) -> Self {
        let header = AuditHeader { settings, ..AuditHeader::new(format!("{ORIGIN}/"), None, String::new()) };
        Self {
            site: header.site().unwrap(),
            header,
            records: Records::default(),
            asked: vec![],
            saved: vec![],
        }
    }

    /// `order` picks which open task is answered next; the run stops after `most` answers.
    fn go(mut self, server: Server<'_>, order: &[usize], most: usize) -> Self {
        let mut crawl = Crawl::new(self.site.clone(), self.header.settings);
        let (mut open, mut now, mut answered) = (Vec::<Task>::new(), 0.0, 0);
        while answered < most && !self.header.is_finished {
            match crawl.next(&mut self.records, now) {
                Next::Do(task) => {
                    self.asked.push((task.address.clone(), now));
                    open.push(task);
                    assert!(open.len() <= 6);
                }
                Next::Wait(milliseconds) if open.is_empty() => now += f64::from(milliseconds),
                Next::Wait(_) | Next::Busy => {
                    let task = open.remove(order[answered % order.len()] % open.len());
                    answered += 1;
                    let (url, (status, body)) = (format!("{ORIGIN}{}", task.address), server(&task.address));
                    if task.step == Step::Screen {
                        crawl.rendered(task, &drawn(url, body), &mut self.records, now);
                    } else {
                        let answer = Response {
                            url,
                            status,
                            content_type: "text/html".into(),
                            body: body.into(),
                            ..Response::default()
                        };
                        crawl.fetched(task, &Ok(answer), &mut self.records, now);
                    }
                }
                Next::Halt(reason) => panic!("{reason}"),
                Next::Done => self.header.is_finished = true,
            }
        }
        self.header.progress = crawl.progress();
        self.saved.extend(crawl.take_unsaved());
        self
    }

    fn survey(&self) -> Survey<'_> {
        Survey::new(&self.header, &self.site, &self.records)
    }
}

fn drawn(url: String, html: String) -> Rendering {
    use unbang::page::tab::{LiveDocument, Snapshot};
    let document =
        LiveDocument { url: url.clone(), base: url.clone(), charset: "utf-8".into(), html: html.into() };
    let snapshot = Snapshot { url, documents: vec![document], foreign_frames: 0, too_large: false };
    Rendering::Drawn(Drawn {
        failed_requests: Vec::new(),
        snapshot,
        status: 200,
        title: String::new(),
        text: String::new(),
        failed_scripts: vec![],
        settled: true,
    })
}

fn audit(settings: Settings, server: Server<'_>) -> Run {
    Run::new(settings).go(server, &[0], usize::MAX)
}

fn links<Href: std::fmt::Display>(hrefs: impl IntoIterator<Item = Href>) -> (u16, String) {
    (200, hrefs.into_iter().map(|href| format!("<a href=\"{href}\">x</a>")).collect())
}

fn verdicts(report: &Report) -> BTreeMap<&str, Verdict> {
    report.pages.iter().map(|page| (&page.url[ORIGIN.len()..], page.verdict)).collect()
}

fn unwalked() -> Settings {
    Settings { walk: false, ..Settings::default() }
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
        let server = |address: &str| match address.rsplit('/').next().unwrap() {
            "robots.txt" | "sitemap.xml" => (404, String::new()),
            number => links(site[number.parse().unwrap_or(0)].iter().map(|(to, form)| match form {
                0 => format!("/#!/{to}"),
                1 => format!("http://www.example.com/{to}#top"),
                _ => format!("/{to}"),
            })),
        };
        let settings = Settings { page_limit, route_limit: 4, ..Settings::default() };
        let whole = audit(settings, &server).survey().report();
        prop_assert!(whole.pages.len() <= page_limit as usize);

        let killed = Run::new(settings).go(&server, &order, killed_after);
        let mut resumed = Run::new(settings);
        for record in saved::records_in(&format!("[{}]", killed.saved.join(","))).unwrap() {
            resumed.records.insert(record);
        }
        let again = resumed.go(&server, &order, usize::MAX).survey().report();
        prop_assert_eq!(serde_json::to_string(&again)?, serde_json::to_string(&whole)?);
    }
}

#[test]
fn an_unwalked_shell_is_unknown_and_stays_out_of_the_score() {
    let run = audit(unwalked(), &|address| match address {
        "/" => links(["/shell", "/a", "/bad"]),
        "/shell" => (200, "<a href=/>Home</a><div id=root></div><script src=app.js></script>".into()),
        "/bad" => links(["#!"]),
        _ => links(["/"]),
    });
    let report = run.survey().report();
    assert_eq!(verdicts(&report)["/shell"], Verdict::Unknown);
    assert_eq!(report.score, Some(66));
}

#[test]
fn a_busy_server_gets_longer_waits_and_then_its_page_is_unknown() {
    let run = audit(unwalked(), &|address| (if address == "/" { 429 } else { 404 }, String::new()));
    let times: Vec<_> =
        run.asked.iter().filter(|(address, _)| address == "/").map(|(_, time)| *time).collect();
    assert_eq!(times, [0.0, 1000.0, 3000.0, 7000.0]);
    assert_eq!(verdicts(&run.survey().report())["/"], Verdict::Unknown);
}

#[test]
fn robots_txt_sets_the_pace_and_one_that_cannot_be_read_allows_nothing() {
    let run = audit(unwalked(), &|address| match address {
        "/robots.txt" => (200, "User-agent: *\nCrawl-delay: 2".into()),
        _ => links(["/a"]),
    });
    assert_eq!(run.asked[2..], [("/".into(), 2000.0), ("/a".into(), 4000.0)]);

    let run = audit(Settings::default(), &|_| (500, String::new()));
    assert_eq!(run.asked.len(), 1);
    assert!(run.survey().report().pages[0].notes().contains("robots.txt could not be read"));
}

#[test]
fn an_endless_chain_of_sitemaps_ends_at_its_limit() {
    let run = audit(unwalked(), &|address| match address {
        "/" | "/robots.txt" => links([""; 0]),
        _ => (200, format!("<sitemapindex><sitemap><loc>{ORIGIN}{address}x</loc></sitemap></sitemapindex>")),
    });
    let report = run.survey().report();
    assert_eq!(report.verdict, Verdict::Unknown);
    assert!(report.not_checked.unwrap()[0].starts_with("The sitemap limit of 500"));
}

#[test]
fn a_link_on_a_route_that_was_not_drawn_again_is_not_fixed() {
    let server = |address: &str| match address {
        "/" => links(["#!/a"]),
        "/#!/a" => links(["#!/b"]),
        "/#!/b" => links(["#!/deep"]),
        _ => links([""; 0]),
    };
    let earlier = audit(Settings::default(), &server);
    for settings in [unwalked(), Settings { route_limit: 1, ..Settings::default() }] {
        let changes = compare(&earlier.survey(), &audit(settings, &server).survey());
        assert_eq!(changes.fixed, []);
        assert!(changes.not_reached[0].hrefs.contains(&"#!/deep".into()));
    }
}

#[test]
fn a_large_site_is_drawn_with_few_dots_that_stand_for_all_of_it() {
    let run = audit(Settings { page_limit: 2000, ..unwalked() }, &|address| match address {
        "/" => links(
            (0..1500)
                .map(|n| format!("/{}/{n}", n % 100))
                .chain((0..900).map(|n| format!("/{}/{0}#!/{n}", n % 30))),
        ),
        _ => links(["/"]),
    });
    let drawing = run.survey().drawing();
    for view in [&drawing.visitor, &drawing.crawler] {
        assert!(view.dots.len() <= 64 && !view.edges.is_empty());
        assert_eq!(view.dots.iter().map(|dot| dot.pages).sum::<u32>(), 1501);
        assert_eq!(view.dots.iter().map(|dot| dot.routes).sum::<u32>(), 900);
    }
}

#[test]
fn links_on_the_same_pages_are_one_fix() {
    let run = audit(unwalked(), &|address| match address {
        "/" => links(["/a", "/b", "/#!/menu", "/#!/cart", "/#!/once"]),
        _ => links(["/#!/menu", "/#!/cart", "/#!/footer"]),
    });
    let sizes: Vec<_> =
        run.survey().repeats().iter().map(|repeat| (repeat.links.len(), repeat.addresses.len())).collect();
    assert_eq!(sizes, [(2, 3), (1, 2)]);
}

#[test]
fn an_audit_halts_when_its_findings_reach_their_limit() {
    let mut run = Run::new(unwalked());
    run.records.bytes = unbang::site::limits::RECORD_BYTES;
    run = run.go(&|_| links(["/a"]), &[0], 1);
    let next = Crawl::new(run.site.clone(), unwalked()).next(&mut run.records, 0.0);
    assert!(matches!(next, Next::Halt(reason) if reason.contains("limit of 256 MB")));
}
