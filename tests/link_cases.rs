//! One page for each shape of link, with its expected class, kind and real path.

use serde_json::{Value, json};
use unbang::html::Html;
use unbang::report::{ServedFrom, name_of};
use unbang::{Audit, Url};

#[test]
fn every_shape_gets_its_class_kind_and_real_path() {
    let file: Value = serde_json::from_str(include_str!("fixtures/link-cases.json")).unwrap();
    let cases = file["cases"].as_array().unwrap();
    assert!(cases.len() >= 50);
    for case in cases {
        let text = |key: &str| case[key].as_str().unwrap_or_default();
        let markup = format!("{}<a href=\"{}\">x</a>", text("before"), text("href"));
        let html = Html::served(markup.as_bytes(), None).unwrap();
        let page =
            Audit::new(Url::parse(text("page")).unwrap()).served(&html, ServedFrom::File).run().unwrap();

        let classes: Vec<_> = page.counts.keys().map(name_of).collect();
        assert_eq!(classes, [text("class")], "{case}");
        let link = page.links.iter().find(|link| link.href == text("href"));
        assert_eq!(json!(link.and_then(|link| link.suggested.as_ref())), case["suggested"], "{case}");
        if case.get("kind").is_some() {
            assert_eq!(name_of(link.unwrap().kind), text("kind"), "{case}");
        }
    }
}
