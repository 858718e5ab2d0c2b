//! Which host serves the project, and the kit's config for it. No file is ever overwritten.

use super::Setup;
use crate::kit::{Destination, IfTaken, SERVERS, Server, ServerFile};
use crate::map::RouteMap;
use crate::routers::Patch;
use crate::source::language::{file_name, folder_of, folders, is_test};
use crate::source::{Cause, Chore, FileChange, Migration, Project, Topic};

fn servers() -> impl Iterator<Item = Server> {
    SERVERS.into_iter().map(|(server, _)| server)
}

fn host_shown_by(file: &str) -> Option<Server> {
    let (folder, name) = (folder_of(file), file_name(file));
    servers().find(|server| (server.signs().is_config)(folder, name))
}

/// `None` if the project shows no host, or more than one.
fn host_of(Migration { project, url, .. }: &Migration<'_>, main_file: &str) -> Option<Server> {
    let host = url.host_str().unwrap_or_default();
    if let Some(server) =
        servers().find(|server| server.signs().domains.iter().any(|end| host.ends_with(end)))
    {
        return Some(server);
    }
    let files = project.files.iter().filter(|file| folders(file).count() < 4 && !is_test(file));
    let mut hosts: Vec<_> = files.filter_map(|file| host_shown_by(file)).collect();
    if hosts.is_empty() {
        let has_file = |name| project.files.iter().any(|file| file_name(file) == name);
        let uses = |name| project.dependency(main_file, name).is_some();
        hosts.extend(servers().filter(|it| {
            it.signs().shared_file.is_some_and(has_file) || it.signs().package.is_some_and(uses)
        }));
    }
    hosts.first().copied().filter(|first| hosts.iter().all(|host| host == first))
}

impl Setup<'_> {
    pub(super) fn add_host(&mut self, migration: &Migration<'_>, map: &RouteMap) {
        let (project, build) = (&migration.project, self.build);
        let Some(server) = migration.server.or_else(|| host_of(migration, build.main_file)) else {
            return self.chores.push(Chore::on(
                build.page.unwrap_or(build.main_file),
                "",
                Cause::UnknownHost,
            ));
        };
        let setup = match server.setup(map) {
            Ok(setup) => setup,
            Err(refusal) => {
                return self.chores.push(Chore::on(build.main_file, "", Cause::HostSteps(refusal.0)));
            }
        };
        if server == Server::Static && migration.map.is_none() {
            self.chores.push(Chore::on(build.main_file, "", Cause::OnlyKnownRoutes));
        }
        let configs = project.files.iter().filter(|file| host_shown_by(file) == Some(server));
        let beside_config =
            configs.min_by_key(|file| (!file.starts_with(build.package), folders(file).count()));
        let top = beside_config
            .map(|file| folder_of(file))
            .filter(|folder| build.package.starts_with(folder) || setup.needs_hand);
        let has_only_steps = setup.files.iter().all(|file| file.destination == Destination::AsTheStepsSay);
        let (mut needs_hand, mut first) = (setup.needs_hand, None);
        for file in setup.files {
            let folder = match (file.destination, &build.static_folder) {
                (Destination::AsTheStepsSay, _) => continue,
                (Destination::AppFolder, Some(folder)) => folder.clone(),
                (Destination::AppFolder, None) => {
                    needs_hand = true;
                    format!("{}unbang/", build.package)
                }
                (Destination::Project, _) => top.unwrap_or(build.package).into(),
            };
            let path = format!("{folder}{}", file.name);
            if self.add_config(project, &path, file) {
                first.get_or_insert(path);
            }
        }
        // A host whose files all depend on how the site is deployed has only its steps.
        let first = first.as_deref().or(has_only_steps.then_some(build.main_file));
        if let Some(first) = first.filter(|_| needs_hand) {
            self.chores.push(Chore::on(first, "", Cause::HostSteps(setup.steps)));
        }
        let omitted = setup
            .omitted
            .into_iter()
            .map(|(old, why)| Chore::on(build.main_file, &old, Cause::NotServed(why)));
        // With no map, the routes are only what the source spells out.
        self.chores.extend(omitted.filter(|_| migration.map.is_some()));
    }

    /// Whether anything was added.
    fn add_config(&mut self, project: &Project<'_>, path: &str, file: ServerFile) -> bool {
        let Some(old) = project.text(path) else {
            self.new_files.push(FileChange::creating(path.into(), Topic::Host, file.text));
            return true;
        };
        // JSON has no comment to know it by.
        let entries = json_entries(&file.text).filter(|_| path.ends_with(".json"));
        let is_added =
            entries.map_or(old.contains("unbang"), |entries| old.replace('\r', "").contains(entries));
        // A page that is already there answers its route.
        if is_added || path.ends_with(".html") {
            return false;
        }
        let line_end = Patch::line_end(&old);
        let patch = match entries {
            Some(entries) => json_patch(&old, &file.text, entries),
            None => (file.if_taken == IfTaken::Append)
                .then(|| Patch::insert(old.len(), format!("\n{}", file.text))),
        };
        let beside = format!("{}unbang.{}", folder_of(path), file_name(path).trim_start_matches('.'));
        match patch {
            Some(patch) => self
                .host_patches
                .push((path.into(), Patch { text: patch.text.replace('\n', line_end), ..patch })),
            None if project.text(&beside).is_some() => return false,
            None => {
                self.chores.push(Chore::on(&beside, "", Cause::MergeConfig(path.into())));
                self.new_files.push(FileChange::creating(beside, Topic::Host, file.text));
            }
        }
        true
    }
}

/// What lies between a JSON object's braces.
fn json_entries(object: &str) -> Option<&str> {
    Some(object.trim().strip_prefix('{')?.strip_suffix('}')?.trim_end())
}

/// Adds the entries of `new` to `old`, if that has none of its keys, nor Vercel's older `routes`.
fn json_patch(old: &str, new: &str, entries: &str) -> Option<Patch> {
    let keys =
        |text: &str| serde_json::from_str::<serde_json::Map<_, _>>(text.trim_start_matches('\u{feff}')).ok();
    let (old_keys, new_keys) = (keys(old)?, keys(new)?);
    let is_free = !old_keys.contains_key("routes") && new_keys.keys().all(|key| !old_keys.contains_key(key));
    let comma = if old_keys.is_empty() { "\n" } else { "," };
    is_free.then_some(Patch::insert(old.find('{')? + 1, format!("{entries}{comma}")))
}
