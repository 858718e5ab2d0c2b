mod print;
mod walk;
mod write;

use std::path::{Path, PathBuf};

use url::Url;

use super::{CommandResult, Exit, files, kit, terminal};
use crate::address::{Root, parse_address};
use crate::kit::Server;
use crate::map::RouteMap;
use crate::source::{self, Cause, Migration, Plan, Project};
use print::MigrateFormat;

const EXAMPLES: &str = "\
Examples:
  unbang migrate --url https://example.com/
  unbang migrate --url https://example.com/shop/ --server nginx --write
  unbang migrate --url https://example.com/ --check --format sarif > unbang.sarif

A comment with unbang-ignore silences its own line, and one with unbang-ignore-next-line the next.
Exit status: 0; 1 if --check finds hash routing; 2 if a file could not be read or written, the run was
interrupted, or the usage is wrong.";

/// Move a project's source to real paths. Prints a diff, and changes nothing without --write
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct MigrateCommand {
    /// The project's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The address that the app is served at
    #[arg(long, value_parser = parse_address)]
    url: Url,
    /// Change the files
    #[arg(long)]
    write: bool,
    /// Exit with status 1 while hash routing remains
    #[arg(long, conflicts_with = "write")]
    check: bool,
    /// A route map, as JSON or CSV, for routes that get another path
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// What serves the site [default: what the project's files show]
    #[arg(long, value_enum, value_name = "NAME", ignore_case = true)]
    server: Option<Server>,
    /// The app has no router that unbang knows, and reads real paths
    #[arg(long)]
    switched: bool,
    /// Skip what matches this pattern, written as in .gitignore; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// How to write the results
    #[arg(long, value_enum, default_value_t = MigrateFormat::Text, ignore_case = true)]
    format: MigrateFormat,
}

impl MigrateCommand {
    pub fn run(self) -> CommandResult {
        if !self.dir.is_dir() {
            return Err(format!("{} is not a folder. Name the project's.", self.dir.display()).into());
        } else if self.url.scheme() == "file" {
            return Err("Real paths need a server. Give --url the address that the app is served at.".into());
        }
        let pool = rayon::ThreadPoolBuilder::new().stack_size(source::STACK_BYTES).build()?;
        let mut plan = pool.install(|| self.plan())?;
        if plan.read == 0 && plan.chores.is_empty() {
            return Err(format!("No source file was found in {}.", self.dir.display()).into());
        }
        if self.write {
            self.check_writable(&plan)?;
            plan.chores.iter_mut().for_each(|chore| chore.line = chore.line_after);
        }
        pool.install(|| self.print(&plan))?;
        if self.write && !self.write_all(&plan)? {
            return Ok(Exit::Trouble);
        }
        terminal::say(&self.summary(&plan));
        Ok(if plan.chores.iter().any(|chore| matches!(chore.reason, Cause::Unreadable(_))) {
            Exit::Trouble
        } else if self.check && plan.finds_hash_routing() {
            Exit::Fail
        } else {
            Exit::Pass
        })
    }

    fn plan(&self) -> CommandResult<Plan> {
        let empty = RouteMap::new(&self.url, Root::of(&self.url));
        let map = self.map.as_deref().map(|path| kit::load_map(path, &empty, None)).transpose()?;
        let mut files = walk::files_in(&self.dir, &self.exclude)?;
        // The map's old addresses are meant to stay.
        if let Some(map) = self.map.as_ref().and_then(|map| map.canonicalize().ok()) {
            let inside = map.strip_prefix(self.dir.canonicalize()?).ok();
            files.retain(|file| Some(Path::new(file)) != inside);
        }
        let read = |file: &str| files::read(&self.dir.join(file), source::FILE_BYTES);
        let project = Project { files: &files, read: &read };
        let (url, map, server) = (&self.url, map.as_ref(), self.server);
        Ok(Migration { project, url, map, server, is_switched_by_hand: self.switched }.plan())
    }

    /// A file's path from where the command runs.
    fn shown(&self, file: &str) -> String {
        let path = self.dir.join(file);
        path.strip_prefix(".").unwrap_or(&path).display().to_string()
    }
}
