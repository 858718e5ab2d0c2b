//! A plan as a diff and a list, as JSON, or as SARIF.

use std::io::{self, IsTerminal, Write};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::MigrateCommand;
use crate::cli::terminal::{self, YELLOW, inert, paint};
use crate::cli::{CommandResult, print};
use crate::formats::sarif;
use crate::routers::Router;
use crate::source::{Cause, Chore, FileChange, Plan, Skip, SourceEdit, Topic};
use crate::template::fill;
use crate::wording::{count, name_of};

/// Of the JSON.
const VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum MigrateFormat {
    Text,
    Json,
    Sarif,
}

impl MigrateCommand {
    pub(super) fn print(&self, plan: &Plan) -> CommandResult<()> {
        let value = match self.format {
            MigrateFormat::Text => return self.print_text(plan),
            MigrateFormat::Json => self.json(plan),
            MigrateFormat::Sarif => self.sarif(plan),
        };
        let text = serde_json::to_string_pretty(&value)?;
        let is_terminal = io::stdout().is_terminal();
        Ok(print(|out| {
            text.lines()
                .try_for_each(|line| writeln!(out, "{}", if is_terminal { inert(line) } else { line.into() }))
        })?)
    }

    /// Standard output has only the diff, so that `patch` can take it.
    fn print_text(&self, plan: &Plan) -> CommandResult<()> {
        let diff = |change: &FileChange| -> CommandResult<_> {
            let [old, new] = self.versions(change)?;
            let encoding =
                encoding_rs::Encoding::for_bom(&old).map_or(encoding_rs::UTF_8, |(marked, _)| marked);
            Ok(terminal::diff(&self.shown(&change.file), encoding, &old, &new)?)
        };
        for some in plan.changes.chunks(64) {
            let diffs = some.par_iter().map(diff).collect::<CommandResult<Vec<_>>>()?;
            print(|out| diffs.iter().try_for_each(|diff| out.write_all(diff)))?;
        }
        let mut list = Vec::new();
        self.list(&plan.chores, &mut list)?;
        // With standard error closed there is nobody left to tell.
        let _ = io::stderr().write_all(&list);
        Ok(())
    }

    /// Each reason once, with its places under it.
    fn list(&self, chores: &[Chore], out: &mut Vec<u8>) -> io::Result<()> {
        let mut groups = indexmap::IndexMap::<_, Vec<_>>::new();
        chores.iter().for_each(|chore| groups.entry(chore.reason.to_string()).or_default().push(chore));
        if !groups.is_empty() {
            writeln!(out, "\n{}", paint(YELLOW, "To do by hand"))?;
        }
        for (reason, chores) in groups {
            writeln!(out)?;
            reason.lines().try_for_each(|line| writeln!(out, "{}", inert(line)))?;
            for Chore { file, line, text, .. } in &chores {
                writeln!(out, "  {}", inert(format!("{}:{line}  {text}", self.shown(file)).trim_end()))?;
            }
            if let Cause::Switch(router, _) = chores[0].reason {
                writeln!(out, "\n{}", self.switch_in_words(router))?;
            }
        }
        out.extend((!chores.is_empty()).then_some(b'\n'));
        Ok(())
    }

    fn switch_in_words(&self, router: Router) -> String {
        let (root, site) = (crate::address::Root::of(&self.url), self.url.origin().ascii_serialization());
        let root = root.as_str();
        fill(router.switch(), &[("ROOT", root), ("BARE_ROOT", root.trim_end_matches('/')), ("SITE", &site)])
    }

    fn json(&self, plan: &Plan) -> Value {
        let edits = plan.edits().map(|edit| SourceEdit { file: self.shown(&edit.file), ..edit.clone() });
        let chores = plan.chores.iter().map(|chore| Chore { file: self.shown(&chore.file), ..chore.clone() });
        json!({
            "version": VERSION,
            "edits": edits.collect::<Vec<_>>(),
            "byHand": chores.collect::<Vec<_>>(),
            "filesRead": plan.read,
            "filesSkipped": plan.skipped,
        })
    }

    fn sarif(&self, plan: &Plan) -> Value {
        let changes =
            plan.changes.iter().flat_map(|change| change.edits.iter().map(move |edit| (change, edit)));
        let edits = changes.map(|(change, SourceEdit { file, line, kind, old, new })| {
            let what = match (&**old, &**new) {
                _ if change.is_new() => "add this file".to_owned(),
                ("", new) => format!("add {}", sarif::shorten(new.trim())),
                (old, "") => format!("remove {}", sarif::shorten(old.trim())),
                (old, new) => format!("change {} to {}", sarif::shorten(old), sarif::shorten(new)),
            };
            (*kind, file, *line, format!("“unbang migrate --write” would {what}."))
        });
        let chores =
            plan.chores.iter().map(|chore| (chore.kind, &chore.file, chore.line, chore.reason.to_string()));
        let mut all: Vec<_> = edits.chain(chores).collect();
        all.sort_by_key(|(kind, ..)| *kind);
        let mut kinds: Vec<_> = all.iter().map(|(kind, ..)| *kind).collect();
        kinds.dedup();

        let id = |kind: Topic| format!("migrate-{}", name_of(kind));
        let rules = kinds
            .into_iter()
            .map(|kind| json!({ "id": id(kind), "shortDescription": { "text": kind.title() } }));
        let results = all.iter().take(sarif::MOST_RESULTS).map(|(kind, file, line, text)| {
            let place = json!({ "artifactLocation": { "uri": sarif::file_uri(&self.shown(file)) }, "region": { "startLine": line } });
            json!({
                "ruleId": id(*kind),
                "level": if kind.is_hash_routing() { "error" } else { "note" },
                "message": sarif::message(text),
                "locations": [{ "physicalLocation": place }],
            })
        });
        let driver = json!({ "name": "unbang", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Vec<_>>() });
        let run = json!({ "tool": { "driver": driver }, "results": results.collect::<Vec<_>>() });
        json!({ "$schema": sarif::SCHEMA, "version": "2.1.0", "runs": [run] })
    }

    pub(super) fn summary(&self, plan: &Plan) -> String {
        let why = |skip: &Skip| match skip {
            Skip::NotSource => "not source",
            Skip::Vendored => "vendored",
            Skip::Built => "built",
            Skip::Minified => "minified",
            Skip::Unreadable => "unreadable",
        };
        let skipped: Vec<_> =
            plan.skipped.iter().map(|(skip, files)| format!("{files} {}", why(skip))).collect();
        let reasons = if skipped.is_empty() { String::new() } else { format!(" ({})", skipped.join(", ")) };
        let read = format!(
            "Read {} and skipped {}{reasons}.",
            count(plan.read, "file"),
            plan.skipped.values().sum::<u32>()
        );
        let edits = format!(
            "{} in {}",
            count(plan.edits().count() as u64, "edit"),
            count(plan.changes.len() as u64, "file")
        );
        let edits = match (plan.changes.is_empty(), self.write) {
            (true, _) if plan.chores.is_empty() => "No hash routing was found.".into(),
            (true, _) => "No edit can be made.".into(),
            (_, true) => format!("Made {edits}. Build the app, and prove the move with “unbang verify”."),
            (_, false) => format!("Would make {edits}; add --write to do so."),
        };
        match plan.chores.len() as u64 {
            0 => format!("{read} {edits}"),
            chores => format!("{read} {edits} Listed {} to do by hand.", count(chores, "thing")),
        }
    }
}
