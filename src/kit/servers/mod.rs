//! A file for each server: its title, its config and its steps in the guide.
//!
//! A config answers only a GET or HEAD that the site would have answered with 404, so access rules,
//! redirects, headers, APIs and index files stay as they were. Where a front controller answers every
//! path, it takes only the map's routes.

mod apache;
mod caddy;
mod cloudflare;
mod escaped_rules;
mod express;
mod netlify;
mod nginx;
mod static_host;
mod vercel;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::layout::AppLayout;
use super::pages::{PageNaming, RouteFiles};
use crate::Refusal;
use crate::map::RouteMap;
use crate::wording::name_of;

macro_rules! servers {
    ($($name:ident: $file:ident,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
        #[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
        #[serde(rename_all = "kebab-case")]
        pub enum Server { $($name,)* }

        /// Each server and its title.
        pub const SERVERS: [(Server, &str); RECIPES.len()] = [$((Server::$name, $file::RECIPE.title),)*];
        const RECIPES: &[ServerRecipe] = &[$($file::RECIPE,)*];
    };
}

servers! {
    Nginx: nginx,
    Apache: apache,
    Caddy: caddy,
    Express: express,
    Netlify: netlify,
    Vercel: vercel,
    Cloudflare: cloudflare,
    Static: static_host,
}

pub(super) struct ServerRecipe {
    pub title: &'static str,
    pub signs: ServerSigns,
    pub pages: PageNaming,
    /// Whether its steps have a form for a site where one script answers every path.
    pub has_front_controllers: bool,
    pub setup: fn(&AppLayout<'_>) -> ServerSetup,
    /// The optional 301 for `_escaped_fragment_` addresses.
    pub escaped_fragment: Option<fn(&AppLayout<'_>) -> ServerSetup>,
}

/// What shows that a project is served by it.
pub struct ServerSigns {
    /// For a file's folder and name.
    pub is_config: fn(&str, &str) -> bool,
    /// The endings of the host names that it gives out.
    pub domains: &'static [&'static str],
    /// A weaker sign: a file that other hosts read too.
    pub shared_file: Option<&'static str>,
    /// A weaker sign, as an npm package may serve only in development.
    pub package: Option<&'static str>,
}

impl ServerSigns {
    const NONE: Self = Self { is_config: |_, _| false, domains: &[], shared_file: None, package: None };
}

/// What makes a server answer an app's real paths.
#[derive(Debug, Default)]
pub struct ServerSetup {
    pub files: Vec<ServerFile>,
    /// What to do with the files, in Markdown.
    pub steps: String,
    /// Whether the steps ask for more than putting the files in place, such as a line in the server's config.
    pub needs_hand: bool,
    /// The old address of each route that the files cannot serve, and why.
    pub omitted: Vec<(String, &'static str)>,
}

#[derive(Debug, Clone)]
pub struct ServerFile {
    /// Its path from its destination, and in a kit.
    pub name: String,
    pub text: String,
    pub destination: Destination,
    pub if_taken: IfTaken,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    /// The folder that is served at the app's root.
    AppFolder,
    /// The top of the project, beside the host's or the server's own config.
    Project,
    /// Only some sites need it, and the steps say which and where.
    AsTheStepsSay,
}

/// What to do where the project already has a file of that name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IfTaken {
    /// The text is safe at the end of any such file.
    Append,
    MergeByHand,
}

impl ServerFile {
    fn new(name: impl Into<String>, destination: Destination, text: String) -> Self {
        Self { name: name.into(), text, destination, if_taken: IfTaken::MergeByHand }
    }

    /// Part of the optional `_escaped_fragment_` redirect, which has a folder of its own in a kit.
    fn optional(name: &str, text: String) -> Self {
        Self::new(format!("escaped-fragment/{name}"), Destination::AsTheStepsSay, text)
    }
}

impl ServerSetup {
    fn new(files: Vec<ServerFile>, steps: String) -> Self {
        Self { files, steps, ..Self::default() }
    }

    fn by_hand(files: Vec<ServerFile>, steps: String) -> Self {
        Self { needs_hand: true, ..Self::new(files, steps) }
    }
}

impl Server {
    pub fn named(name: &str) -> Option<Self> {
        SERVERS.iter().map(|(server, _)| *server).find(|server| name_of(server) == name)
    }

    pub fn signs(self) -> &'static ServerSigns {
        &self.recipe().signs
    }

    pub(super) fn recipe(self) -> &'static ServerRecipe {
        &RECIPES[self as usize]
    }

    /// For adding to a project. A static host's files are a page for each route.
    pub fn setup(self, map: &RouteMap) -> Result<ServerSetup, Refusal> {
        let mut route_files = RouteFiles::new(map, &[], self, &[]);
        let mut setup = (self.recipe().setup)(&AppLayout::new(map, &route_files)?);
        let page = |(name, text): (String, _)| ServerFile::new(name, Destination::AppFolder, text);
        setup.files.extend(route_files.take_for_app_folder().map(page));
        setup.omitted.extend(route_files.omitted);
        Ok(setup)
    }
}

/// A line for each of `items`, with no line break after the last.
fn lines<T>(items: impl IntoIterator<Item = T>, line: impl FnMut(T) -> String) -> String {
    items.into_iter().map(line).collect::<Vec<_>>().join("\n")
}
