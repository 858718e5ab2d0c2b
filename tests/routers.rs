//! The router table. Its switches are tested in `tests/migrate`, and its probes in `tests/apps`.

mod support;

use support::{anchor, audit_at};
use unbang::routers::{ROUTERS, Router, Sign, detect};
use unbang::wording::name_of;

fn signs_in(markup: &str) -> Vec<Sign> {
    audit_at("https://example.com/", anchor("#!/a") + markup).app.unwrap().signs
}

#[test]
fn markup_shows_the_router_and_vue_alone_shows_none() {
    for (markup, router) in [
        ("<div data-v-app>", Router::HomeMade),
        ("<div data-v-app><a class='router-link-active'>", Router::VueRouter4),
        ("<a class='router-link-exact-active router-link-active'>", Router::VueRouter3),
        ("<button class=\"sidebar-toggle\"></button><article class=\"markdown-section\">", Router::Docsify),
        ("<script src=//cdn.test/npm/docsify@4></script>", Router::Docsify),
        ("<script src=flutter_bootstrap.js></script>", Router::Flutter),
    ] {
        assert_eq!(detect(&signs_in(markup)).router, router, "{markup}");
    }
}

#[test]
fn the_words_name_the_apps_own_module_and_nothing_that_is_code() {
    let words = |signs: &[Sign]| Router::Angularjs.switch_for(signs);
    assert!(words(&signs_in("<body ng-app='phonecatApp'>")).contains(r#"angular.module("phonecatApp")"#));
    assert!(words(&signs_in("<body ng-app=a);b(>")).contains(r#"angular.module("ng")"#));
    let stored: Result<Vec<Sign>, _> =
        serde_json::from_str(r#"[{"router":"angularjs","seenIn":"markup","module":"a\");b(\""}]"#);
    assert!(words(&stored.unwrap()).contains(r#"angular.module("ng")"#));
}

#[test]
fn the_manual_lists_each_router_by_its_name() {
    for known in &ROUTERS {
        let name = name_of(known.router);
        assert_eq!(Router::named(&name), Some(known.router));
        assert!(include_str!("../docs/routers.md").contains(&format!("| `{name}` |")), "{name}");
    }
}
