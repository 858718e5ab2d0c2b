use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use similar::TextDiff;

use super::inputs::{Input, Inputs};
use super::terminal::{self, GREEN, RED, inert, paint};
use super::{Exit, Outcome, files, kit, print};
use crate::address::Root;
use crate::html::Html;
use crate::map::{Lookup, RouteMap};
use crate::report::{Link, Page, Place};
use crate::rewrite;
use crate::wording::{DEPLOY_FIRST, count};

const EXAMPLES: &str = "\
Examples:
  unbang fix src --url https://example.com/shop/
  unbang fix src --url https://example.com/shop/ --write
  unbang fix src --url https://example.com/shop/ --map route-map.csv --write

Only certain and likely real paths are written. The other links are listed, each with its reason.
Exit status: 0, or 2 if a file could not be read or written, or the usage is wrong.";

/// Rewrite hash-bang links to their real paths. Prints a diff, and changes nothing without --write
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("url", |url| url.required(true)))]
pub struct Fix {
    #[command(flatten)]
    inputs: Inputs,
    /// Change the files. With - as PATH, print the corrected HTML in place of the diff
    #[arg(long)]
    write: bool,
    /// A route map, as JSON or CSV, whose paths replace the suggestions
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
}

struct Fixed {
    output: Vec<u8>,
    rewritten: usize,
    /// A line for each link that stays as it is.
    left: Vec<String>,
}

impl Fix {
    pub fn run(self) -> Outcome {
        let map = self.map.as_deref().map(|path| self.load_map(path)).transpose()?;
        let lookup = map.as_ref().map(RouteMap::lookup);
        let mut inputs = self.inputs.find()?;
        // A file that symbolic links lead to is fixed once, under its own name if that is among them.
        let mut seen = HashSet::new();
        inputs.sort_by_cached_key(|input| input.path.ancestors().filter(|path| path.is_symlink()).count());
        inputs.retain(|input| {
            input.path.is_dir() || input.path.canonicalize().map_or(true, |path| seen.insert(path))
        });

        let results = terminal::map_with_progress(&inputs, |input| {
            input.check(|file, html, page| self.fix(input, file, html, page, lookup.as_ref()))
        });
        print(|out| results.iter().flatten().try_for_each(|fixed| out.write_all(&fixed.output)))?;

        results.iter().flatten().flat_map(|fixed| &fixed.left).for_each(|line| terminal::say(line));
        let mut exit = Exit::Pass;
        for (input, error) in
            inputs.iter().zip(&results).filter_map(|(input, result)| Some((input, result.as_ref().err()?)))
        {
            terminal::complain(&format!("{}: {error}", input.name()));
            exit = Exit::Trouble;
        }
        terminal::say(&self.summary(results.iter().flatten()));
        Ok(exit)
    }

    fn load_map(&self, path: &Path) -> Outcome<RouteMap> {
        let site = self.inputs.url.as_ref().ok_or("--map needs --url")?;
        kit::load_map(path, &RouteMap::new(site, Root::of(site)), None)
    }

    fn fix(
        &self,
        input: &Input,
        file: &[u8],
        html: &Html<'_>,
        mut page: Page,
        map: Option<&Lookup<'_>>,
    ) -> Outcome<Fixed> {
        if let Some(map) = map {
            map.apply(&mut page);
        }
        let edits = rewrite::edits(html, &page);
        let fixed = if edits.is_empty() { file.into() } else { rewrite::apply(file, html, &edits)? };
        let output = if self.write && input.path == Path::new(files::STANDARD_INPUT) {
            fixed
        } else if edits.is_empty() {
            Vec::new()
        } else {
            if self.write {
                files::replace(&input.path, &fixed)
                    .map_err(|error| format!("It is unchanged, as it could not be written: {error}."))?;
            }
            diff(page.name(), html, file, &fixed)?
        };
        Ok(Fixed { output, rewritten: edits.len(), left: left_alone(&page) })
    }

    fn summary<'a>(&self, results: impl Iterator<Item = &'a Fixed>) -> String {
        let (mut links, mut files, mut left) = (0, 0, 0);
        for fixed in results {
            (links, files, left) =
                (links + fixed.rewritten, files + u64::from(fixed.rewritten > 0), left + fixed.left.len());
        }
        let left = if left > 0 {
            format!(" Left {} as listed above.", count(left as u64, "link"))
        } else {
            String::new()
        };
        let changes = format!("{} in {}", count(links as u64, "link"), count(files, "file"));
        match (links, self.write) {
            (0, _) => format!("No link was rewritten.{left}"),
            (_, true) => format!("Rewrote {changes}.{left} {DEPLOY_FIRST}"),
            (_, false) => format!("Would rewrite {changes}; add --write to do so.{left} {DEPLOY_FIRST}"),
        }
    }
}

fn left_alone(page: &Page) -> Vec<String> {
    let links = page.links.iter().filter(|link| rewrite::real_address(link).is_none());
    let mut places: Vec<_> =
        links.flat_map(|link| link.places.iter().map(move |place| (place, link))).collect();
    places.sort_by_key(|(place, _)| place.bytes.start);
    let line = |(place, link): (&Place, &Link)| {
        let guess =
            link.suggested.as_ref().map(|real| format!("{real} is only a guess. ")).unwrap_or_default();
        format!("{}:{}:{}: left {}: {guess}{}", page.name(), place.line, place.column, link.href, link.reason)
    };
    places.into_iter().map(line).collect()
}

/// The file's own bytes, so that `patch` can apply it; as text for a terminal, and for UTF-16.
fn diff(name: &str, html: &Html<'_>, old: &[u8], new: &[u8]) -> io::Result<Vec<u8>> {
    let is_terminal = io::stdout().is_terminal();
    let [old, new] = [old, new].map(|bytes| match is_terminal || !html.encoding().is_ascii_compatible() {
        true => html.encoding().decode(bytes).0.into_owned().into_bytes(),
        false => bytes.to_vec(),
    });
    let mut diff = format!("--- {name}\n+++ {name}\n", name = inert(name)).into_bytes();
    TextDiff::from_lines(&old, &new).unified_diff().to_writer(&mut diff)?;
    if !is_terminal {
        return Ok(diff);
    }
    let coloured = |line: &str| match line.bytes().next() {
        Some(b'-') => paint(RED, inert(line)) + "\n",
        Some(b'+') => paint(GREEN, inert(line)) + "\n",
        _ => format!("{}\n", inert(line)),
    };
    Ok(String::from_utf8_lossy(&diff).lines().map(coloured).collect::<String>().into_bytes())
}
