//! SARIF 2.1.0, for code scanning in CI.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::report::{Page, Report, Severity, Verdict};
use crate::rules::RULES;

const NOT_IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn render(report: &Report) -> Value {
    let rules = RULES.map(|rule| {
        json!({
            "id": rule.id,
            "shortDescription": { "text": rule.title },
            "help": { "text": rule.advice },
            "defaultConfiguration": { "level": level(rule.severity) },
        })
    });
    let unknown = || report.pages.iter().filter(|page| page.verdict == Verdict::Unknown);
    let notifications = unknown().map(|page| {
        json!({ "level": "error", "message": message(&page.notes()), "locations": [location(page, None)] })
    });
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "unbang", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "columnKind": "unicodeCodePoints",
            "invocations": [{
                "executionSuccessful": unknown().next().is_none(),
                "toolExecutionNotifications": notifications.collect::<Vec<_>>(),
            }],
            "results": report.pages.iter().flat_map(results).collect::<Vec<_>>(),
        }],
    })
}

/// One result for each place of a link, and one for each finding that is not about links.
fn results(page: &Page) -> Vec<Value> {
    let mut results = Vec::new();
    for finding in &page.findings {
        let mut add = |text: &str, region| {
            results.push(json!({
                "ruleId": finding.rule,
                "level": level(finding.severity),
                "message": message(text),
                "locations": [location(page, Some(region))],
            }));
        };
        let Some(class) = finding.class else {
            add(&format!("{}: {}. {}", finding.title, finding.samples.join(", "), finding.advice), (1, 1));
            continue;
        };
        for link in page.links.iter().filter(|link| link.class == class) {
            let real = link.suggested.as_ref().map(|real| format!("Real path: {real}. ")).unwrap_or_default();
            let text = format!("{}: {}. {real}{}", finding.title, link.href, link.reason);
            link.places.iter().for_each(|place| add(&text, (place.line, place.column)));
        }
    }
    results
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Standard => "error",
        Severity::Notice => "note",
    }
}

/// In a SARIF message, square brackets make a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]") })
}

fn location(page: &Page, region: Option<(u32, u32)>) -> Value {
    let path = page.name().replace(std::path::MAIN_SEPARATOR, "/");
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    let uri = format!("{scheme}{}", utf8_percent_encode(path.trim_start_matches("./"), NOT_IN_A_PATH));
    let mut physical = json!({ "artifactLocation": { "uri": uri } });
    if let Some((line, column)) = region {
        physical["region"] = json!({ "startLine": line, "startColumn": column });
    }
    json!({ "physicalLocation": physical })
}
