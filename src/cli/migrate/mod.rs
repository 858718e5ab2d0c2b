use std::fs;
use std::path::PathBuf;

use similar::TextDiff;
use url::Url;

use super::{Exit, Outcome, files, print};
use crate::address::parse_address;
use crate::source;

/// Move a project's source to real paths. Prints a diff, and changes nothing without --write
#[derive(clap::Args)]
pub struct Migrate {
    /// The project's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The address that the app is served at
    #[arg(long, value_parser = parse_address)]
    url: Url,
    /// Change the files
    #[arg(long)]
    write: bool,
}

impl Migrate {
    pub fn run(self) -> Outcome {
        for entry in ignore::WalkBuilder::new(&self.dir).sort_by_file_name(Ord::cmp).build() {
            let path = entry?.into_path();
            if path.extension().is_none_or(|extension| extension != "md") {
                continue;
            }
            let old = fs::read_to_string(&path)?;
            let mut new = old.clone();
            for (range, real) in source::markdown_links(&old, &self.url).into_iter().rev() {
                new.replace_range(range, &real);
            }
            if self.write && new != old {
                files::replace(&path, new.as_bytes())?;
            }
            let name = path.display().to_string();
            print(|out| TextDiff::from_lines(&old, &new).unified_diff().header(&name, &name).to_writer(out))?;
        }
        Ok(Exit::Pass)
    }
}
