use std::collections::HashSet;
use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};

use super::inputs::{Input, Inputs};
use super::terminal::{self, diff};
use super::{CommandResult, Exit, files, kit, print};
use crate::address::Root;
use crate::html::Html;
use crate::map::RouteMap;
use crate::report::{Note, Page};
use crate::rewrite::{Correction, Left};
use crate::wording::{DEPLOY_FIRST, count};

const EXAMPLES: &str = "\
Examples:
  unbang fix src --url https://example.com/shop/
  unbang fix src --url https://example.com/shop/ --write
  unbang fix src --url https://example.com/shop/ --map route-map.csv --write

Only certain and likely real paths are written. The other links are listed, each with its reason.
Exit status: 0, or 2 if a file could not be read or written, the run was interrupted, or the usage is wrong.";

/// Rewrite hash-bang links to their real paths. Prints a diff, and changes nothing without --write
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("url", |url| url.required(true)))]
pub struct FixCommand {
    #[command(flatten)]
    inputs: Inputs,
    /// Change the files. With - as PATH, print the corrected HTML in place of the diff
    #[arg(long)]
    write: bool,
    /// A route map, as JSON or CSV, whose paths replace the suggestions
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
}

#[derive(Default)]
struct Fixed {
    output: Vec<u8>,
    rewritten: usize,
    /// A line for each link that stays as it is.
    left: Vec<String>,
    /// Why some of its links may not have been found.
    note: Option<String>,
}

impl FixCommand {
    pub fn run(self) -> CommandResult {
        let map = self.map.as_deref().map(|path| self.load_map(path)).transpose()?;
        let lookup = map.as_ref().map(RouteMap::lookup);
        let mut inputs = self.inputs.find()?;
        // A file that symbolic links lead to is fixed once, under its own name if that is among them.
        let mut seen = HashSet::new();
        inputs.sort_by_cached_key(|input| input.path.ancestors().filter(|path| path.is_symlink()).count());
        inputs.retain(|input| {
            input.path.is_dir() || input.path.canonicalize().map_or(true, |path| seen.insert(path))
        });

        // Every file is read before any is changed, as a link's real path may clash with one in another file.
        let mut checked = terminal::map_with_progress(&inputs, |input| {
            input.check(|file, _, mut page| {
                lookup.iter().for_each(|lookup| lookup.apply(&mut page));
                Ok((page, digest(file)))
            })
        });
        let clashes = self.inputs.clashes(checked.iter().flatten().map(|(page, _)| page));
        checked.iter_mut().flatten().for_each(|(page, _)| _ = clashes.mark(&mut page.links));

        if self.write {
            files::defer_interrupts()?;
        }
        let folders = self.inputs.named_folders();
        let work: Vec<_> = inputs.iter().zip(checked).collect();
        let results = terminal::map_with_progress(&work, |(input, checked)| match checked {
            Err(error) => Err(error.to_string().into()),
            Ok(_) if files::is_interrupted() => Ok(Fixed::default()),
            Ok((page, _)) if page.links.is_empty() && !input.is_standard_input() => {
                Ok(Fixed { note: note_on(page), ..Fixed::default() })
            }
            Ok((page, as_checked)) => {
                let file = input.read()?;
                if digest(&file) != *as_checked {
                    return Err("Another program changed it meanwhile, so it is left. Run this again.".into());
                }
                let html = Html::source(&file, None)?;
                let correction = input.source_correction(&file, map.as_ref());
                let correction = correction.unwrap_or_else(|| Correction::of(&file, &html, page));
                self.fix(input, &file, &html, page, correction, &folders)
            }
        });
        self.tell(&inputs, &results)
    }

    fn tell(&self, inputs: &[Input], results: &[CommandResult<Fixed>]) -> CommandResult {
        let done = || results.iter().flatten();
        print(|out| done().try_for_each(|fixed| out.write_all(&fixed.output)))?;
        done().flat_map(|fixed| fixed.left.iter().chain(&fixed.note)).for_each(|line| terminal::say(line));
        let is_interrupted = files::is_interrupted();
        for (input, result) in inputs.iter().zip(results) {
            match result {
                Err(error) => terminal::complain(&format!("{}: {error}", input.name())),
                Ok(fixed) if is_interrupted && fixed.rewritten > 0 => {
                    terminal::say(&format!("Changed {}", input.name()))
                }
                Ok(_) => {}
            }
        }
        if is_interrupted {
            terminal::complain("Interrupted. The other files are as they were: run this again to finish.");
        }
        terminal::say(&self.summary(done()));
        Ok(if is_interrupted || results.iter().any(Result::is_err) { Exit::Trouble } else { Exit::Pass })
    }

    fn load_map(&self, path: &Path) -> CommandResult<RouteMap> {
        let site = self.inputs.url.as_ref().ok_or("--map needs --url")?;
        kit::load_map(path, &RouteMap::new(site, Root::of(site)), None)
    }

    fn fix(
        &self,
        input: &Input,
        file: &[u8],
        html: &Html<'_>,
        page: &Page,
        Correction { fixed, rewritten, left, refusal }: Correction,
        folders: &HashSet<PathBuf>,
    ) -> CommandResult<Fixed> {
        let output = match (refusal, rewritten, input.is_standard_input()) {
            (Some(refusal), ..) => return Err(refusal.into()),
            (_, 0, true) if self.write => file.into(),
            (_, _, true) if self.write => fixed,
            (_, 0, _) => Vec::new(),
            _ => {
                let diff = diff(page.name(), html.encoding(), file, &fixed)?;
                if self.write {
                    write_inside(folders, &input.path, &fixed)
                        .map_err(|error| format!("It is unchanged, as it could not be written: {error}."))?;
                }
                diff
            }
        };
        let line = |Left { href, line, column, why, .. }| {
            format!("{}:{line}:{column}: left {href}: {why}", page.name())
        };
        Ok(Fixed { output, rewritten, left: left.into_iter().map(line).collect(), note: note_on(page) })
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

fn digest(file: &[u8]) -> u64 {
    foldhash::quality::FixedState::default().hash_one(file)
}

fn note_on(page: &Page) -> Option<String> {
    let note = page.not_checked.iter().find(|note| matches!(note, Note::AnotherLanguage))?;
    Some(format!("{}: {note} Look through it by hand.", page.name()))
}

fn write_inside(folders: &HashSet<PathBuf>, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = path.canonicalize()?;
    if !target.ancestors().any(|folder| folders.contains(folder)) {
        return Err(io::Error::other(format!(
            "a symbolic link leads out of the folder, to {}",
            target.display()
        )));
    }
    files::replace(&target, bytes)
}
