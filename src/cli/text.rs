//! Findings as a compiler would show them.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::terminal::{BLUE, GREEN, RED, YELLOW, inert, paint};
use crate::address::{Confidence, from_path};
use crate::advice::{Advice, NextStep, Situation, Tone};
use crate::html::Html;
use crate::report::{Finding, LeftoverGroup, Link, Note, Page, Place, Report, Severity, SiteRoute, Verdict};
use crate::wording::{count, name_of, some_of};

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
    text + &notices(page)
}

/// The findings that no link raises.
fn notices(page: &Page) -> String {
    let mut text = String::new();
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
    let advice = real_path(link.suggested.as_deref(), link.confidence).unwrap_or_else(|| name_of(link.kind));
    format!(
        "{gutter}{arrow} {}:{}:{}\n{gutter} {bar}\n{number} {bar} {before}{href}{after}\n{gutter} {bar} {marks} {advice}\n\
         {gutter} {equals} {}\n\n",
        inert(page.name()),
        place.line,
        place.column,
        link.reason,
    )
}

fn real_path(suggested: Option<&str>, confidence: Option<Confidence>) -> Option<String> {
    let confidence = confidence.map(|confidence| format!(" ({})", name_of(confidence))).unwrap_or_default();
    Some(paint(GREEN, inert(from_path(suggested?))) + &confidence)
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

/// A whole site audit. Its pages have no source file to quote.
pub fn site(report: &Report) -> String {
    let mut text: String = report.pages.iter().map(site_page).collect();
    let routes: String = report.routes.iter().flatten().map(route).collect();
    if !routes.is_empty() {
        text += &format!("{}\n{routes}\n", paint(BLUE, "routes:"));
    }
    for link in report.broken_links.iter().flatten() {
        let sources = some_of(link.from.iter().map(|from| inert(from_path(from)).into()));
        let (level, arrow) = (paint(YELLOW, "broken"), paint(BLUE, "-->"));
        text += &format!(
            "{level}: {}  {}\n {arrow} {sources}\n\n",
            inert(from_path(&link.address)),
            link.problem()
        );
    }
    for group in LeftoverGroup::all(report.leftovers.as_deref().unwrap_or_default()) {
        text += &format!("{}: {}\n", paint(YELLOW, "notice"), group.title);
        for found in &group.leftovers {
            text += &format!("  {}  {}\n", inert(from_path(&found.address)), inert(&found.detail));
        }
        text += &format!("  {} {}\n\n", paint(BLUE, "="), group.advice);
    }
    text + &ending(report)
}

fn site_page(page: &Page) -> String {
    let mut text = String::new();
    for finding in page.findings.iter().filter(|finding| finding.class.is_some()) {
        text += &format!("{} {} {}\n", heading(finding), paint(BLUE, "-->"), inert(page.name()));
        for link in page.links.iter().filter(|link| Some(link.class) == finding.class) {
            let real = real_path(link.suggested.as_deref(), link.confidence);
            let real = real.map_or_else(|| inert(&link.reason).into(), |real| format!("→ {real}"));
            text += &format!("  {}  “{}”  {real}\n", inert(&link.href), inert(&link.text));
        }
        text.push('\n');
    }
    text + &notices(page)
}

fn route(route: &SiteRoute) -> String {
    let parts = [
        Some(inert(from_path(&route.address)).into()),
        real_path(route.suggested.as_deref(), route.confidence).map(|real| format!("→ {real}")),
        Some(&route.title).filter(|title| !title.is_empty()).map(|title| format!("“{}”", inert(title))),
        route
            .is_dead
            .then_some("Dead route")
            .or(route.reason.as_deref())
            .map(|state| paint(YELLOW, inert(state))),
        route.landed.as_ref().map(|landed| format!("goes on to {}", inert(from_path(landed)))),
    ];
    format!("  {}\n", parts.into_iter().flatten().collect::<Vec<_>>().join("  "))
}

/// What was not checked, the advice, then the verdict.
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
    for note in report.not_checked.iter().flatten() {
        text += &format!("{}: {}\n", paint(YELLOW, "note"), inert(note));
    }
    text + &conclusion(report)
}

fn conclusion(report: &Report) -> String {
    let advice = Advice::of(report);
    let style = match advice.tone {
        Tone::Green => GREEN,
        Tone::Amber => YELLOW,
        Tone::Red => RED,
    };
    let verdict = format!("{}: {}.", paint(style, name_of(report.verdict)), report.summary);
    if matches!(advice.situation, Situation::Clean | Situation::Unknown) {
        return verdict + "\n";
    }
    let mut text = format!("{}: {}\n", paint(style, "advice"), advice.explanation);
    for (step, number) in advice.steps.iter().zip(1..) {
        text += &format!("  {number}. {step}\n");
    }
    text += match advice.actions.first() {
        Some(NextStep::Fix) => "  `unbang migrate` makes the move in the app’s source.\n",
        Some(NextStep::Audit) => "  `unbang audit` checks the whole site, with its scripts running.\n",
        _ => "",
    };
    // The last line is the one that people read, so a pass never stands there alone.
    let headline =
        (advice.headline != report.summary).then(|| paint(style, format!(" {}.", advice.headline)));
    format!("{text}\n{verdict}{}\n", headline.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::{BrokenLink, Reach, ServedFrom};

    #[test]
    fn a_site_is_printed_without_source_files_and_ends_with_its_reach() {
        let html = Html::served(b"<a href='#/cart'>Cart</a>", None).unwrap();
        let check = crate::PageCheck::new("https://example.com/".parse().unwrap());
        let route = r#"{"address": "https://example.com/#/cart", "target": "", "suggested": "https://example.com/cart",
            "confidence": "certain", "verdict": "pass", "title": "Your\u001b cart", "links": []}"#;
        let report = Report {
            reach: Some(Reach { screens: 2, reachable: 1 }),
            routes: Some(vec![serde_json::from_str(route).unwrap()]),
            broken_links: Some(vec![BrokenLink {
                address: "/old".into(),
                status: Some(404),
                from: vec!["/".into(); 7],
            }]),
            not_checked: Some(vec!["The limit was reached.".into()]),
            ..Report::new(vec![check.served(&html, ServedFrom::Request).run().unwrap()])
        };
        let text = anstream::adapter::strip_str(&site(&report)).to_string();
        for line in [
            "  #/cart  “Cart”  → /cart (certain)\n",
            "  /#/cart  → /cart (certain)  “Your\u{fffd} cart”\n",
            "broken: /old  The server answers 404.\n --> /, /, /, /, / and 2 more\n",
            "note: The limit was reached.\n",
        ] {
            assert!(text.contains(line), "{text}");
        }
        assert!(text.ends_with("pass: No hash-bang links. A crawler reaches 1 of 2 screens.\n"), "{text}");
    }
}
