//! A whole project's edits, in two passes. The first reads every file, to learn the router and which
//! files need a closer look. The second parses those. Neither keeps a file's text.

mod change;
mod examine;
mod one_file;
mod routing;
mod survey;
mod switches;
mod triggers;

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use rayon::prelude::*;
use url::Url;

pub use change::{FileChange, SourceEdit};
pub use one_file::SourceFile;

use super::addresses::AppAddress;
use super::language::folder_of;
use super::setup::{Build, Setup};
use super::text::SourceText;
use super::{Cause, Chore, Skip, Topic, server_paths};
use crate::kit::Server;
use crate::map::RouteMap;
use examine::{Examined, Examiner};
use routing::Routing;
use survey::Surveyor;

pub struct Project<'a> {
    /// Sorted paths from the project's folder, with `/` between folders.
    pub files: &'a [String],
    /// Gives `None` for a file of more than `FILE_BYTES`.
    pub read: &'a (dyn Fn(&str) -> io::Result<Option<Vec<u8>>> + Sync),
}

impl Project<'_> {
    pub(super) fn has(&self, file: &str) -> bool {
        self.files.binary_search_by(|found| (**found).cmp(file)).is_ok()
    }

    /// Also for a file that is ignored, and so is not among `files`.
    pub(super) fn text(&self, file: &str) -> Option<String> {
        Some(SourceText::decode(&(self.read)(file).ok()??)?.text.into_owned())
    }

    /// The nearest folder with a package's manifest, or else the top.
    pub(super) fn package_of<'f>(&self, file: &'f str) -> &'f str {
        let above = |folder: &&'f str| Some(folder_of(folder.strip_suffix('/')?));
        let mut folders = std::iter::successors(Some(folder_of(file)), above);
        let has_manifest = |folder: &&str| {
            ["package.json", "pubspec.yaml"].iter().any(|name| self.has(&format!("{folder}{name}")))
        };
        folders.find(has_manifest).unwrap_or_default()
    }

    /// The version of a dependency of the package that `file` is in, as written there.
    pub(super) fn dependency(&self, file: &str, name: &str) -> Option<String> {
        let manifest = self.text(&format!("{}package.json", self.package_of(file)))?;
        let manifest: serde_json::Value =
            serde_json::from_str(manifest.trim_start_matches('\u{feff}')).ok()?;
        ["dependencies", "devDependencies"]
            .iter()
            .find_map(|list| Some(manifest[list][name].as_str()?.into()))
    }
}

pub struct Migration<'a> {
    pub project: Project<'a>,
    /// Where the app is served.
    pub url: &'a Url,
    pub map: Option<&'a RouteMap>,
    pub server: Option<Server>,
    /// The user's word that a router with no entry in the table reads real paths.
    pub is_switched_by_hand: bool,
}

#[derive(Default)]
pub struct Plan {
    /// In the order to write them in. The router comes last, so that an interrupted run can be run again.
    pub changes: Vec<FileChange>,
    pub chores: Vec<Chore>,
    pub read: u32,
    pub skipped: BTreeMap<Skip, u32>,
}

impl Plan {
    pub fn edits(&self) -> impl Iterator<Item = &SourceEdit> {
        self.changes.iter().flat_map(|change| &change.edits)
    }

    pub fn finds_hash_routing(&self) -> bool {
        self.edits()
            .map(|edit| edit.kind)
            .chain(self.chores.iter().map(|chore| chore.kind))
            .any(Topic::is_hash_routing)
    }

    /// Adds what each file has, and puts all in order.
    fn finish(&mut self, examined: impl Iterator<Item = Examined>, routing: &Routing<'_>) {
        let mut changes = Vec::new();
        for file in examined {
            changes.extend(file.change);
            self.chores.extend(file.chores);
        }
        changes.sort_by_key(|change| {
            (
                routing.main_file == Some(&change.file),
                change.edits.iter().any(|edit| edit.kind == Topic::Router),
            )
        });
        self.changes.extend(changes);
        // Real links with a router that is still in hash mode are a broken app.
        let is_the_routers =
            |chore: &Chore| routing.main_file == Some(&chore.file) && chore.reason == Cause::WouldNotParse;
        if routing.is_switched && self.chores.iter().any(is_the_routers) {
            self.changes.clear();
            self.chores.retain(|chore| chore.kind.is_hash_routing());
        }
        self.chores.sort_by(|a, b| (a.kind, &a.file, a.line).cmp(&(b.kind, &b.file, b.line)));
    }
}

