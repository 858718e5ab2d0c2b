//! Express. The middleware comes last, and asks the site itself for the app's page. So a route gets that
//! page's guards, headers and `express.static` options, as it did while it was a fragment.

use super::{AppLayout, Destination, PageNaming, ServerFile, ServerRecipe, ServerSetup, ServerSigns};
use crate::kit::paths;
use crate::kit::scripts::{self, quoted};
use crate::map::pattern;
use crate::template::fill;

pub const RECIPE: ServerRecipe = ServerRecipe {
    title: "Express",
    signs: ServerSigns { package: Some("express"), ..ServerSigns::NONE },
    pages: PageNaming::Apart,
    has_front_controllers: true,
    setup,
    escaped_fragment: Some(escaped_fragment),
};

const STEPS: &str = r#"Put `unbang-express.cjs` beside your server. Use it after all your routes and every `express.static`, and before
any handler for 404. Give it the folder that holds the app's page. It works with Express 4 and 5.
For a route, your middleware runs a second time, as for the app's page, so that page's guards and headers hold.

```js
app.use(require("./unbang-express.cjs")("public__BARE_FOLDER__"));
```

If a last handler answers every path, put it before that one and pass `{ onlyMapped: true }` after the folder:
it then takes only the map's routes."#;

const MIDDLEWARE: &str = r#"// Real paths for an app. Use it after every route and express.static. Made by unbang.
const { existsSync } = require("node:fs");
const { join, resolve } = require("node:path");
const { unescape: decode } = require("node:querystring");

__ROUTE_TEST__
const MAPPED = new RegExp(__MAPPED__);
const ROOT = __ROOT__;

// By request, the file to send if nothing in the site answers for the page either.
const lastResorts = new WeakMap();

// `folder` holds the app's page.
module.exports = (folder, { onlyMapped = false } = {}) => {
  const root = resolve(folder);
  return (request, response, next) => {
    if (lastResorts.has(request)) return response.sendFile(lastResorts.get(request), { root });
    const path = request.originalUrl.split("?")[0];
    const isMapped = MAPPED.test(path);
    if (!isRoute(request.method, path) || (onlyMapped && !isMapped)) return next();
    const copy = `prerendered/${path.slice(ROOT.length).replace(/\/$/, "")}.html`;
    const hasCopy = isMapped && existsSync(join(root, decode(copy)));
    lastResorts.set(request, hasCopy ? decode(copy) : __PAGE__);

    const url = (hasCopy ? ROOT + copy : __PAGE_ADDRESS__) + request.originalUrl.slice(path.length);
    let site = request.app;
    while (site.parent) site = site.parent;
    site(Object.assign(request, { url, originalUrl: url, baseUrl: "" }), response);
  };
};
"#;

fn setup(layout: &AppLayout<'_>) -> ServerSetup {
    let mapped = paths::any_of(layout.map, &paths::mapped(layout.map), pattern::literal);
    let page_address = if layout.shell_name() == "index.html" { layout.root } else { &layout.shell };
    let values = [
        ("ROUTE_TEST", &*scripts::route_test(layout)),
        ("MAPPED", &quoted(&mapped)),
        ("ROOT", &quoted(layout.root)),
        ("PAGE_ADDRESS", &quoted(page_address)),
        ("PAGE", &quoted(layout.shell_name())),
    ];
    let file = ServerFile::new("unbang-express.cjs", Destination::Project, fill(MIDDLEWARE, &values));
    ServerSetup::by_hand(vec![file], fill(STEPS, &[("BARE_FOLDER", layout.folder.trim_end_matches('/'))]))
}

const ESCAPED_STEPS: &str = r#"Put `escaped-fragment/unbang-escaped-fragment.cjs` beside your server, and use it before `express.static`:

```js
app.use(require("./unbang-escaped-fragment.cjs"));
```"#;

const ESCAPED_MIDDLEWARE: &str = r#"// Gives a ?_escaped_fragment_= address one 301 to its real path. Made by unbang.
__REAL_ADDRESS__
module.exports = (request, response, next) => {
  const url = new URL(`http://site${request.originalUrl.replace(/^[^/]/, "/$&")}`);
  const isOurs = ["GET", "HEAD"].includes(request.method) && `${url.pathname}/`.startsWith(ROOT);
  const real = isOurs && realAddress(url);
  if (!real) return next();
  response.set("Cache-Control", "max-age=3600");
  response.redirect(301, real.pathname.replace(/^\/+/, "/") + real.search + real.hash);
};
"#;

fn escaped_fragment(layout: &AppLayout<'_>) -> ServerSetup {
    let script = fill(ESCAPED_MIDDLEWARE, &[("REAL_ADDRESS", &scripts::real_address(layout.map))]);
    ServerSetup::by_hand(
        vec![ServerFile::optional("unbang-escaped-fragment.cjs", script)],
        ESCAPED_STEPS.into(),
    )
}
