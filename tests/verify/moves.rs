//! Sound moves, and moves that each break one thing.

use unbang::map::RouteMap;
use unbang::report::Verdict;
use unbang::site::SiteAudit;
use unbang::verify::CureStep::{self, Assets, Content, Crawlers, Links, Redirect, Router, Server};

use crate::shop::Change::{self, *};
use crate::shop::Shop;
use crate::{MARKS, map_of, notes, record, run, verify, with};

/// Each with a note that it must get.
const SOUND: [(Change, &str); 16] = [
    (None, "A made-up path answers 200"),
    (NewTitles, "Its title was “Shop”, and is “Teapot”"),
    (NewPassage, "1 new passage"),
    (TrailingSlash, "There is no sitemap"),
    (RebuiltFiles, ""),
    (TermsRetitled, "/terms.html was “Terms”, and is “Small print”"),
    (TermsDated, "/terms.html has some other text"),
    (TermsShuffled, "/terms.html has some other text"),
    (StylesInlined, ""),
    (NextSlide, ""),
    (SlashDoubled, ""),
    (BrokenImageRemoved, ""),
    (MissingFontSeen, ""),
    (SmallPreviews, ""),
    (OwnCanonicals, ""),
    (MetaFragment, "<meta name=\"fragment\">"),
];

/// Each with an address that must fail, its evidence, and the only steps that may be named.
const BROKEN: [(Change, &str, &str, &[CureStep]); 52] = [
    (NoFallback, "/about", "It answers 404", &[Server]),
    (FolderAtPath, "/about", "It answers 403", &[Server]),
    (FileAtPath, "/about", "text/markdown", &[Server]),
    (RedirectsToHash, "/about", "Remove that redirect", &[Server]),
    (RouterOnHash, "/about", "still uses the fragment", &[Router]),
    (RouteForgotten, "/about", "1 heading gone: “Who we are”", &[Router]),
    (WrongProduct, "/products/2", "“It pours without a drip.”", &[Router]),
    (FilterIgnored, "/offers", "It shows the screen of", &[Router]),
    (PassageLost, "/about", "1 passage gone: “We opened in a shed.”", &[Content]),
    (PassageLostByTeaser, "/about", "“We ship to every town.”", &[Content]),
    (CountIsZero, "/products/1", "“3 in stock”", &[Content]),
    (DurationIsZero, "/products/2", "“Stays warm 2 hours”", &[Content]),
    (NamesakeImageLost, "/about", "1 image gone: /cooks/1/photo.jpg", &[Assets]),
    (ImageLost, "/products/1", "1 image gone: /img/1.png", &[Assets]),
    (RelativeImage, "/products/1", "did not load: /products/img/1.png", &[Assets]),
    (RelativeLazyImage, "/products/1", "did not load: /products/img/1.png", &[Assets]),
    (StyleLost, "/about", "1 style sheet gone", &[Assets]),
    (StyleEmptied, "/about", "1 style sheet gone: /app.1a2b3c4d.css, with 0 of 40 rules left", &[Assets]),
    (FieldLost, "/about", "1 form field gone: “email address”", &[Assets]),
    (TextHidden, "/about", "1 passage made invisible: “Who we are”", &[Assets]),
    (RelativeScript, "/products/1", "did not load: /products/app.js", &[Assets]),
    (RelativeApi, "/products", "It asks for /shop/api/products, where it asked for /api/products", &[Assets]),
    (NoRedirect, "/about", "was not sent to the real path", &[Redirect]),
    (RedirectLoops, "/about", "it loops.", &[Redirect]),
    (RedirectLoopsSlowly, "/about", "it loops, or leaves", &[Redirect]),
    (ImagesHidden, "/products/1", "made invisible: ", &[Assets]),
    (StagingCanonical, "/about", "on another host, staging.example.com", &[Crawlers]),
    (PathLoops, "/about", "It loops", &[Router]),
    (OuterQueryLost, "/about", "loses its query", &[Redirect]),
    (InnerQueryLost, "/about", "loses its query", &[Redirect]),
    (RedirectAfterRouter, "/about", "does not show that path’s screen", &[Redirect]),
    (HashLinkLeft, "/offers", "1 link left", &[Links]),
    (HashLinkOnServerPage, "/terms.html", "1 link left", &[Links]),
    (LinkMisleads, "/products", "“Blue teapot” leads to /about, not to /products/2", &[Links]),
    (LinkLost, "/products", "“Blue teapot” no longer links to /products/2", &[Links]),
    (OutsideLinkMisleads, "/products/2", "“Its maker” leads to https://maker.example.org/kettles", &[Links]),
    (OutsideLinkLost, "/products/2", "“Its maker” no longer links to", &[Links]),
    (DeadMenu, "/products/1", "changes the address, but does not show", &[Router]),
    (ServerLinkSwallowed, "/products/1", "never reaches the server", &[Links]),
    (SectionLinkLeaves, "/about", "leaves the screen for /#team", &[Links]),
    (
        ProtectedFolderOpen,
        "/admin/",
        "It answers 200 with a page, where before it answered 403",
        &[Server, Links],
    ),
    (
        ApiAnswersHtml,
        "/api/products",
        "text/html, where before it answered 200 with application/json",
        &[Server],
    ),
    (ServerPageTaken, "/terms.html", "It answers with the app", &[Server, Links]),
    (ServerPageReplaced, "/terms.html", "and says “Our server has nothing", &[Server]),
    (SignInStartTaken, "/auth/google", "it redirected to another site", &[Server, Links]),
    (NoindexTag, "/about", "robots tag says noindex", &[Crawlers]),
    (NoindexHeader, "/about", "X-Robots-Tag header says noindex", &[Crawlers]),
    (NoneForOneCrawler, "/about", "X-Robots-Tag header says noindex", &[Crawlers]),
    (NoindexEverywhere, "/", "says noindex", &[Crawlers]),
    (RobotsRule, "/about", "robots.txt disallows it", &[Crawlers]),
    (RobotsBan, "/", "robots.txt disallows it", &[Crawlers]),
    (OneCanonical, "/about", "Its canonical address is /,", &[Crawlers]),
];

