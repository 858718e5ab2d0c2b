//! A host that has only files, such as GitHub Pages. Its whole setup is a page for each route.

use super::{PageNaming, ServerRecipe, ServerSetup, ServerSigns};

pub const RECIPE: ServerRecipe = ServerRecipe {
    title: "Static host",
    signs: ServerSigns {
        is_config: |_, name| matches!(name, "CNAME" | ".nojekyll"),
        domains: &[".github.io", ".gitlab.io"],
        package: Some("gh-pages"),
        ..ServerSigns::NONE
    },
    pages: PageNaming::IndexForEveryRoute,
    has_front_controllers: false,
    setup: |_| ServerSetup::new(Vec::new(), STEPS.into()),
    escaped_fragment: None,
};

const STEPS: &str =
    "A static host such as GitHub Pages has no fallback, and its `404.html` still answers 404, so each route
needs a file. A route with no file is not found: add it to the map and make the kit again. The host adds a
slash to each path, so the sitemap has it too. The page takes it off again before the router starts.";
