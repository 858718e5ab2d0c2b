//! What a file is, by its name and its first bytes, and whether it is the project's own.

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// With JSX.
    JavaScript,
    TypeScript,
    Tsx,
    Json,
    /// HTML, a server's template, or a Vue file.
    Markup,
    /// Markup where `{…}` holds JavaScript.
    Svelte,
    Markdown,
    Mdx,
    /// Code that no parser here reads. Only its comments and quotes are told apart.
    OtherCode,
    /// A server's config, YAML and the like, where `#` starts a comment and a value needs no quotes.
    Config,
    /// XML and plain text.
    Text,
}

/// Why a file was not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Skip {
    NotSource,
    Vendored,
    Minified,
    Unreadable,
}

impl Language {
    /// Folders that hold other people's code, or a build's output.
    pub const FOREIGN_FOLDERS: [&str; 21] = [
        ".git",
        ".hg",
        ".svn",
        "node_modules",
        "bower_components",
        "jspm_packages",
        "web_modules",
        ".yarn",
        "third_party",
        "third-party",
        "site-packages",
        ".venv",
        "dist",
        "coverage",
        ".next",
        ".nuxt",
        ".output",
        ".svelte-kit",
        ".angular",
        ".quasar",
        ".dart_tool",
    ];

    pub fn of(path: &str) -> Result<Self, Skip> {
        let name = file_name(path).to_ascii_lowercase();
        if name.contains(".min.") || name.contains("-min.") || name.ends_with(".bundle.js") {
            return Err(Skip::Minified);
        } else if is_in_vendor_folder(path) {
            return Err(Skip::Vendored);
        }
        Ok(match name.rsplit('.').next().unwrap_or_default() {
            _ if name.contains("-lock.") || name == "npm-shrinkwrap.json" => return Err(Skip::NotSource),
            _ if name.starts_with(".env") => Self::Config,
            "js" | "jsx" | "mjs" | "cjs" | "es6" | "snap" => Self::JavaScript,
            "ts" | "mts" | "cts" => Self::TypeScript,
            "tsx" => Self::Tsx,
            "json" | "jsonc" | "json5" | "webmanifest" => Self::Json,
            "html" | "htm" | "shtml" | "xhtml" | "vue" | "hbs" | "handlebars" | "mustache" | "ejs"
            | "erb" | "njk" | "twig" | "liquid" | "jinja" | "jinja2" | "j2" | "php" | "phtml" | "jsp"
            | "cshtml" | "aspx" | "ftl" | "vm" | "tpl" | "tmpl" | "gohtml" | "mjml" | "eex" | "heex"
            | "swig" => Self::Markup,
            "svelte" | "astro" => Self::Svelte,
            "md" | "markdown" => Self::Markdown,
            "mdx" => Self::Mdx,
            "py" | "rb" | "java" | "kt" | "scala" | "groovy" | "cs" | "go" | "rs" | "ex" | "exs" | "dart"
            | "swift" | "coffee" | "sh" | "pug" | "jade" | "haml" | "slim" | "feature" => Self::OtherCode,
            "yml" | "yaml" | "toml" | "conf" | "htaccess" | "_redirects" | "caddyfile" | "properties"
            | "ini" | "env" => Self::Config,
            "xml" | "txt" | "rss" | "atom" | "config" => Self::Text,
            _ => return Err(Skip::NotSource),
        })
    }

    pub(super) fn is_script(self) -> bool {
        matches!(self, Self::JavaScript | Self::TypeScript | Self::Tsx)
    }

    /// Tells a bundle, a library's copy or one of the kit's own files by its text.
    pub(super) fn skips(self, text: &str) -> Option<Skip> {
        let start = &text[..text.floor_char_boundary(600)];
        if start.contains(MADE_BY_UNBANG) {
            return Some(Skip::Vendored);
        } else if !self.is_script() {
            return None;
        }
        let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1;
        let is_universal_module = start.contains("define.amd") && start.contains("typeof exports");
        if text.len() > 2000 && text.len() / lines > 400 {
            Some(Skip::Minified)
        } else {
            (has_release_banner(start)
                || is_universal_module && text.len() > 10_000
                || start.contains("webpackBootstrap"))
            .then_some(Skip::Vendored)
        }
    }
}

pub(super) const MADE_BY_UNBANG: &str = "Made by unbang";

/// An opening comment with a version like 1.8.3 and an owner or a licence.
fn has_release_banner(start: &str) -> bool {
    let start = start.trim_start_matches(['\u{feff}', ' ', '\r', '\n']);
    let comment = match start.strip_prefix("/*") {
        Some(rest) => rest.split("*/").next().unwrap_or_default().to_owned(),
        None => start.lines().take_while(|line| line.starts_with("//") || line.trim().is_empty()).collect(),
    };
    let is_version = |word: &str| word.split('.').filter(|part| (1..=2).contains(&part.len())).count() == 3;
    comment.split(|c: char| !c.is_ascii_digit() && c != '.').any(is_version)
        && ["(c)", "@license", "MIT", "©"].iter().any(|sign| comment.contains(sign))
}

/// A shop may have screens for its vendors, so `vendor` deep in the source is the project's own.
fn is_in_vendor_folder(path: &str) -> bool {
    const ABOVE: [&str; 12] = [
        "",
        "public",
        "static",
        "assets",
        "js",
        "javascripts",
        "scripts",
        "lib",
        "libs",
        "www",
        "wwwroot",
        "web",
    ];
    let mut above = "";
    folders(path).any(|folder| {
        let parent = std::mem::replace(&mut above, folder);
        matches!(folder, "vendor" | "vendors") && ABOVE.contains(&parent)
            || matches!(folder, "lib" | "libs") && ["public", "wwwroot", "www", "static"].contains(&parent)
    })
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// With its last slash, or empty.
pub(super) fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

pub(super) fn folders(path: &str) -> impl Iterator<Item = &str> {
    folder_of(path).split_terminator('/')
}

pub(super) fn is_test(path: &str) -> bool {
    const FOLDERS: [&str; 10] = [
        "stories",
        "test",
        "tests",
        "__tests__",
        "__mocks__",
        "spec",
        "e2e",
        "cypress",
        "playwright",
        ".storybook",
    ];
    const WORDS: [&str; 12] = [
        "test",
        "tests",
        "spec",
        "cy",
        "e2e",
        "stories",
        "story",
        "cypress",
        "playwright",
        "protractor",
        "testUtils",
        "setupTests",
    ];
    folders(path).any(|folder| FOLDERS.contains(&folder) || folder.starts_with("e2e-"))
        || file_name(path).split(['.', '-', '_']).any(|word| WORDS.contains(&word))
}
