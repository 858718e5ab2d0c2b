use super::inputs::Inputs;
use super::{Exit, Outcome, print, terminal, text};
use crate::formats;
use crate::report::{Report, Verdict};

const EXAMPLES: &str = "\
Examples:
  unbang check index.html --url https://example.com/
  unbang check dist --url https://example.com/shop/ --exclude 'vendor/' --format json
  curl -s https://example.com/ | unbang check - --url https://example.com/

Exit status: 0 pass, 1 fail, 2 something could not be checked or the usage is wrong.";

/// List the hash-bang links in HTML files, with their real paths
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    /// How to write the results
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Markdown,
    Sarif,
}

impl Check {
    pub fn run(self) -> Outcome {
        let results = terminal::map_with_progress(&self.inputs.find()?, |input| {
            // Source lines are drawn now, so that no file stays in memory.
            let audited = input.check(|_, html, page| {
                Ok((
                    if self.format == Format::Text { text::findings(&page, html) } else { String::new() },
                    page,
                ))
            });
            audited.unwrap_or_else(|error| (String::new(), input.unknown(error.to_string())))
        });
        let (findings, pages): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        let report = Report::new(pages);

        print(|out| match self.format {
            Format::Text => findings
                .iter()
                .chain([&text::ending(&report)])
                .try_for_each(|text| out.write_all(text.as_bytes())),
            Format::Json => serde_json::to_writer_pretty(&mut *out, &report)
                .map_err(Into::into)
                .and_then(|()| writeln!(out)),
            Format::Sarif => writeln!(out, "{:#}", formats::sarif::render(&report)),
            Format::Csv => out.write_all(formats::csv::render(&report).as_bytes()),
            Format::Markdown => out.write_all(formats::markdown::render(&report).as_bytes()),
        })?;
        if self.format != Format::Text {
            for page in report.pages.iter().filter(|page| page.verdict == Verdict::Unknown) {
                terminal::complain(&format!("{}: {}", page.name(), page.notes()));
            }
        }
        Ok(match report.verdict {
            Verdict::Pass => Exit::Pass,
            Verdict::Fail => Exit::Fail,
            Verdict::Unknown => Exit::Trouble,
        })
    }
}
