//! Which audit is the baseline, and what an old or a private one allows.

use serde_json::Value;
use unbang::engine::pace::Pace;
use unbang::map::RouteMap;
use unbang::report::Verdict;
use unbang::site::SiteAudit;
use unbang::site::saved::file;
use unbang::verify::{BaselineChoice, Retake, Verify};

use crate::shop::{Change, Shop};
use crate::{MARKS, drive, map_of, notes, record, verify, with};

#[test]
fn an_audit_of_a_moved_or_half_moved_site_never_replaces_the_baseline() {
    for mark in MARKS {
        let mut choice = BaselineChoice::new(false);
        assert!(!choice.offer(&record(&Shop::new(mark, Some(Change::None)))));
        assert!(choice.offer(&record(&Shop::new(mark, None))));
        for change in [
            Change::None,
            Change::HashLinkLeft,
            Change::HashLinkOnServerPage,
            Change::RouterOnHash,
            Change::NoRedirect,
        ] {
            assert!(!choice.offer(&record(&Shop::new(mark, Some(change)))), "{change:?}");
        }
        // Only the server has moved, and now gives the app for a protected folder.
        let opened = edited(&record(&Shop::new(mark, None)), |record| {
            if record["address"] == "/admin/" && record["step"] == "head" {
                record["outcome"]["head"]["status"] = 200.into();
            }
        });
        assert!(!choice.offer(&opened));
        assert!(choice.offer(&record(&Shop::new(mark, None))), "a newer one of the unmoved site does");
    }
}

#[test]
fn a_stopped_or_private_audit_gives_way_to_a_whole_one_by_a_guest() {
    let whole = || record(&Shop::new("#!", None));
    let (mut stopped, mut private) = (whole(), whole());
    (stopped.header.is_finished, private.header.walked_as_user) = (false, true);
    let mut choice = BaselineChoice::new(false);
    assert_eq!(
        [&private, &stopped, &whole(), &stopped, &private].map(|audit| choice.offer(audit)),
        [true, true, true, false, false]
    );
}

#[test]
fn screens_from_the_users_session_stay_private() {
    let mut before = record(&Shop::new("#!", None));
    before.header.walked_as_user = true;
    let moved = Shop::new("#!", Some(Change::RouteForgotten));
    assert_eq!(verify(&before, &moved).verdict, Verdict::Unknown, "a guest sees other screens");

    let mut engine =
        Verify::start(moved.origin, map_of(&before), Some(&before), Pace::default(), true).unwrap();
    drive(&moved, &mut engine, usize::MAX);
    let shown = engine.job.verification();
    assert!(shown.verdict == Verdict::Fail && shown.to_json().contains("We opened in a shed"));
    let shared = shown.shareable();
    for file in [shared.to_json(), shared.to_csv(), shared.to_markdown()] {
        assert!(
            !file.contains("shed") && !file.contains("Who we are") && !file.contains("Kitchen"),
            "{file}"
        );
    }
}

fn edited(audit: &SiteAudit, edit: impl FnMut(&mut Value)) -> SiteAudit {
    let mut bytes = Vec::new();
    file::write(audit, std::iter::empty(), &mut bytes).unwrap();
    let mut saved: Value = serde_json::from_slice(&bytes).unwrap();
    saved["records"].as_array_mut().unwrap().iter_mut().for_each(edit);
    file::read(saved.to_string().as_bytes()).unwrap().audit
}

#[test]
fn a_baseline_with_only_fingerprints_is_compared_on_those() {
    let calm = |change| Shop { is_restless: false, ..Shop::new("#!", change) };
    let before = edited(&record(&calm(None)), |record| {
        record["outcome"].get_mut("visit").and_then(|visit| visit.as_object_mut()?.remove("content"));
    });
    let all = verify(&before, &calm(Some(Change::None)));
    assert_eq!(all.verdict, Verdict::Pass, "{:#?}", with(&all, Verdict::Unknown));
    assert!(notes(&all).contains("from an older unbang"));
    for change in [Change::RouteForgotten, Change::WrongProduct, Change::PassageLost, Change::LinkLost] {
        assert_eq!(verify(&before, &calm(Some(change))).verdict, Verdict::Fail, "{change:?}");
    }
}

#[test]
fn a_route_that_no_link_leads_to_is_unknown_until_it_is_recorded() {
    let (old, moved) = (Shop::new("#!", None), Shop::new("#!", Some(Change::None)));
    let mut before = record(&old);
    let mut map = map_of(&before);
    map.add("#!/login", "").unwrap();
    let verdict = |before: &SiteAudit| crate::run(&moved, map.clone(), Some(before)).verification().verdict;
    assert_eq!(verdict(&before), Verdict::Unknown);

    let mut engine = Retake::unlinked(&before, &map);
    drive(&old, &mut engine, usize::MAX);
    assert_eq!(engine.job.records.len(), 1);
    engine.job.records.into_iter().for_each(|record| before.records.insert(record));
    assert_eq!(verdict(&before), Verdict::Pass);
}

#[test]
fn the_routes_that_an_unlinked_route_leads_to_are_recorded_with_it() {
    let before = edited(&record(&Shop::new("#!", None)), |record| {
        let address = record["address"].as_str().unwrap().replace("#!/products", "#!/elsewhere");
        record["address"] = address.into();
    });
    let mut map = RouteMap::new(&before.site.start, map_of(&before).root().clone());
    map.add("#!/products", "").unwrap();
    let mut engine = Retake::unlinked(&before, &map);
    drive(&Shop::new("#!", None), &mut engine, usize::MAX);
    let mut recorded: Vec<_> = engine.job.records.iter().map(|record| &record.address).collect();
    recorded.sort();
    assert_eq!(recorded, ["/#!/products", "/#!/products/1", "/#!/products/2"]);
}
