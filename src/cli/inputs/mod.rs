//! From the paths on the command line to HTML files and their addresses.

mod input;
mod source;
mod walk;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use url::Url;

pub use input::Input;

use super::{CommandResult, files};
use crate::address::{Root, parse_address, unknown_site};
use crate::page::Clashes;
use crate::page::file::address_in;
use crate::report::Page;

#[derive(clap::Args)]
pub struct Inputs {
    /// A file, a folder, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A file's address, or the address that a folder is served at. For several files, that of the top one's folder
    #[arg(long, value_parser = parse_address)]
    pub url: Option<Url>,
    /// The folder that the app's real paths lie under, like /app/ [default: worked out from each page]
    #[arg(long, value_name = "PATH")]
    root: Option<String>,
    /// Skip what matches this pattern, written as in .gitignore; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
}

impl Inputs {
    /// In a stable order, each once.
    pub fn find(&self) -> CommandResult<Vec<Input>> {
        let site = self.url.clone().unwrap_or_else(unknown_site);
        let root = self.root.as_deref().map(|root| Root::parse(root, &site)).transpose()?;
        let site_folder = site.join(Root::parse(site.path(), &site)?.as_str())?;
        let tops = self.tops();
        let mut inputs = Vec::new();
        for path in &self.paths {
            let found = if path.is_dir() {
                walk::html_files(path, &self.exclude)?
            } else {
                vec![(path.clone(), None)]
            };
            let absolute = absolute(path);
            let top = absolute.ancestors().filter(|folder| tops.contains(*folder)).last();
            for (file, problem) in found {
                let url = match top {
                    Some(top) => address_of(&site_folder, top, &file),
                    None if self.url.is_some() || file == Path::new(files::STANDARD_INPUT) => site.clone(),
                    None => address_in(&site, file.file_name().and_then(|name| name.to_str())),
                };
                inputs.push(Input::new(file, url, problem, top.is_some()));
            }
        }
        let mut seen = HashSet::new();
        inputs.retain(|input| seen.insert(input.path.clone()));
        place_in_apps(&mut inputs, &site_folder, root);
        Ok(inputs)
    }

    /// The folders that may be served at `--url`. A path belongs to the outermost one that holds it.
    fn tops(&self) -> HashSet<PathBuf> {
        let named = || self.paths.iter().filter(|path| *path != Path::new(files::STANDARD_INPUT));
        let mut tops: HashSet<_> = named().filter(|path| path.is_dir()).map(|path| absolute(path)).collect();
        if named().count() > 1 {
            let parents = named()
                .filter(|path| !path.is_dir())
                .filter_map(|path| Some(absolute(path).parent()?.to_owned()));
            let top = parents.min_by_key(|parent| parent.components().count());
            tops.extend(top.filter(|top| named().all(|path| absolute(path).starts_with(top))));
        }
        tops
    }

    /// With links resolved. `fix` changes no file outside them.
    pub fn named_folders(&self) -> HashSet<PathBuf> {
        let folder = |path: &PathBuf| {
            let path = absolute(path);
            if path.is_dir() { &path } else { path.parent()? }.canonicalize().ok()
        };
        self.paths.iter().filter_map(folder).collect()
    }

    pub fn clashes<'a>(&self, pages: impl Iterator<Item = &'a Page> + Clone) -> Clashes {
        Clashes::among(pages.flat_map(|page| &page.links), self.root.is_some())
    }
}

/// Gives each input its app and its root, and notes where two were given one address.
fn place_in_apps(inputs: &mut [Input], top: &Url, root: Option<Root>) {
    let folder_of = |url: &Url| url.path()[..=url.path().rfind('/').unwrap_or(0)].to_owned();
    let apps: HashSet<_> =
        inputs.iter().filter(|input| input.is_index()).map(|input| folder_of(&input.url)).collect();
    let is_root_here = root.as_ref().is_some_and(|root| apps.contains(root.as_str()));
    let mut claims = HashMap::<Url, u32>::new();
    inputs.iter().for_each(|input| *claims.entry(input.url.clone()).or_default() += 1);
    for input in inputs {
        if input.is_in_a_folder {
            let path = input.url.path();
            let above = path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]);
            let app = above.skip(input.is_index().into()).find(|folder| apps.contains(*folder));
            input.app.set_path(app.unwrap_or(top.path()));
        }
        input.is_outside_the_root =
            is_root_here && root.as_ref().is_some_and(|root| !root.contains(&input.url));
        input.shares_its_address = claims[&input.url] > 1 && root.is_none();
        input.root = root.clone();
    }
}

/// Symbolic links stay as they are: an address follows a file's name, not its target.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// The address of `file`, where `top` is served at `site`.
fn address_of(site: &Url, top: &Path, file: &Path) -> Url {
    let file = absolute(file);
    let segments: Vec<_> =
        file.strip_prefix(top).into_iter().flatten().map(|name| name.to_string_lossy()).collect();
    address_in(site, segments.iter().map(|name| &**name))
}
