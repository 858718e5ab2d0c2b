//! Findings as a compiler would show them.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::terminal::{BLUE, GREEN, RED, YELLOW, inert, paint};
use crate::address::from_path;
use crate::html::Html;
use crate::report::{Finding, Link, Note, Page, Place, Report, Severity, Verdict};
use crate::wording::{count, name_of};

/// How much of a long line is shown on each side of a link.
const CONTEXT_BYTES: usize = 60;

pub fn findings(page: &Page, html: &Html<'_>) -> String {
    let mut text = String::new();
    let mut places = Vec::new();
    for finding in &page.findings {
        let links = page.links.iter().filter(|link| Some(link.class) == finding.class);
        places.extend(links.flat_map(|link| link.places.iter().map(move |place| (place, link, finding))));
    }
    places.sort_by_key(|(place, ..)| place.bytes.start);
    for (place, link, finding) in places {
        text += &heading(finding);
        text += &excerpt(page, html, link, place);
    }
    for finding in page.findings.iter().filter(|finding| finding.class.is_none()) {
        let (arrow, equals) = (paint(BLUE, "-->"), paint(BLUE, "="));
        let (name, samples) = (inert(page.name()), finding.samples.join(", "));
        text += &format!(
            "{} {arrow} {name}: {}\n  {equals} {}\n\n",
            heading(finding),
            inert(&samples),
            finding.advice
        );
    }
    text
}

fn heading(finding: &Finding) -> String {
    let (style, level) =
        if finding.severity == Severity::Standard { (RED, "error") } else { (YELLOW, "notice") };
    format!("{}: {}\n", paint(style, format!("{level}[{}]", finding.rule)), finding.title)
}

fn excerpt(page: &Page, html: &Html<'_>, link: &Link, place: &Place) -> String {
    let [before, href, after] = line_around(html, &place.bytes);
    let gutter = " ".repeat(place.line.to_string().len());
    let [arrow, bar, number, equals] =
        ["-->", "|", &place.line.to_string(), "="].map(|sign| paint(BLUE, sign));
    let marks = " ".repeat(before.width()) + &paint(RED, "^".repeat(href.width().max(1)));
    let advice = match link.suggested.as_deref().zip(link.confidence) {
        Some((real, confidence)) => {
            format!("{} ({})", paint(GREEN, inert(from_path(real))), name_of(confidence))
        }
        None => name_of(link.kind),
    };
    format!(
        "{gutter}{arrow} {}:{}:{}\n{gutter} {bar}\n{number} {bar} {before}{href}{after}\n{gutter} {bar} {marks} {advice}\n\
         {gutter} {equals} {}\n\n",
        inert(page.name()),
        place.line,
        place.column,
        link.reason,
    )
}

/// The line before, in and after `range`, with `…` where a long one is cut.
fn line_around(html: &Html<'_>, range: &Range<usize>) -> [String; 3] {
    let bytes = html.bytes();
    let (from, to) = (range.start.saturating_sub(CONTEXT_BYTES), bytes.len().min(range.end + CONTEXT_BYTES));
    let start = memchr::memrchr2(b'\n', b'\r', &bytes[from..range.start]).map(|end| from + end + 1);
    let end = memchr::memchr2(b'\n', b'\r', &bytes[range.end..to]).map(|end| range.end + end);
    let show = |range: Range<usize>| inert(html.written(&range).trim_matches('\u{fffd}')).into_owned();
    let dots = |is_cut: bool| if is_cut { "…" } else { "" };
    [
        format!("{}{}", dots(start.is_none() && from > 0), show(start.unwrap_or(from)..range.start)),
        show(range.clone()),
        show(range.end..end.unwrap_or(to)) + dots(end.is_none() && to < bytes.len()),
    ]
}

/// What was not checked, then the verdict.
pub fn ending(report: &Report) -> String {
    let mut text = String::new();
    let mut without_address = 0_u32;
    for page in &report.pages {
        for note in &page.not_checked {
            if page.verdict != Verdict::Unknown
                && matches!(note, Note::AbsoluteLinks(_) | Note::AbsoluteHashBangLinks(_))
            {
                without_address += 1;
            } else {
                let level = if page.verdict == Verdict::Unknown { "unknown" } else { "note" };
                text += &format!(
                    "{}: {}: {}\n",
                    paint(YELLOW, level),
                    inert(page.name()),
                    inert(&note.to_string())
                );
            }
        }
    }
    if without_address > 0 {
        let files = count(without_address, "file");
        text += &format!(
            "{}: Absolute links in {files} could not be judged. Give the site’s address with --url.\n",
            paint(YELLOW, "note")
        );
    }
    let style = match report.verdict {
        Verdict::Pass => GREEN,
        Verdict::Unknown => YELLOW,
        Verdict::Fail => RED,
    };
    text + &format!("{}: {}.\n", paint(style, name_of(report.verdict)), report.summary)
}