/// A `#!` shop and a `#/` shop, each with and without a clock and a teaser.
fn shops(change: Option<Change>) -> impl Iterator<Item = Shop> {
    let both = move |mark| [true, false].map(|is_restless| Shop { is_restless, ..Shop::new(mark, change) });
    MARKS.into_iter().flat_map(both)
}

fn baselines() -> Vec<SiteAudit> {
    shops(Option::None).map(|shop| record(&shop)).collect()
}

#[test]
fn every_sound_move_passes() {
    let baselines = baselines();
    for (change, note) in SOUND {
        for (before, moved) in baselines.iter().zip(shops(Some(change))) {
            let all = verify(before, &moved);
            let faults = [with(&all, Verdict::Fail), with(&all, Verdict::Unknown)];
            assert_eq!(
                (all.verdict, &*all.summary),
                (Verdict::Pass, "6 of 6 routes passed"),
                "{change:?} {faults:#?}"
            );
            assert!(notes(&all).contains(note), "{change:?}: {}", notes(&all));
            assert_eq!(notes(&all).contains("changes by itself"), moved.is_restless);
        }
    }
}

#[test]
fn every_broken_move_fails_for_its_own_reason() {
    let (baselines, mut wrong) = (baselines(), Vec::new());
    for (change, address, evidence, steps) in BROKEN {
        for (before, moved) in baselines.iter().zip(shops(Some(change))) {
            let all = verify(before, &moved);
            let failures = with(&all, Verdict::Fail);
            let is_named =
                failures.iter().any(|(at, check)| *at == address && check.evidence.contains(evidence));
            let stray = failures.iter().find(|(_, check)| !steps.contains(&check.step.unwrap()));
            if all.verdict != Verdict::Fail || !is_named || stray.is_some() {
                wrong.push(format!("{change:?} {}: {:?}", moved.mark, stray.or(failures.first())));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_link_that_fails_on_one_screen_lets_no_other_screen_with_it_pass() {
    let all = verify(&record(&Shop::new("#!", Option::None)), &Shop::new("#!", Some(ServerLinkSwallowed)));
    assert_eq!(all.summary, "Of 6 routes: 0 passed, 1 failed, 5 unknown");
    assert!(with(&all, Verdict::Unknown)[0].1.evidence.contains("fails on /products/1"));
}

#[test]
fn a_site_that_has_not_moved_says_so() {
    for shop in shops(Option::None) {
        let all = verify(&record(&shop), &shop);
        assert!(all.is_unmoved && all.summary.starts_with("The site has not moved yet"), "{}", all.summary);
        assert_eq!(all.verdict, Verdict::Fail);
        assert!(!verify(&record(&shop), &Shop::new(shop.mark, Some(NoRedirect))).is_unmoved);
    }
}

#[test]
fn with_no_baseline_it_reports_what_it_can_and_is_never_green() {
    let map = map_of(&record(&Shop::new("#!", Option::None)));
    let verdict =
        |change| run(&Shop::new("#!", Some(change)), map.clone(), Option::None).verification().verdict;
    assert_eq!([None, PassageLost].map(verdict), [Verdict::Unknown; 2]);
    let broken = [
        NoFallback,
        RouterOnHash,
        RelativeScript,
        RelativeImage,
        NoRedirect,
        HashLinkLeft,
        NoindexTag,
        OneCanonical,
    ];
    assert_eq!(broken.map(verdict), [Verdict::Fail; 8]);
}

#[test]
fn a_pattern_is_verified_on_the_recorded_routes_that_fit_it_and_the_rest_are_counted() {
    let before = record(&Shop::new("#!", Option::None));
    let mut map = RouteMap::new(&before.site.start, map_of(&before).root().clone());
    map.add("#!/products/:id", "").unwrap();
    let on = |change| run(&Shop::new("#!", Some(change)), map.clone(), Some(&before)).verification();
    assert_eq!(on(None).summary, "3 of 3 routes passed. The map leaves out 3 recorded routes");
    assert_eq!(on(WrongProduct).verdict, Verdict::Fail);
}

#[test]
fn a_script_that_is_missing_before_and_after_hides_no_result() {
    let shop = |change| Shop { lacks_a_script: true, ..Shop::new("#!", change) };
    let before = record(&shop(Option::None));
    let verdicts = [None, PassageLost, DeadMenu].map(|change| verify(&before, &shop(Some(change))).verdict);
    assert_eq!(verdicts, [Verdict::Pass, Verdict::Fail, Verdict::Fail]);
}

#[test]
fn a_screen_that_is_still_loading_fails_nothing() {
    let shop = |change| Shop { has_account: true, ..Shop::new("#!", change) };
    let before = record(&shop(Option::None));
    for change in [NeverDone, HomeTimesOut] {
        let all = verify(&before, &shop(Some(change)));
        assert_eq!(all.verdict, Verdict::Unknown, "{:#?}", with(&all, Verdict::Fail));
    }
}

#[test]
fn a_new_error_in_a_script_is_no_pass() {
    let all = verify(&record(&Shop::new("#!", Option::None)), &Shop::new("#!", Some(ScriptThrows)));
    assert_eq!(all.summary, "Of 6 routes: 0 passed, 0 failed, 6 unknown");
}

#[test]
fn a_route_that_sends_guests_away_is_unknown() {
    for mark in MARKS {
        let [before, moved] =
            [Option::None, Some(None)].map(|change| Shop { has_account: true, ..Shop::new(mark, change) });
        let all = verify(&record(&before), &moved);
        assert_eq!(all.verdict, Verdict::Unknown, "{:#?}", with(&all, Verdict::Fail));
        assert!(
            with(&all, Verdict::Unknown).iter().all(|(at, _)| *at == "/account"),
            "{:#?}",
            with(&all, Verdict::Unknown)
        );
    }
}

#[test]
fn a_preview_may_ban_crawlers_from_the_whole_site_but_not_from_one_route() {
    let before = record(&Shop::new("#!", Option::None));
    let on_preview = |change| {
        verify(&before, &Shop { origin: "https://pr-7.example.dev", ..Shop::new("#!", Some(change)) })
    };
    for change in [NoindexEverywhere, RobotsBan] {
        let all = on_preview(change);
        assert_eq!(all.verdict, Verdict::Pass, "{:#?}", with(&all, Verdict::Fail));
        assert!(notes(&all).contains("That suits a preview"));
    }
    assert_eq!([NoindexTag, RobotsRule].map(|change| on_preview(change).verdict), [Verdict::Fail; 2]);
}
