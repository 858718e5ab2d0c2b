//! Cloudflare Pages, and Workers with static assets. A rule in `_redirects` would shadow real files,
//! and a `_worker.js` would turn `functions/` off, so one module waits for the site's own 404 on both.

use std::collections::BTreeSet;

use super::{AppLayout, Destination, PageNaming, ServerFile, ServerRecipe, ServerSetup, ServerSigns};
use crate::kit::paths;
use crate::kit::scripts::{self, array, quoted};
use crate::template::fill;
use crate::wording::is_among;

pub const RECIPE: ServerRecipe = ServerRecipe {
    title: "Cloudflare",
    signs: ServerSigns {
        is_config: |_, name| matches!(name, "wrangler.toml" | "wrangler.json" | "wrangler.jsonc"),
        domains: &[".pages.dev"],
        ..ServerSigns::NONE
    },
    pages: PageNaming::Html,
    has_front_controllers: false,
    setup,
    escaped_fragment: Some(escaped_fragment),
};

const STEPS: &str = r#"**On Pages,** copy `functions/` to the top of the project. If `functions__FOLDER___middleware.js` is taken, keep
the kit's under another name outside `functions/`, and list its `onRequest` last in yours:
`export const onRequest = [yours, unbang]`.

Cloudflare bills each run, and `_routes.json` keeps scripts, styles and images away from functions. Copy it to the
top of the output folder, and add to its `include` every path that your own functions answer. Leave it out if
you have such a file, or if a function or `_middleware.js` of yours guards or makes files in `__ROOT__`.

**On Workers,** put `unbang-worker.js` beside the Wrangler config, and add `main` and `binding` there. It runs only
where no file answers.

```json
{ "main": "unbang-worker.js", "assets": { "directory": "public", "binding": "ASSETS" } }
```

If you have a Worker, import `orApp` from the file, and return `orApp(request, env, response)` for its response.
Leave `not_found_handling` as it is, unless it is `single-page-application`, which skips the Worker.

Cloudflare answers `/about` with `about.html` if there is one, so move templates that are named like routes."#;

const MODULE: &str = r#"// Gives the app to a route that the site answers with 404. Made by unbang.
__ROUTE_TEST__

async function isMissing(request, env, answer) {
  // An API's own 404 is no route.
  if (answer.status === 404) return !/json|xml/.test(answer.headers.get("Content-Type") || "");
  // With no 404.html, Pages answers each missing path with the top page.
  const tag = answer.headers.get("ETag");
  const top = new URL("/", request.url);
  if (!tag || new URL(request.url).pathname === "/") return false;
  return tag === (await env.ASSETS.fetch(new Request(top, { method: "HEAD" }))).headers.get("ETag");
}

export async function orApp(request, env, answer) {
  const url = new URL(request.url);
  if (!isRoute(request.method, url.pathname) || !(await isMissing(request, env, answer))) return answer;
  return env.ASSETS.fetch(new Request(new URL(__SHELL__, url), request));
}

__ENTRY__
"#;

const PAGES_ENTRY: &str =
    "export const onRequest = async ({ request, env, next }) => orApp(request, env, await next());";
const WORKER_ENTRY: &str =
    "export default { fetch: async (request, env) => orApp(request, env, await env.ASSETS.fetch(request)) };";

/// `_routes.json` holds 100 rules at most, so it names only what pages load most. A route's parameter
/// may well end like the first kind, as `vue.js` does.
const TEXT_ENDINGS: &str = "js css mjs json md txt xml";
const MEDIA_ENDINGS: &str =
    "map wasm webmanifest png jpg jpeg gif webp avif svg ico woff woff2 ttf otf mp3 mp4 webm";

fn setup(layout: &AppLayout<'_>) -> ServerSetup {
    let module = |entry| {
        let shell = quoted(layout.clean_shell());
        fill(MODULE, &[("ROUTE_TEST", &scripts::route_test(layout)), ("SHELL", &shell), ("ENTRY", entry)])
    };
    let middleware = format!("functions{}_middleware.js", layout.folder);
    let files = vec![
        ServerFile::new(middleware, Destination::AsTheStepsSay, module(PAGES_ENTRY)),
        ServerFile::new("_routes.json", Destination::AsTheStepsSay, routes(layout)),
        ServerFile::new("unbang-worker.js", Destination::AsTheStepsSay, module(WORKER_ENTRY)),
    ];
    ServerSetup::by_hand(files, layout.fill(STEPS, &[]))
}

/// An exclusion wins over any inclusion, so none may fit a route of the map. Where `*.js` or `*.css`
/// would, it is narrowed to the first letters that no such route has.
fn routes(layout: &AppLayout<'_>) -> String {
    let root = layout.root;
    let lookalikes = paths::lookalikes(layout.map);
    let mut exclude = Vec::new();
    for ending in TEXT_ENDINGS.split(' ').chain(MEDIA_ENDINGS.split(' ')) {
        let is_text = is_among(TEXT_ENDINGS, ending);
        let may_end_so = |route: &&&str| {
            route.ends_with(&format!(".{ending}")) || is_text && paths::ends_in_parameter(route)
        };
        let taken: BTreeSet<_> =
            lookalikes.iter().filter(may_end_so).filter_map(|route| route.chars().next()).collect();
        if taken.is_empty() {
            exclude.push(format!("{root}*.{ending}"));
        } else if ["js", "css"].contains(&ending) && !taken.contains(&':') {
            let free = ('a'..='z').filter(|letter| !taken.contains(letter));
            exclude.extend(free.map(|letter| format!("{root}{letter}*.{ending}")));
        }
    }
    format!(
        "{{\n  \"version\": 1,\n  \"include\": {},\n  \"exclude\": {}\n}}\n",
        array([&*format!("{root}*")]),
        array(exclude.iter().map(String::as_str))
    )
}

const ESCAPED_STEPS: &str = "On Pages, copy `escaped-fragment/index.js` into `functions__FOLDER__`. A Worker does not run \
    for a page that exists.";

const ESCAPED_FUNCTION: &str = r#"// Gives a ?_escaped_fragment_= address one 301 to its real path. Made by unbang.
__REDIRECT__

export const onRequest = ({ request, next }) => redirectFor(request) || next();
"#;

fn escaped_fragment(layout: &AppLayout<'_>) -> ServerSetup {
    let script = fill(ESCAPED_FUNCTION, &[("REDIRECT", &scripts::escaped_fragment_redirect(layout.map))]);
    ServerSetup::by_hand(vec![ServerFile::optional("index.js", script)], layout.fill(ESCAPED_STEPS, &[]))
}
