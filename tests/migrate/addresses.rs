//! Where an address starts and ends, and whose it is.

use crate::support::{Files, migrate};

/// The file after the move, and the reasons for what was left.
fn moved(name: &str, text: &str) -> (String, String) {
    let (plan, after) = migrate(&Files::from([(name.into(), text.into())]), "https://example.com/", None);
    let reasons = plan.chores.iter().map(|chore| chore.reason.to_string()).collect();
    (String::from_utf8_lossy(&after[name]).into(), reasons)
}

#[test]
fn what_may_be_no_plain_route_is_left_whole_and_listed() {
    for (name, text, reason) in [
        ("a.html", "<a href='#/a#b/#/c'>", "another old address"),
        ("a.html", "<a href='#/a#/b'>", "another old address"),
        ("a.html", "<a href='#!/a#!b'>", "another old address"),
        ("a.html", "<a href='#!/about'></a><div id=about>", "as its id"),
        ("a.html", "<a href='#!login' data-toggle='modal'>", "opens a dialog"),
        ("a.jsx", "x = <a className='modal-trigger' href='#!terms'>T</a>", "opens a dialog"),
        ("a.js", r##"x = "<a href=\"#!login\" data-toggle=\"modal\">""##, "opens a dialog"),
        ("a.md", "见https://example.com/?lang=zh#!/list然后登录", "run into it"),
    ] {
        let (after, reasons) = moved(name, text);
        assert_eq!(after, text);
        assert!(reasons.contains(reason), "{text}: {reasons}");
    }
}

#[test]
fn a_link_beside_a_button_is_changed() {
    let text = |href: &str| {
        format!("<a data-toggle=modal href=#m></a><a href={href}></a><a data-toggle=modal href=#n>")
    };
    assert_eq!(moved("a.html", &text("#!/a")).0, text("/a"));
}

#[test]
fn text_that_runs_into_an_address_does_not_hide_whose_it_is() {
    for lead in ["见", "_", "#", "1.", "see:"] {
        let text = |own: &str| {
            format!("{lead}https://example.com/{own} {lead}https://other.test/#/a {lead}ftp://x/#/a")
        };
        assert_eq!(moved("a.md", &text("#/a")).0, text("a"));
    }
}

#[test]
fn wide_punctuation_ends_an_address_only_in_a_sentence() {
    for (before, after) in [
        ("见https://example.com/?a=1，旧版在https://other.test/#!/c", None),
        (
            "见https://other.test/#!/a，或https://example.com/#!/b",
            Some("见https://other.test/#!/a，或https://example.com/b"),
        ),
        ("https://example.com/?a=1#!/list，然后登录。", Some("https://example.com/list?a=1，然后登录。")),
        ("[a](https://example.com/?a=1#!/a，b)", Some("[a](https://example.com/a%EF%BC%8Cb?a=1)")),
    ] {
        assert_eq!(moved("a.md", before).0, after.unwrap_or(before));
    }
}

#[test]
fn a_control_character_ends_an_address_and_stays() {
    assert_eq!(moved("a.md", "https://example.com/#!/a\u{1b}").0, "https://example.com/a\u{1b}");
}

#[test]
fn the_end_of_a_longer_path_makes_no_loop_at_any_distance() {
    for gap in 380..410 {
        let rule = |to: &str| format!("rewrite /old/cart{}{to}", " ".repeat(gap));
        assert_eq!(moved("a.conf", &rule("/#/cart")).0, rule("/cart"), "{gap}");
    }
}
