//! A report to paste into a ticket. Text from a page goes only into code spans, where no tracker
//! makes markup, links or mentions of it.

use crate::address::Confidence;
use crate::advice::{Advice, glossary};
use crate::report::{BrokenLink, LeftoverGroup, Link, Page, Report, SiteRoute, Verdict};
use crate::wording::{moment, name_of, some_of};

const SCORE_MEANING: &str = "It is the percentage of pages with no “#!” link, and says nothing of “#/”.";

pub fn render(report: &Report) -> String {
    let mut blocks = Vec::new();
    add_advice(&mut blocks, report);
    blocks.extend(report.not_checked.iter().flatten().map(|note| format!("Not checked: {}", code(note))));
    let has_news =
        |page: &&Page| !page.findings.is_empty() || !page.not_checked.is_empty() || report.pages.len() == 1;
    for page in report.pages.iter().filter(has_news) {
        add_page(&mut blocks, page);
    }
    add_site(&mut blocks, report);
    let terms = glossary::terms(report).into_iter();
    let terms: Vec<_> = terms.map(|term| format!("- **{}**: {}", term.name, prose(term.meaning))).collect();
    blocks.extend(["## Words in this report".into(), terms.join("\n")]);
    blocks.join("\n\n") + "\n"
}

fn add_advice(blocks: &mut Vec<String>, report: &Report) {
    let advice = Advice::of(report);
    blocks.push(format!("# {}: {}", advice.label, prose(&advice.headline)));
    let date = report.date.as_deref().map(|date| format!(" on {}", prose(&moment(date))));
    blocks.push(format!("Checked with unbang{}.", date.unwrap_or_default()));
    let sentences = [advice.explanation.into(), advice.extent.join(" ")];
    blocks.extend(sentences.iter().filter(|text| !text.is_empty()).map(|text| prose(text)));
    blocks.extend(report.score.map(|score| format!("Score: {score} of 100. {SCORE_MEANING}")));
    let steps = advice.steps.iter().zip(1..).map(|(step, number)| format!("{number}. {}", prose(step)));
    if !advice.steps.is_empty() {
        blocks.extend(["## What to do".into(), steps.collect::<Vec<_>>().join("\n")]);
    }
}

fn add_page(blocks: &mut Vec<String>, page: &Page) {
    blocks.push(format!("## {}", code(page.name())));
    // “No hash-bang links” would read as all-clear above a table of `#/` links.
    let has_only_other_links = page.verdict == Verdict::Pass && !page.links.is_empty();
    let summary = if has_only_other_links { String::new() } else { format!("{}. ", page.summary) };
    blocks.push((summary + &page.source.description).trim_end().into());
    // A table for each class of link, so that each count is that of the rows under it.
    for finding in page.findings.iter().filter(|finding| finding.class.is_some()) {
        let rows: String = page
            .links
            .iter()
            .filter(|link| Some(link.class) == finding.class)
            .map(|link| row(link, page))
            .collect();
        blocks.push(format!("### {} ({})", prose(&finding.title), finding.count));
        blocks.push(format!("| Link | Text | Real path | Count | Found in |\n|---|---|---|---|---|{rows}"));
    }
    let notices = page.findings.iter().filter(|finding| finding.class.is_none()).map(|finding| {
        let samples: Vec<_> = finding.samples.iter().map(|sample| code(sample)).collect();
        format!("- Notice: {} ({}). {}", prose(&finding.title), samples.join(", "), prose(&finding.advice))
    });
    let notes: Vec<_> = notices
        .chain(page.not_checked.iter().map(|note| format!("- Not checked: {}", prose(&note.to_string()))))
        .collect();
    blocks.extend((!notes.is_empty()).then(|| notes.join("\n")));
}

fn add_site(blocks: &mut Vec<String>, report: &Report) {
    let routes: String = report.routes.iter().flatten().map(route_row).collect();
    if !routes.is_empty() {
        blocks.extend([
            "## Routes".into(),
            format!("| Route | Title | Real path | State |\n|---|---|---|---|{routes}"),
        ]);
    }
    let broken: String = report.broken_links.iter().flatten().map(broken_row).collect();
    if !broken.is_empty() {
        blocks.extend([
            "## Broken links".into(),
            format!("| Address | Problem | Linked from |\n|---|---|---|{broken}"),
        ]);
    }
    for group in LeftoverGroup::all(report.leftovers.as_deref().unwrap_or_default()) {
        let list: Vec<_> = group
            .leftovers
            .iter()
            .map(|found| format!("- {} {}", code(&found.address), code(&found.detail)))
            .collect();
        blocks.extend([format!("## {}", prose(group.title)), prose(group.advice), list.join("\n")]);
    }
}

/// A route's own verdict is about its links, and would read as if the route were fine.
fn route_row(route: &SiteRoute) -> String {
    let real = cell(route.suggested.as_deref().unwrap_or_default());
    let state = match &route.reason {
        _ if route.is_dead => "Dead route".into(),
        Some(reason) => format!("Unknown: {}", prose(reason)),
        None => "Hidden from crawlers".into(),
    };
    format!("\n| {} | {} | {real} | {state} |", cell(&route.address), cell(&route.title))
}

fn broken_row(link: &BrokenLink) -> String {
    let sources = some_of(link.from.iter().map(|from| cell(from)));
    format!("\n| {} | {} | {sources} |", cell(&link.address), link.problem())
}

fn row(link: &Link, page: &Page) -> String {
    let real = match link.suggested.as_ref().zip(link.confidence) {
        Some((suggested, Confidence::Certain)) => format!("{} (certain)", cell(suggested)),
        Some((suggested, confidence)) => {
            format!("{} ({}) {}", cell(suggested), name_of(confidence), prose(&link.reason))
        }
        None => prose(&link.reason),
    };
    let mut lines: Vec<_> = link.places.iter().map(|place| place.line).collect();
    lines.dedup();
    let label = ["", ", line ", ", lines "][lines.len().min(2)];
    let lines = some_of(lines.iter().map(u32::to_string));
    let is_on_one_side =
        page.source.rendered && page.source.served.is_some() && link.served.min(link.rendered) == 0;
    let only = if is_on_one_side { " only" } else { "" };
    format!(
        "\n| {} | {} | {real} | {} | {}{only}{label}{lines} |",
        cell(&link.href),
        cell(&link.text),
        link.count(),
        link.seen_in()
    )
}

/// A code span on one line, fenced by more backticks than the text holds.
pub fn code(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control(), " ");
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
    match text.trim() {
        "" => String::new(),
        text if fence.len() == 1 => format!("`{text}`"),
        text => format!("{fence} {text} {fence}"),
    }
}

/// A code span inside a table, where a pipe would end the cell. Parsers disagree on a backslash
/// before an escaped pipe, so a space parts the two.
pub fn cell(text: &str) -> String {
    code(&text.replace("\\|", "\\ |")).replace('|', "\\|")
}

/// unbang's own sentences, which may name tags.
pub fn prose(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        escaped.extend("\\`*_[]<>|&".contains(character).then_some('\\'));
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}
