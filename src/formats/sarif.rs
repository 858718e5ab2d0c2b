//! SARIF 2.1.0, for code scanning in CI, within the limits that GitHub sets on an upload.

use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::report::{Finding, Link, Page, Place, Report, Severity, Verdict};
use crate::rules::RULES;
use crate::wording::count;

/// GitHub refuses a run with more.
pub const MOST_RESULTS: usize = 25_000;
/// With these two, a log stays small: GitHub takes 10 MB, compressed.
const MOST_UNKNOWN_PAGES: usize = 1_000;
const QUOTED_CHARS: usize = 200;

pub const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const NOT_IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// One place of a link, or one finding that is not about links.
struct Hit<'a> {
    page: &'a Page,
    finding: &'a Finding,
    link: Option<&'a Link>,
    place: Option<&'a Place>,
}

/// Writes one result at a time. The rules in `denied` are errors, and errors come first.
pub fn write(report: &Report, denied: &[String], out: &mut dyn Write) -> io::Result<()> {
    let level = |id: &str, severity| {
        if severity == Severity::Standard || denied.iter().any(|rule| rule == id) { "error" } else { "note" }
    };
    let rules = RULES.map(|rule| {
        json!({
            "id": rule.id,
            "shortDescription": { "text": rule.title },
            "fullDescription": { "text": rule.advice },
            "help": { "text": rule.advice },
            "defaultConfiguration": { "level": level(rule.id, rule.severity) },
        })
    });
    let tool =
        json!({ "driver": { "name": "unbang", "version": env!("CARGO_PKG_VERSION"), "rules": rules } });
    write!(out, r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"tool":{tool},"#)?;
    write!(out, r#""columnKind":"unicodeCodePoints","results":["#)?;

    let mut hits = ["error", "note"].into_iter().flat_map(|wanted| {
        let all = report.pages.iter().flat_map(hits_in);
        all.filter(move |hit| level(&hit.finding.rule, hit.finding.severity) == wanted)
            .map(move |hit| (hit, wanted))
    });
    for (index, (hit, level)) in hits.by_ref().take(MOST_RESULTS).enumerate() {
        write!(out, "{}\n{}", if index == 0 { "" } else { "," }, hit.result(level))?;
    }
    // A page that could not be checked is a fact about the site: the run itself went well.
    let invocation = json!({ "executionSuccessful": true, "toolExecutionNotifications": notifications(report, hits.count()) });
    writeln!(out, "\n],\"invocations\":[{invocation}]}}]}}")
}

fn hits_in(page: &Page) -> impl Iterator<Item = Hit<'_>> {
    page.findings.iter().flat_map(move |finding| {
        let links = page.links.iter().filter(|link| Some(link.class) == finding.class);
        let places = links.flat_map(|link| {
            // A link that only the live page has is in no line of the file.
            let places = link.places.iter().map(Some).chain(link.places.is_empty().then_some(None));
            places.map(move |place| (Some(link), place))
        });
        let whole_page = finding.class.is_none().then_some((None, None));
        places.chain(whole_page).map(move |(link, place)| Hit { page, finding, link, place })
    })
}

impl Hit<'_> {
    fn result(&self, level: &str) -> Value {
        let Finding { rule, title, samples, advice, .. } = self.finding;
        let text = match self.link {
            Some(link) => {
                let real = link.suggested.as_ref().map(|real| format!("Real path: {}. ", shorten(real)));
                format!("{title}: {}. {}{}", shorten(&link.href), real.unwrap_or_default(), link.reason)
            }
            None => format!("{title}: {}. {advice}", shorten(&samples.join(", "))),
        };
        let mut location = location(self.page);
        let (line, column) = self.place.map_or((1, 1), |place| (place.line, place.column));
        location["physicalLocation"]["region"] = json!({ "startLine": line, "startColumn": column });
        json!({ "ruleId": rule, "level": level, "message": message(&text), "locations": [location] })
    }
}

fn notifications(report: &Report, results_left_out: usize) -> Vec<Value> {
    let warning = |text: &str| json!({ "level": "warning", "message": message(text) });
    let mut unknown = report.pages.iter().filter(|page| page.verdict == Verdict::Unknown);
    let mut notifications = Vec::new();
    for page in unknown.by_ref().take(MOST_UNKNOWN_PAGES) {
        let mut notification = warning(&page.notes());
        notification["locations"] = json!([location(page)]);
        notifications.push(notification);
    }
    for (left_out, noun) in [(unknown.count(), "more unknown page"), (results_left_out, "more result")] {
        if left_out > 0 {
            let more = count(left_out as u64, noun);
            notifications
                .push(warning(&format!("This log leaves out {more}. The JSON report has them all.")));
        }
    }
    notifications
}

pub fn shorten(text: &str) -> String {
    text.char_indices().nth(QUOTED_CHARS).map_or_else(|| text.into(), |(cut, _)| format!("{}…", &text[..cut]))
}

/// In a SARIF message, square brackets make a link, and braces a placeholder.
pub fn message(text: &str) -> Value {
    let text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

pub fn file_uri(file: &str) -> String {
    let path = file.replace(std::path::MAIN_SEPARATOR, "/");
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    format!("{scheme}{}", utf8_percent_encode(path.trim_start_matches("./"), NOT_IN_A_PATH))
}

fn location(page: &Page) -> Value {
    let uri = page.file.as_deref().map_or(page.url.clone(), file_uri);
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri } } })
}
