//! The results' formats, and the cost of a run.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use unbang::engine::pace::Pace;
use unbang::report::Verdict;
use unbang::verify::Verify;

use crate::fake::Fake;
use crate::shop::{Change, Shop};
use crate::{drive, map_of, record, verify};

#[test]
fn the_json_keeps_the_fields_of_version_1_and_shows_old_beside_new() {
    let calm = |change| Shop { is_restless: false, ..Shop::new("#!", change) };
    let all = verify(&record(&calm(None)), &calm(Some(Change::CountIsZero)));
    let saved: Value = serde_json::from_str(&all.to_json()).unwrap();
    assert_eq!(
        [&saved["version"], &saved["site"], &saved["verdict"]],
        [&json!(1), &json!("https://example.com/"), &json!("fail")]
    );
    assert_eq!(saved["summary"], "Of 6 routes: 5 passed, 1 failed, 0 unknown");
    let route = saved["routes"].as_array().unwrap().iter().find(|route| route["verdict"] == "fail").unwrap();
    assert_eq!([&route["old"], &route["path"]], ["/#!/products/1", "/products/1"]);
    let names: Vec<_> = route["checks"].as_array().unwrap().iter().map(|check| &check["name"]).collect();
    assert_eq!(
        names[..5],
        ["Path answers", "Scripts load", "Own screen", "Old address arrives", "No #! links left"]
    );
    let check = &route["checks"][2];
    assert_eq!([&check["step"], &check["advice"]], [&json!("content"), &saved["missing"][0]]);
    assert_eq!(route["sides"][1], json!({ "old": "3 in stock", "new": "0 in stock", "change": "changed" }));

    assert!(
        all.to_csv()
            .replace('"', "")
            .contains("/#!/products/1,/products/1,Own screen,fail,1 passage gone: “3 in stock”.,")
    );
    assert!(all.to_markdown().contains("| `3 in stock` | `0 in stock` |"));
}

/// Each field by its path and its type, and the names of the checks and the steps.
fn shape_of(value: &Value, path: &str, shape: &mut BTreeSet<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| shape_of(field, &format!("{path}.{name}"), shape));
        }
        Value::Array(items) => items.iter().for_each(|item| shape_of(item, &format!("{path}[]"), shape)),
        Value::String(_) if ![".name", ".step", ".verdict"].iter().any(|end| path.ends_with(end)) => {
            shape.insert(format!("{path} is text"));
        }
        _ => drop(shape.insert(format!("{path} is {value}"))),
    }
}

#[test]
fn a_reader_of_the_first_releases_results_finds_all_that_it_knew() {
    let (mut then, mut now) = Default::default();
    shape_of(&serde_json::from_str(include_str!("../fixtures/verify-v1.json")).unwrap(), "", &mut then);
    let before = record(&Shop::new("#!", None));
    for change in [None, Some(Change::CountIsZero), Some(Change::NoRedirect)] {
        let json = verify(&before, &Shop::new("#!", change)).to_json();
        shape_of(&serde_json::from_str(&json).unwrap(), "", &mut now);
    }
    assert_eq!(&then - &now, BTreeSet::new());
}

#[test]
fn a_run_that_is_stopped_at_any_point_never_passes() {
    let before = record(&Shop::new("#!", None));
    let verdicts = (0..).map(|most| {
        let moved = Shop::new("#!", Some(Change::ApiAnswersHtml));
        let mut engine =
            Verify::start(moved.origin, map_of(&before), Some(&before), Pace::default(), false).unwrap();
        drive(&moved, &mut engine, most);
        engine.job.verification().verdict
    });
    assert_eq!(verdicts.take(200).find(|verdict| *verdict != Verdict::Unknown), Some(Verdict::Fail));
}

#[test]
fn a_screen_that_has_not_changed_is_loaded_once_and_the_pace_is_kept() {
    let calm = |change| Shop { is_restless: false, ..Shop::new("#!", change) };
    let (before, moved) = (record(&calm(None)), calm(Some(Change::None)));
    let pace = Pace { at_once: 2, delay_ms: 100 };
    let mut engine = Verify::start(moved.origin, map_of(&before), Some(&before), pace, false).unwrap();
    let (site, clicks) =
        (|at: &str, renders| moved.reply(at, renders), |from: &str, to: &str| moved.click(from, to));
    let mut fake = Fake { clicks: Some(&clicks), ..Fake::new(&site) };
    fake.drive(&mut engine);
    assert_eq!(
        fake.asked.iter().filter(|(at, _)| at == "/products/2").count(),
        2,
        "one request and one render"
    );
    assert!(fake.most_at_once <= 2 && fake.asked.windows(2).all(|pair| pair[1].1 - pair[0].1 >= 100.0));
}
