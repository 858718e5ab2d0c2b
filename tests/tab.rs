//! A page open in a browser: which answers may stand for its served HTML.

use unbang::page::tab::{LiveDocument, Served, ServedAnswer, ServedOutcome, Snapshot, check_tab};
use unbang::report::{Page, Verdict};

const URL: &str = "https://example.com/account";
const ACCOUNT: &str = "<title>Account</title><a href='/a'>A</a>";

fn check(outcome: ServedOutcome, answer: Option<(u16, &str)>) -> Page {
    let live =
        LiveDocument { url: URL.into(), base: URL.into(), charset: "UTF-8".into(), html: ACCOUNT.into() };
    let snapshot = Snapshot { url: URL.into(), documents: vec![live], foreign_frames: 0, too_large: false };
    let answer = answer.map(|(status, html)| ServedAnswer {
        url: URL.into(),
        status,
        loaded_size: ACCOUNT.len(),
        html: html.into(),
    });
    check_tab(&snapshot, Some(&Served { outcome, answer }), None).unwrap()
}

#[test]
fn the_same_page_again_passes() {
    assert_eq!(check(ServedOutcome::Requested, Some((200, ACCOUNT))).verdict, Verdict::Pass);
}

#[test]
fn any_other_answer_is_unknown_with_its_cause() {
    for (outcome, answer, cause) in [
        (ServedOutcome::Requested, Some((401, ACCOUNT)), "status 401"),
        (
            ServedOutcome::Requested,
            Some((200, "<title>Sign in</title><input type=password>")),
            "different page",
        ),
        (ServedOutcome::Redirected, None, "redirected"),
        (ServedOutcome::TimedOut, None, "too long"),
        (ServedOutcome::Failed, None, "failed"),
        (ServedOutcome::TooLarge, None, "larger than the limit"),
        (ServedOutcome::Pending, None, "still being read"),
        (ServedOutcome::StillLoading, None, "not finished loading"),
    ] {
        let page = check(outcome, answer);
        assert!(
            page.verdict == Verdict::Unknown && page.notes().contains(cause),
            "{cause}: {}",
            page.notes()
        );
    }
}
