//! Netlify. A catch-all in `_redirects` would shadow `netlify.toml` and answer for missing files, so an
//! edge function waits for the site's own 404. Netlify bills each run, so it skips paths that look like files.

use super::{AppLayout, Destination, PageNaming, ServerFile, ServerRecipe, ServerSetup, ServerSigns};
use crate::kit::paths;
use crate::kit::scripts::{self, array, quoted};
use crate::map::pattern;
use crate::template::fill;

pub const RECIPE: ServerRecipe = ServerRecipe {
    title: "Netlify",
    signs: ServerSigns {
        is_config: |_, name| name == "netlify.toml",
        domains: &[".netlify.app"],
        shared_file: Some("_redirects"),
        ..ServerSigns::NONE
    },
    pages: PageNaming::Html,
    has_front_controllers: false,
    setup,
    escaped_fragment: Some(escaped_fragment),
};

const STEPS: &str = "Copy `netlify/` into the site's base folder, and deploy with Git or the Netlify CLI. Its edge function gives the
app to a route that the site answers with 404, so your redirects and proxies come first. It does not run for
scripts, styles or images. Netlify answers `/about` with `about.html` if there is one, so move templates that
are named like routes.";

const FUNCTION: &str = r#"// Gives the app to a route that the site answers with 404. Made by unbang.
export default async (request, context) => {
  if (!["GET", "HEAD"].includes(request.method)) return;
  const answer = await context.next();
  // An API's own 404 is no route.
  const isMissing = answer.status === 404 && !/json|xml/.test(answer.headers.get("Content-Type") || "");
  return isMissing ? new URL(__SHELL__, request.url) : answer;
};

export const config = {
  __PATHS__,
  onError: "bypass",
};
"#;

fn setup(layout: &AppLayout<'_>) -> ServerSetup {
    let function = |name: &str, paths: String| {
        let text = fill(FUNCTION, &[("SHELL", &quoted(&layout.shell)), ("PATHS", &paths)]);
        ServerFile::new(format!("netlify/edge-functions/{name}.js"), Destination::Project, text)
    };
    let root = pattern::literal(layout.root);
    let endings = paths::endings_in_both_cases();
    let files = [format!("^{root}(?:.*/)?[.].*$"), format!("^.*[.](?:{endings})$")];
    let routes = format!(
        "pattern: {},\n  excludedPattern: {}",
        quoted(&format!("^{root}.+$")),
        array(files.iter().map(String::as_str))
    );
    let mut functions = vec![function("unbang", routes)];
    let lookalikes = paths::lookalikes(layout.map);
    if !lookalikes.is_empty() {
        let regex = paths::any_of(layout.map, &lookalikes, pattern::literal);
        functions.push(function("unbang-dotted-routes", format!("pattern: {}", quoted(&regex))));
    }
    ServerSetup::new(functions, STEPS.into())
}

const ESCAPED_STEPS: &str = "Copy `escaped-fragment/unbang-escaped-fragment.js` into `netlify/edge-functions/`. It runs \
    for each visit to\nthe app's home page.";

const ESCAPED_FUNCTION: &str = r#"// Gives a ?_escaped_fragment_= address one 301 to its real path. Made by unbang.
__REDIRECT__

export default (request) => redirectFor(request);

export const config = { path: __PAGES__, onError: "bypass" };
"#;

fn escaped_fragment(layout: &AppLayout<'_>) -> ServerSetup {
    let values = [
        ("REDIRECT", &*scripts::escaped_fragment_redirect(layout.map)),
        ("PAGES", &array([layout.root, &layout.map.shell()])),
    ];
    let file = ServerFile::optional("unbang-escaped-fragment.js", fill(ESCAPED_FUNCTION, &values));
    ServerSetup::by_hand(vec![file], ESCAPED_STEPS.into())
}
