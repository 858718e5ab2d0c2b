//! Verify's results for a terminal.

use crate::cli::terminal::{BLUE, GREEN, RED, YELLOW, inert, paint};
use crate::report::Verdict;
use crate::verify::{Check, LineChange, RouteResult, Verification};
use crate::wording::{moment, name_of};

const SHOWN_ROWS: usize = 6;

pub fn verification(all: &Verification) -> String {
    let mut routes: Vec<_> = all.routes.iter().collect();
    // The worst come last, next to the verdict.
    routes.sort_by_key(|route| route.verdict);
    let mut text: String = routes.into_iter().map(route).collect();
    for other in all.addresses.iter().filter(|other| other.check.verdict != Verdict::Pass) {
        text +=
            &format!("{}: {}\n{}", label(other.check.verdict), inert(&other.address), check(&other.check));
    }
    text.push('\n');
    text.extend(all.notes.iter().map(|note| format!("{}: {}\n", paint(YELLOW, "note"), inert(note))));
    text.extend(all.missing.iter().map(|step| format!("{}: {step}\n", paint(BLUE, "to do"))));
    if let Some(old) = &all.baseline {
        text +=
            &format!("Compared with {} as it was on {}.\n", inert(&old.site), inert(&moment(&old.started)));
    }
    text + &format!("{}: {}\n", label(all.verdict), all.summary)
}

fn label(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Pass => GREEN,
        Verdict::Unknown => YELLOW,
        Verdict::Fail => RED,
    };
    paint(style, name_of(verdict))
}

fn check(check: &Check) -> String {
    format!("  {}: {}\n", check.name, inert(&check.evidence))
}

/// Beside a failure, the checks that wait for it say nothing new.
fn route(route: &RouteResult) -> String {
    let mut text = format!("{}: {} → {}\n", label(route.verdict), inert(&route.old), inert(&route.path));
    let mut worst: Vec<_> = route
        .checks
        .iter()
        .filter(|one| one.verdict == route.verdict && one.verdict != Verdict::Pass)
        .collect();
    worst.dedup_by_key(|one| &one.evidence);
    text.extend(worst.into_iter().map(check));
    let changed =
        route.sides.iter().filter(|row| row.change == LineChange::Changed && route.verdict == Verdict::Fail);
    for row in changed.take(SHOWN_ROWS) {
        for (style, sign, line) in [(RED, '-', &row.old), (GREEN, '+', &row.new)] {
            if !line.is_empty() {
                text += &format!("    {} {}\n", paint(style, sign), inert(line));
            }
        }
    }
    text.extend(route.notes.iter().map(|note| format!("  {}: {}\n", paint(YELLOW, "note"), inert(note))));
    text
}
