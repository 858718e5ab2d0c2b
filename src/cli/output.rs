//! How a command prints its report, and the exit status that follows from it.

use std::io::{self, IsTerminal, Write};

use clap::builder::PossibleValuesParser;

use super::{CommandResult, Exit, print, terminal};
use crate::formats;
use crate::report::{Report, Verdict};
use crate::rules::RULES;
use crate::wording::count;

#[derive(clap::Args)]
pub struct Output {
    /// How to write the results
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    format: Format,
    /// Exit with status 1 if this rule is raised, though it is only a notice; may be repeated
    #[arg(long, value_name = "RULE", value_parser = PossibleValuesParser::new(RULES.map(|rule| rule.id)))]
    deny: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Markdown,
    Sarif,
}

impl Output {
    pub fn is_text(&self) -> bool {
        self.format == Format::Text
    }

    /// `text` writes the command's own text format, and is called only if that was asked for.
    pub fn print(
        &self,
        report: &Report,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> CommandResult {
        let write = |out: &mut dyn Write| match self.format {
            Format::Text => text(out),
            Format::Json => formats::json::write(out, report),
            Format::Sarif => formats::sarif::write(report, &self.deny, out),
            Format::Csv => out.write_all(formats::csv::render(report).as_bytes()),
            Format::Markdown => out.write_all(formats::markdown::render(report).as_bytes()),
        };
        if !self.is_text() && io::stdout().is_terminal() {
            // A file keeps a page's control characters, but a terminal would act on them.
            let mut bytes = Vec::new();
            write(&mut bytes)?;
            let all = String::from_utf8_lossy(&bytes);
            print(|out| all.lines().try_for_each(|line| writeln!(out, "{}", terminal::inert(line))))?;
        } else {
            print(write)?;
        }
        if !self.is_text() {
            for page in report.pages.iter().filter(|page| page.verdict == Verdict::Unknown) {
                terminal::complain(&format!("{}: {}", page.name(), page.notes()));
            }
        }
        let denials = self.denials(report);
        denials.iter().for_each(|denial| terminal::complain(denial));
        Ok(match report.verdict {
            _ if !denials.is_empty() => Exit::Fail,
            Verdict::Pass => Exit::Pass,
            Verdict::Fail => Exit::Fail,
            Verdict::Unknown => Exit::Trouble,
        })
    }

    /// A sentence for each denied rule that was raised.
    fn denials(&self, report: &Report) -> Vec<String> {
        let denied = RULES.iter().filter(|rule| self.deny.iter().any(|id| id == rule.id));
        let denials = denied.filter_map(|rule| {
            let findings = report.pages.iter().flat_map(|page| &page.findings);
            let pages = findings.filter(|finding| finding.rule == rule.id).count() as u64;
            (pages > 0).then(|| format!("{} is denied, and was raised on {}.", rule.id, count(pages, "page")))
        });
        denials.collect()
    }
}