impl Migration<'_> {
    /// Uses the current rayon pool, whose threads need `STACK_BYTES` of stack.
    pub fn plan(&self) -> Plan {
        let (project, mut plan) = (&self.project, Plan::default());
        let app = AppAddress::new(self.url, self.map);
        let surveyor = Surveyor::new(project, &app);
        let results: Vec<_> = project.files.par_iter().map(|file| surveyor.survey(file)).collect();
        let mut surveyed = Vec::new();
        for (file, result) in project.files.iter().zip(results) {
            match result {
                Ok(found) => {
                    plan.read += 1;
                    surveyed.extend(found.map(|found| *found));
                }
                Err((skip, cause)) => {
                    *plan.skipped.entry(skip).or_default() += 1;
                    plan.chores.extend(cause.map(|cause| Chore::on(file, "", cause)));
                }
            }
        }

        let routing = Routing::of(project, &surveyed, self.is_switched_by_hand);
        let examiner = Examiner { project, app: &app, routing: &routing };
        let wanted = surveyed.par_iter().filter(|file| examiner.wants(file));
        let mut examined: BTreeMap<_, _> =
            wanted.map(|file| (file.name.to_owned(), examiner.examine(file.name, &|_| Vec::new()))).collect();

        let first_address =
            examined.values().flat_map(Examined::edits).find(|edit| edit.kind == Topic::Address);
        let has_router = routing.main_file.is_some() || self.is_switched_by_hand;
        let has_listed_address =
            || examined.values().flat_map(|file| &file.chores).any(|chore| chore.kind == Topic::Address);
        // A page with no script and no hash address is only waiting for its host's config.
        let unknown_app = routing.page_without_router.filter(|(rank, _)| *rank > 0 || has_listed_address());
        plan.chores.extend(unknown_app.map(|(_, page)| Chore::on(page, "", Cause::UnknownRouter)));
        if let Some(SourceEdit { file, line, old, .. }) = first_address.filter(|_| !has_router) {
            plan.chores.push(Chore {
                line: *line,
                line_after: *line,
                ..Chore::on(file, old, Cause::NoRouter)
            });
        }

        let build = Build::of(project, routing.main_file, routing.page, surveyor.saw_relative_address());
        let is_held = routing.is_held && has_router || unknown_app.is_some();
        let was_switched_by_hand = || first_address.is_some() && has_router && !build.has_redirect_script();
        if !is_held && (routing.is_switched || self.server.is_some() || was_switched_by_hand()) {
            let routes = examined.values().flat_map(|file| &file.routes).chain(&routing.routes);
            let routes = Vec::from_iter(routes.cloned().collect::<BTreeSet<_>>());
            let setup = Setup::new(self, &build, &routing.routers, &routes, &app);
            let servers = surveyed.iter().filter(|file| file.has_server_routes && routing.is_switched);
            for file in setup.edited_files().chain(servers.map(|file| file.name)).collect::<BTreeSet<_>>() {
                let again = examiner.examine(file, &|extract| {
                    let mut spots = setup.spots(file, extract);
                    spots.extend(server_paths::clashes(extract, app.root.as_str(), &routes));
                    spots
                });
                examined.insert(file.into(), again);
            }
            plan.changes.extend(setup.new_files);
            plan.chores.extend(setup.chores);
        }
        plan.finish(examined.into_values(), &routing);
        plan
    }
}

impl Chore {
    /// For a file as a whole.
    pub(super) fn on(file: &str, text: &str, reason: Cause) -> Self {
        Self {
            file: file.into(),
            line: 1,
            line_after: 1,
            column: 1,
            kind: reason.topic(),
            text: text.into(),
            reason,
        }
    }
}
