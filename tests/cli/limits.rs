//! Input past each limit, and input that would be slow if any step were quadratic.

use unbang::limits::{HREF_BYTES, LINKS, MB, PAGE_BYTES};

use crate::support::{Folder, Run};

/// The caps on memory and processor time are far above need; they turn a runaway into a failure.
fn capped(folder: &Folder, command: &str) -> Run {
    folder.sh(&format!("ulimit -d 1500000 -t 120; {command} --url https://example.com/"))
}

#[test]
fn past_a_limit_comes_a_refusal_and_the_next_file_is_checked() {
    let many: String = (0..200).map(|n| format!("<a href=#!/{n}></a>")).collect();
    for (markup, message) in [
        (" ".repeat(PAGE_BYTES + 1), "larger than the limit of 64 MB"),
        ("<area href>".repeat(LINKS + 1), "more links than the limit"),
        (format!("<a href=#!/{}>", "a".repeat(HREF_BYTES)), "longer than the limit of 2 MB"),
        (format!("<base href=/{}/>{many}", "a".repeat(MB)), "add up to more than the limit"),
    ] {
        let folder = Folder::with(&[("a.html", &markup), ("b.html", "<a href=/b>")]);
        let run = capped(&folder, "unbang check . --format json");
        assert_eq!(
            (run.code, run.each_page("verdict")),
            (2, vec!["unknown".into(), "pass".into()]),
            "{message}"
        );
        assert!(run.err.contains("a.html") && run.err.contains(message), "{}", run.err);
    }
}

#[test]
fn endless_standard_input_is_refused() {
    let run = capped(&Folder::with(&[]), "yes | unbang check -");
    assert!(run.code == 2 && run.out.contains("larger than the limit"), "{}", run.out);
}

#[test]
fn awkward_pages_within_the_limits_are_checked_and_fixed() {
    let distinct = |end: &str| (0..20_000).map(|n| format!("<a href=#!/{n}>{end}")).collect::<String>();
    for markup in [
        "<b>".repeat(1_000_000) + &"</i>".repeat(100_000),
        "<noscript>".repeat(20_000),
        "<template></template><svg/>".repeat(10_000),
        format!("<a href='#!/{}'>", "{{".repeat(300_000)),
        distinct(""),
        distinct("\n"),
    ] {
        let folder = Folder::with(&[("a.html", &(markup + "<a href='#!/last'>"))]);
        assert!(capped(&folder, "unbang check .").out.contains(" /last (certain)"));
        assert_eq!(capped(&folder, "unbang fix . --write").code, 0);
        assert!(folder.read("a.html").ends_with("<a href='/last'>"));
    }
}
