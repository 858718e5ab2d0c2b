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
