//! Vercel. Rewrites come after files but before functions with a parameter in their name, so the
//! catch-all keeps out of `/api/`.

use super::{AppLayout, Destination, PageNaming, ServerFile, ServerRecipe, ServerSetup, ServerSigns};
use crate::kit::paths;
use crate::kit::scripts::{self, array, quoted};
use crate::map::pattern;
use crate::template::fill;

pub const RECIPE: ServerRecipe = ServerRecipe {
    title: "Vercel",
    signs: ServerSigns {
        is_config: |_, name| name == "vercel.json",
        domains: &[".vercel.app"],
        ..ServerSigns::NONE
    },
    pages: PageNaming::Index,
    has_front_controllers: false,
    setup,
    escaped_fragment: Some(escaped_fragment),
};

/// Vercel refuses a project with about twice as many routes.
const MOST_REWRITES: usize = 1_000;

const STEPS: &str = "Copy `vercel.json` to the top of the project. If there is one, add the kit's `rewrites` after its own. They apply
only where no file, redirect or earlier rewrite does, and never under `/api/`.";

/// A rewrite cannot name a method, but it can leave out a request that has a body.
const NO_BODY: &str = r#""missing": [{ "type": "header", "key": "content-length", "value": "[1-9].*" }]"#;

fn setup(layout: &AppLayout<'_>) -> ServerSetup {
    let is_api = |route: &str| layout.root == "/" && route.split('/').next() == Some("api");
    let lookalikes: Vec<_> =
        paths::lookalikes(layout.map).into_iter().filter(|route| !is_api(route)).collect();
    let (listed, unlisted) = lookalikes.split_at(lookalikes.len().min(MOST_REWRITES));
    let not_api = if layout.root == "/" { "(?!api(?:/|$))" } else { "" };
    let endings = paths::endings_in_both_cases();
    let any_route = format!(r"{not_api}(?!(?:.*/)?[.])(?!.*[.](?:{endings})$).+");
    let regexes = listed.iter().map(|route| paths::route_regex(route, pattern::literal)).chain([any_route]);
    let destination = if layout.clean_shell() == layout.root { layout.root } else { &layout.shell };
    let rewrite = |regex| {
        let source = quoted(&format!("{}({regex})", layout.root));
        format!("    {{ \"source\": {source}, \"destination\": {}, {NO_BODY} }}", quoted(destination))
    };
    let config =
        format!("{{\n  \"rewrites\": [\n{}\n  ]\n}}\n", regexes.map(rewrite).collect::<Vec<_>>().join(",\n"));

    let omitted = layout.map.rows().iter().filter(|row| row.is_used()).filter_map(|row| {
        let why = match pattern::split(&row.path).0.strip_prefix(layout.root)? {
            route if is_api(route) => "Vercel keeps /api/ for functions. Give the route another path.",
            route if unlisted.binary_search(&route).is_ok() => {
                "Its path ends like a file’s, and Vercel allows no more rules for those."
            }
            _ => return None,
        };
        Some((row.old.clone(), why))
    });
    let clean_urls = if destination == layout.root {
        ""
    } else {
        " With `cleanUrls` on, drop `.html` from each `destination`."
    };
    let files = vec![ServerFile::new("vercel.json", Destination::Project, config)];
    ServerSetup { omitted: omitted.collect(), ..ServerSetup::new(files, STEPS.to_owned() + clean_urls) }
}

const ESCAPED_STEPS: &str = "Copy `escaped-fragment/middleware.js` to the top of the project or, if it has middleware, call \
    `redirectFor`\nfrom that. It runs for each visit to the app's home page.";

const ESCAPED_MIDDLEWARE: &str = r#"// Gives a ?_escaped_fragment_= address one 301 to its real path. Made by unbang.
__REDIRECT__

export default (request) => redirectFor(request);

export const config = { matcher: __PAGES__ };
"#;

fn escaped_fragment(layout: &AppLayout<'_>) -> ServerSetup {
    let values = [
        ("REDIRECT", &*scripts::escaped_fragment_redirect(layout.map)),
        ("PAGES", &array([layout.root, &layout.map.shell()])),
    ];
    let file = ServerFile::optional("middleware.js", fill(ESCAPED_MIDDLEWARE, &values));
    ServerSetup::by_hand(vec![file], ESCAPED_STEPS.into())
}
