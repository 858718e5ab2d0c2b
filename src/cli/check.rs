use super::inputs::Inputs;
use super::output::Output;
use super::{Outcome, terminal, text};
use crate::report::Report;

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
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub fn run(self) -> Outcome {
        let results = terminal::map_with_progress(&self.inputs.find()?, |input| {
            // Source lines are drawn now, so that no file stays in memory.
            let audited = input.check(|_, html, page| {
                Ok((if self.output.is_text() { text::findings(&page, html) } else { String::new() }, page))
            });
            audited.unwrap_or_else(|error| (String::new(), input.unknown(error.to_string())))
        });
        let (findings, pages): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        let report = Report::new(pages);
        self.output.print(&report, |out| {
            findings
                .iter()
                .chain([&text::ending(&report)])
                .try_for_each(|text| out.write_all(text.as_bytes()))
        })
    }
}
