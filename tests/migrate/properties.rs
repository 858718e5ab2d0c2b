use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Files, migrate};

const NAMES: [&str; 8] = ["a.jsx", "a.ts", "a.html", "a.svelte", "a.md", "a.json", "a.py", "a.conf"];
const PIECES: [&str; 44] = [
    "#/",
    "#!/",
    "#!",
    "#",
    "/",
    "a",
    "é",
    "?x=1",
    "https://example.com/",
    "index.html",
    "\"",
    "'",
    "`",
    "${",
    "}",
    "{",
    "{{",
    "}}",
    "<%",
    "%>",
    " + ",
    " ",
    "\n",
    "\\",
    "href=",
    "<a ",
    ">",
    "<script>",
    "</script>",
    "<!--",
    "-->",
    "(",
    ")",
    "[a](",
    "open(",
    "location.hash = ",
    ";",
    "//",
    "<code>",
    "\u{feff}",
    "\u{1}",
    "\u{2}",
    "base",
    ":href=",
];

proptest! {
    #![proptest_config(Config { cases: 3_000, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_read_without_a_panic_and_its_edits_settle(
        name in prop::sample::select(&NAMES[..]),
        pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..14),
        frame in prop::sample::select(&["@", "open('@')", "open(`#/@`)", "<a href=\"@\">", "<a href='#/@'>"][..]),
    ) {
        let files = Files::from([(name.into(), frame.replace('@', &pieces.concat()).into())]);
        let (_, once) = migrate(&files, "https://example.com/", None);
        let (_, twice) = migrate(&once, "https://example.com/", None);
        prop_assert_eq!(String::from_utf8_lossy(&once[name]), String::from_utf8_lossy(&twice[name]));
    }
}

#[test]
fn an_address_that_holds_another_is_left_whole() {
    for href in ["#/a#b/#/c", "#/a#/b", "#!/a#!b"] {
        let files = Files::from([("a.html".into(), format!("<a href='{href}'>").into())]);
        let (plan, after) = migrate(&files, "https://example.com/", None);
        assert_eq!(after["a.html"], files["a.html"]);
        assert!(plan.chores.iter().any(|chore| chore.reason.to_string().contains("another old address")));
    }
}

#[test]
fn text_that_runs_into_an_address_does_not_hide_whose_it_is() {
    for lead in ["见", "_", "#", "1.", "see:"] {
        let text = |own: &str| {
            format!("{lead}https://example.com/{own} {lead}https://other.test/#/a {lead}ftp://x/#/a")
        };
        let (_, after) =
            migrate(&Files::from([("a.md".into(), text("#/a").into())]), "https://example.com/", None);
        assert_eq!(String::from_utf8_lossy(&after["a.md"]), text("a"));
    }
}
