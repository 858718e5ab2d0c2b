//! What a file is, by its path.

use super::origin::{Skip, skip_by_path};
use crate::wording::is_among;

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

impl Language {
    pub fn of(path: &str) -> Result<Self, Skip> {
        let name = file_name(path).to_ascii_lowercase();
        if let Some(skip) = skip_by_path(path, &name) {
            return Err(skip);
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
            | "swig" | "razor" | "vbhtml" | "ascx" | "master" | "jspx" | "jspf" | "gsp" | "ftlh" | "cfm"
            | "latte" | "volt" | "tera" | "dust" | "eta" | "jst" | "eco" | "mst" | "nunjucks" | "soy"
            | "marko" | "riot" | "tag" | "xsl" => Self::Markup,
            "svelte" | "astro" => Self::Svelte,
            "md" | "markdown" => Self::Markdown,
            "mdx" => Self::Mdx,
            "py" | "rb" | "java" | "kt" | "scala" | "groovy" | "cs" | "go" | "rs" | "ex" | "exs" | "dart"
            | "swift" | "coffee" | "sh" | "pug" | "jade" | "haml" | "slim" | "feature" | "robot" | "po"
            | "gjs" | "gts" | "res" | "fs" | "pl" | "pm" => Self::OtherCode,
            "yml" | "yaml" | "toml" | "conf" | "htaccess" | "_redirects" | "caddyfile" | "properties"
            | "ini" | "env" => Self::Config,
            "xml" | "txt" | "rss" | "atom" | "config" | "resx" | "xlf" | "xliff" => Self::Text,
            _ => return Err(Skip::NotSource),
        })
    }

    pub(super) fn is_script(self) -> bool {
        matches!(self, Self::JavaScript | Self::TypeScript | Self::Tsx)
    }

    pub(super) fn is_markup(self) -> bool {
        matches!(self, Self::Markup | Self::Svelte)
    }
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
    let is_for_tests = |folder: &str| {
        matches!(
            folder,
            "test"
                | "tests"
                | "__tests__"
                | "__mocks__"
                | "spec"
                | "e2e"
                | "cypress"
                | "playwright"
                | "stories"
                | ".storybook"
        ) || folder.starts_with("e2e-")
    };
    const WORDS: &str =
        "test tests spec cy e2e stories story cypress playwright protractor testUtils setupTests";
    folders(path).any(is_for_tests)
        || file_name(path).split(['.', '-', '_']).any(|word| is_among(WORDS, word))
}
