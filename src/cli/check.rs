use super::inputs::{Input, Inputs};
use super::output::Output;
use super::{CommandResult, terminal, text};
use crate::page::Clashes;
use crate::report::{Page, Report};

const EXAMPLES: &str = "\
Examples:
  unbang check index.html --url https://example.com/
  unbang check dist --url https://example.com/shop/ --exclude 'vendor/' --format json
  curl -s https://example.com/ | unbang check - --url https://example.com/

Exit status: 0 pass, 1 fail, 2 something could not be checked or the usage is wrong.";

/// List the hash-bang links in HTML files, with their real paths
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckCommand {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
}

impl CheckCommand {
    pub fn run(self) -> CommandResult {
        let inputs = self.inputs.find()?;
        let mut results =
            terminal::map_with_progress(&inputs, |input| self.check(input, &Clashes::default()));
        let clashes = self.inputs.clashes(results.iter().map(|(_, page)| page));
        for (input, result) in inputs.iter().zip(&mut results) {
            if clashes.mark(&mut result.1.links) && self.output.is_text() {
                *result = self.check(input, &clashes);
            }
        }
        let (findings, pages): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        let report = Report::new(pages);
        self.output.print(&report, |out| {
            findings
                .iter()
                .chain([&text::ending(&report)])
                .try_for_each(|text| out.write_all(text.as_bytes()))
        })
    }

    /// Gives the findings as text too, so that no file stays in memory.
    fn check(&self, input: &Input, clashes: &Clashes) -> (String, Page) {
        let checked = input.check(|_, html, mut page| {
            clashes.mark(&mut page.links);
            Ok((if self.output.is_text() { text::findings(&page, html) } else { String::new() }, page))
        });
        checked.unwrap_or_else(|error| (String::new(), input.unknown(error.to_string())))
    }
}
