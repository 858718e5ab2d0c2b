//! What a move needs besides the router and the links: a page that loads from a deeper path, a script
//! for old addresses, and a host that answers each route.

mod build;
mod bundlers;
mod host;
mod page;

pub use build::Build;
pub use page::{has_relative_address, page_rank};

use super::addresses::AppAddress;
use super::extract::Extract;
use super::language::folder_of;
use super::origin::MADE_BY_UNBANG;
use super::spot::Spot;
use super::{Cause, Chore, FileChange, Migration, Topic};
use crate::kit::redirect_script;
use crate::map::{MapSources, RouteMap};
use crate::routers::syntax::Syntax;
use crate::routers::{Patch, Router, Running};

pub struct Setup<'a> {
    build: &'a Build<'a>,
    root: &'a str,
    needs_base: bool,
    /// The name of the script for old addresses.
    script: &'static str,
    /// Changes to the host's own config files.
    host_patches: Vec<(String, Patch)>,
    pub new_files: Vec<FileChange>,
    pub chores: Vec<Chore>,
}

impl<'a> Setup<'a> {
    /// `routes` are those that the source shows.
    pub fn new(
        migration: &Migration<'_>,
        build: &'a Build<'a>,
        routers: &[Router],
        routes: &[String],
        app: &'a AppAddress<'_>,
    ) -> Self {
        let project = &migration.project;
        let mut map = migration.map.cloned().unwrap_or_else(|| {
            let routes = routes.iter().filter(|route| !route.contains(['*', '(', '{', '?', '$'])).cloned();
            let table = Running { routes: routes.collect(), ..Running::default() };
            let sources =
                MapSources::of_tab(migration.url.clone(), Some(app.root.as_str().into()), None, table);
            // Past a map's limit, each route still gets the usual path.
            sources.assemble().unwrap_or_else(|_| RouteMap::new(migration.url, app.root.clone()))
        });
        map.router = map.router.or(routers.first().copied());

        let folder = build.static_folder.as_deref().unwrap_or(folder_of(build.main_file));
        let is_free = |name: &&str| {
            project.text(&format!("{folder}{name}")).is_none_or(|text| text.contains(MADE_BY_UNBANG))
        };
        let script = Some("redirect.js").filter(is_free).unwrap_or("unbang-redirect.js");
        let needs_base = routers.iter().any(|router| router.needs_base());
        let (host_patches, new_files, chores) = Default::default();
        let mut setup =
            Self { build, root: app.root.as_str(), needs_base, script, host_patches, new_files, chores };

        let path = format!("{folder}{script}");
        if project.text(&path).is_none() && !build.has_redirect_script() {
            if !build.loads_by_tag() && !build.loads_by_import() {
                setup.chores.push(Chore::on(&path, "", Cause::LoadRedirect));
            }
            setup.new_files.push(FileChange::creating(path, Topic::RedirectScript, redirect_script(&map)));
        }
        if build.page.is_none() && !build.makes_its_page {
            setup.chores.push(Chore::on(build.main_file, "", Cause::NoPage));
        }
        if ["electron", "cordova-android", "cordova-ios", "nw"]
            .iter()
            .any(|name| project.dependency(build.main_file, name).is_some())
        {
            setup.chores.push(Chore::on(&format!("{}package.json", build.package), "", Cause::OpenedAsFile));
        }
        for row in map.rows().iter().filter(|row| row.is_used() && row.is_renamed(map.root())) {
            setup.chores.push(Chore::on(build.main_file, &row.old, Cause::RenamedRoute(row.path.clone())));
        }
        setup.add_host(migration, &map);
        setup
    }

    /// Those that [`Self::spots`] may have something for.
    pub fn edited_files(&self) -> impl Iterator<Item = &str> {
        let importer = self.build.loads_by_import().then_some(self.build.main_file);
        let configs =
            self.build.configs.iter().copied().chain(self.host_patches.iter().map(|(file, _)| &**file));
        self.build.page.into_iter().chain(importer).chain(configs)
    }

    pub fn spots(&self, file: &str, extract: &Extract<'_>) -> Vec<Spot> {
        let host = self.host_patches.iter().filter(|(name, _)| name == file);
        let mut spots: Vec<_> = host.map(|(_, patch)| Spot::change(Topic::Host, patch.clone())).collect();
        if self.build.page == Some(file) {
            spots.extend(self.page_spots(extract));
        }
        if self.build.configs.contains(&file) {
            spots.extend(extract.scripts.iter().flat_map(|(script, _)| self.bundler_spots(file, script)));
        }
        if file == self.build.main_file && self.build.loads_by_import() && !self.build.has_redirect_script() {
            spots.extend(self.import_spot(extract));
        }
        spots
    }

    /// The first import runs first.
    fn import_spot(&self, extract: &Extract<'_>) -> Option<Spot> {
        let (script, _) = extract.scripts.first()?;
        let import = script.top().children().find(|statement| statement.is(Syntax::Import));
        let first =
            import.or_else(|| script.top().children().find(|statement| statement.is(Syntax::Statement)))?;
        let quote = script.all(Syntax::Quoted).next().map_or("\"", |string| &string.text()[..1]);
        let module = format!("{quote}./{}{quote}", self.script);
        let code = if import.is_some() { format!("import {module}") } else { format!("require({module})") };
        let end = if first.text().ends_with(';') { ";" } else { "" };
        let at = first.range().start;
        let gap = Patch::gap_before(extract.text, at).unwrap_or(Patch::line_end(extract.text));
        Some(Spot::change(Topic::RedirectScript, Patch::insert(at, format!("{code}{end}{gap}"))))
    }
}
