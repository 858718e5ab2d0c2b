//! Verify's results as files.

use super::{Check, LineChange, Verification};
use crate::formats::csv;
use crate::formats::markdown::{cell, code, prose};
use crate::report::Verdict;
use crate::wording::{moment, name_of};

impl Verification {
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain data") + "\n"
    }

    /// One row a check. A note has no verdict.
    pub fn to_csv(&self) -> String {
        let checked = |old: &str, path: &str, Check { name, verdict, evidence, advice, .. }: &Check| {
            [old, path, name, &name_of(*verdict), evidence, advice.unwrap_or("")].map(str::to_owned)
        };
        let noted = |old: &str, path: &str, note: &str| [old, path, "Note", "", note, ""].map(str::to_owned);
        let mut rows = Vec::new();
        for route in &self.routes {
            rows.extend(route.checks.iter().map(|check| checked(&route.old, &route.path, check)));
            rows.extend(route.notes.iter().map(|note| noted(&route.old, &route.path, note)));
        }
        rows.extend(self.addresses.iter().map(|other| checked(&other.address, &other.address, &other.check)));
        rows.extend(self.notes.iter().map(|note| noted("", "", note)));
        csv::write(&["old address", "real path", "check", "verdict", "evidence", "missing step"], rows)
    }

    /// Evidence quotes pages, so it is set as code.
    pub fn to_markdown(&self) -> String {
        let list =
            |items: Vec<String>| items.iter().map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n");
        let mut blocks = vec![format!("# {}: {}", name_of(self.verdict), prose(&self.summary))];
        blocks.push(match &self.baseline {
            Some(old) => format!(
                "{} against {} as it was on {}.",
                code(&self.site),
                code(&old.site),
                prose(&moment(&old.started))
            ),
            None => code(&self.site),
        });
        let mut section = |title: &str, body: String| {
            blocks.extend((!body.is_empty()).then(|| format!("## {title}\n\n{body}")))
        };
        section("Still to do", list(self.missing.iter().map(|step| prose(step)).collect()));
        let finding = |check: &Check| {
            format!("{} ({}): {}", prose(check.name), name_of(check.verdict), code(&check.evidence))
        };
        for route in &self.routes {
            let findings = route.checks.iter().filter(|check| check.verdict != Verdict::Pass).map(finding);
            let mut body = list(
                findings.chain(route.notes.iter().map(|note| format!("Note: {}", code(note)))).collect(),
            );
            let changed = route.sides.iter().filter(|row| row.change == LineChange::Changed);
            let rows: String =
                changed.map(|row| format!("\n| {} | {} |", cell(&row.old), cell(&row.new))).collect();
            if !rows.is_empty() {
                body += &format!("\n\n| Before | After |\n|---|---|{rows}");
            }
            section(&format!("{} ({})", code(&route.path), name_of(route.verdict)), body);
        }
        let others = self.addresses.iter().filter(|other| other.check.verdict != Verdict::Pass);
        section(
            "Other addresses",
            list(others.map(|other| format!("{} {}", code(&other.address), finding(&other.check))).collect()),
        );
        section("Notes", list(self.notes.iter().map(|note| code(note)).collect()));
        let passed = self.routes.iter().filter(|route| route.verdict == Verdict::Pass);
        section(
            "Passed",
            list(passed.map(|route| format!("{} → {}", code(&route.old), code(&route.path))).collect()),
        );
        blocks.join("\n\n") + "\n"
    }
}
