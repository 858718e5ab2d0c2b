//! How the app is built, and so where a file has to lie to be served with it.

use crate::source::language::{file_name, folder_of, folders};
use crate::source::origin::MADE_BY_UNBANG;
use crate::source::{Language, Project};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    /// The files are served as they are.
    None,
    /// It puts its base before each address in the page.
    Vite,
    /// It copies one folder to the app's root.
    WithStaticFolder,
    /// Only what the scripts import is sure to be served.
    Bundler,
}

pub struct Build<'a> {
    project: &'a Project<'a>,
    /// The router's file, or else the page, or else `package.json`.
    pub main_file: &'a str,
    pub page: Option<&'a str>,
    pub package: &'a str,
    pub tool: Tool,
    /// The folder whose files are served at the app's root, with its last slash.
    pub static_folder: Option<String>,
    /// The build tools' config files.
    pub configs: Vec<&'a str>,
    /// Whether a framework writes the page, with addresses that work at any path.
    pub makes_its_page: bool,
    /// Whether the app's code loads something by a relative address.
    pub loads_relative: bool,
}

const STATIC_FOLDERS: [&str; 5] = ["public", "static", "www", "wwwroot", "webapp"];

fn is_config(name: &str) -> bool {
    let starts = ["vite.config.", "vue.config.", "webpack.", "rspack."];
    let is_named =
        starts.iter().any(|start| file_name(name).starts_with(start)) || name.ends_with("config/index.js");
    is_named && Language::of(name).is_ok_and(Language::is_script)
        || ["package.json", "angular.json"].contains(&file_name(name))
}

impl<'a> Build<'a> {
    pub fn of(
        project: &'a Project<'a>,
        router_file: Option<&'a str>,
        page: Option<&'a str>,
        loads_relative: bool,
    ) -> Self {
        let main_file = router_file.or(page).unwrap_or("package.json");
        let package = project.package_of(main_file);
        let own = || project.files.iter().filter(|file| file.starts_with(package));
        let is_near = |file: &&String| {
            folders(&file[package.len()..]).count() < 3 && project.package_of(file) == package
        };
        let configs: Vec<_> =
            own().filter(|file| is_config(file)).filter(is_near).map(|file| &**file).collect();
        let manifest = project.text(&format!("{package}package.json")).unwrap_or_default();
        let uses = |names: &[&str]| names.iter().any(|name| manifest.contains(&format!("\"{name}\":")));
        let has_config = |start: &str| configs.iter().any(|config| file_name(config).starts_with(start));
        let has_folder = |name: &str| own().any(|file| file[package.len()..].starts_with(name));
        let in_package = |name: &str| Some(format!("{package}{name}"));

        let makes_its_page = uses(&["nuxt", "quasar"]);
        // What such a framework serves as it is cannot be the app's page.
        let page = page
            .filter(|page| !makes_its_page || !folders(page).any(|folder| STATIC_FOLDERS.contains(&folder)));
        let page_folder = page.map(folder_of);
        // A page that names its own scripts is served as it is, whatever else the package is used for.
        let is_served_as_is = page.is_some_and(|page| page == main_file)
            || page
                .and_then(|page| project.text(page))
                .is_some_and(|text| text.contains(file_name(main_file)) && !text.contains("\"module\""));
        let (tool, static_folder) = if uses(&["nuxt"]) && has_folder("static/") {
            (Tool::WithStaticFolder, in_package("static/"))
        } else if makes_its_page || uses(&["react-scripts", "@vue/cli-service", "ember-cli", "@craco/craco"])
        {
            (Tool::WithStaticFolder, in_package("public/"))
        } else if has_config("vite.config.") || uses(&["vite"]) && !is_served_as_is {
            (Tool::Vite, Some(format!("{}public/", page_folder.unwrap_or(package))))
        } else if uses(&["@angular/core"]) && has_folder("public/") {
            (Tool::WithStaticFolder, in_package("public/"))
        } else if page_folder == in_package("public/").as_deref()
            && !uses(&["html-webpack-plugin", "parcel", "parcel-bundler"])
        {
            // No tool writes this page, so its folder is served as it is, with the bundle in it.
            (Tool::None, in_package("public/"))
        } else if !is_served_as_is
            && (has_config("webpack.")
                || uses(&[
                    "@angular/core",
                    "webpack",
                    "parcel",
                    "parcel-bundler",
                    "rollup",
                    "esbuild",
                    "browserify",
                ]))
        {
            (Tool::Bundler, None)
        } else {
            // A server's template lies apart from the files that it serves.
            let served = STATIC_FOLDERS.iter().find(|name| folders(main_file).any(|folder| folder == **name));
            let served = served
                .and_then(|name| Some(&main_file[..main_file.find(&format!("{name}/"))? + name.len() + 1]));
            let is_template = page.is_none_or(|page| {
                folders(page).any(|folder| ["views", "templates", "layouts"].contains(&folder))
            });
            let public = in_package("public/").filter(|_| has_folder("public/"));
            (
                Tool::None,
                if is_template { served.map(Into::into).or(public) } else { page_folder.map(Into::into) },
            )
        };
        Self {
            project,
            main_file,
            page,
            package,
            tool,
            static_folder,
            configs,
            makes_its_page,
            loads_relative,
        }
    }

    pub fn loads_by_tag(&self) -> bool {
        self.page.is_some() && self.static_folder.is_some()
    }

    pub fn loads_by_import(&self) -> bool {
        self.tool == Tool::Bundler && Language::of(self.main_file).is_ok_and(Language::is_script)
    }

    /// Whether the page or the router's file already loads the script for old addresses.
    pub fn has_redirect_script(&self) -> bool {
        let folder = self.static_folder.as_deref().unwrap_or(folder_of(self.main_file));
        let loaders: Vec<_> = self
            .page
            .into_iter()
            .chain([self.main_file])
            .filter_map(|file| self.project.text(file))
            .collect();
        ["redirect.js", "unbang-redirect.js"].iter().any(|name| {
            loaders.iter().any(|text| text.contains(name))
                && self
                    .project
                    .text(&format!("{folder}{name}"))
                    .is_some_and(|text| text.contains(MADE_BY_UNBANG))
        })
    }

    pub fn page_has_base(&self) -> bool {
        self.page.and_then(|page| self.project.text(page)).is_some_and(|text| text.contains("<base "))
    }

    pub fn any_config_has(&self, word: &str) -> bool {
        self.configs.iter().any(|config| self.project.text(config).is_some_and(|text| text.contains(word)))
    }
}
