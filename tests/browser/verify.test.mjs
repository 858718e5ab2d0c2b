import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { anchors, makeKit, scratch, start } from "../servers/support.mjs";
import { openAudit, results, start as startAudit } from "./site/support.mjs";
import { inEachBrowser } from "./support/browsers.mjs";
import { downloadKit, openFix, rowsOf, startVerify, verdictOf, verify } from "./support/fix-tab.mjs";
import { page, serve } from "./support/site.mjs";
import { sleep, until } from "./support/wait.mjs";

/** A moved app. `draw` runs in the page, and gives the HTML at a path. */
function moved(draw) {
  const body = `<script src="/redirect.js"></script><main></main>
    <script>document.querySelector("main").innerHTML = (${draw})(location.pathname)</script>`;
  return page(body);
}

function checkOf({ routes }, path, name) {
  return routes.find((route) => route.path === path).checks.find((check) => check.name === name);
}

inEachBrowser("Verify", (browser) => {
  const redirect = readFileSync(
    join(makeKit("static", "https://example.com/", [["#!/", "."]]), "redirect.js"),
  );
  const script = (_request, response) => response.type("js").send(redirect);

  /** The map comes from a page with these routes, at /old.html. */
  async function open(t, routes, handlers) {
    const old = page(anchors(routes.map((route) => `/#!${route}`)));
    const site = await serve({ "/old.html": old, "/redirect.js": script, ...handlers });
    t.after(site.close);
    const tab = await browser.open(`${site.origin}/old.html`);
    return { site, tab, fix: await openFix(browser, tab) };
  }

  test("an error, a sign-in or a spinner is not taken for a route's own screen", async (t) => {
    const app = moved((path) => {
      if (path === "/shop/deep") fetch("data.json");
      if (path === "/failing") fetch("/api.json");
      const screens = {
        "/": "Home",
        "/good": "Good",
        "/one": "Something went wrong",
        "/two": "Something went wrong",
        "/orders": 'Please sign in <input type="password">',
        "/spin": "Loading…",
        "/failing": "Try again later",
        "/shop/deep": "Nothing in stock",
      };
      return screens[path] ?? "Not found";
    });
    const expected = { "/good": "pass", "/shop/deep": "fail" };
    for (const path of ["/one", "/two", "/orders", "/spin", "/failing"]) expected[path] = "unknown";
    const { site, fix } = await open(t, Object.keys(expected), {
      "/shop/data.json": (_request, response) => response.sendStatus(404),
      "/api.json": (_request, response) => response.sendStatus(500),
      "/{*any}": app,
    });
    const { routes } = await verify(browser, fix, site.origin);
    assert.deepEqual(Object.fromEntries(routes.map(({ path, verdict }) => [path, verdict])), expected);
    await fix.close();
  });

  test("a catch-all's 200 is no pass, and what cannot be told is unknown", async (t) => {
    let refusals = 1;
    const app = moved((path) => {
      const screens = { "/": "Home", "/good": "Good <b>&lt;i>=1</b>", "/busy": "Patience", "/alias": "Home" };
      if (path === "/account") history.replaceState(null, "", "/login");
      if (path === "/account") return 'Sign in <input type="password">';
      return (
        screens[path] ??
        (path === "/echo"
          ? "No page at /echo"
          : path === "/lost"
            ? "No page at /unbang-made-up-path"
            : `No page at ${path}`)
      );
    });
    const routes = [
      "/good",
      "/lost",
      "/echo",
      "/alias",
      "/account",
      "/locked",
      "/bounced",
      "/busy",
      "/cut",
      "/p/{{id}}",
    ];
    const { site, tab, fix } = await open(t, routes, {
      "/sign-in": (_request, response) =>
        response.cookie("session", "secret").send(page('<script>localStorage.token = "secret"</script>')),
      "/locked": (_request, response) => response.sendStatus(401),
      "/bounced": (_request, response) => response.redirect(301, "/#!/bounced"),
      "/busy": (_request, response, next) =>
        refusals-- > 0 ? response.set("Retry-After", "1").sendStatus(429) : next(),
      "/cut": (request) => request.socket.destroy(),
      "/{*any}": app,
    });
    await tab.goto(`${site.origin}/sign-in`);
    site.requests.length = 0;
    const result = await verify(browser, fix, site.origin);

    const verdicts = Object.fromEntries(result.routes.map(({ path, verdict }) => [path, verdict]));
    const unknown = ["/echo", "/alias", "/account", "/locked", "/cut", "/p/:id"].map((path) => [
      path,
      "unknown",
    ]);
    const expected = {
      "/good": "pass",
      "/busy": "pass",
      "/lost": "fail",
      "/bounced": "fail",
      ...Object.fromEntries(unknown),
    };
    assert.deepEqual(verdicts, expected, JSON.stringify(result));
    assert.match(checkOf(result, "/lost", "Own screen").evidence, /as a made-up path does/);
    assert.match(checkOf(result, "/bounced", "Path answers").evidence, /Remove that redirect/);
    assert.deepEqual(
      site.requests.filter(({ headers }) => headers.cookie),
      [],
    );
    assert.deepEqual(await tab.evaluate(() => [document.cookie, localStorage.token]), [
      "session=secret",
      "secret",
    ]);

    assert.match(
      String(await browser.download(fix, "Export CSV")),
      /"\/#!\/lost","\/lost","Own screen","fail"/,
    );
    const html = String(await browser.download(fix, "Export HTML"));
    assert.match(html, /Still to do/);
    assert.doesNotMatch(html, /<script/);
    if (browser.name === "chromium") assert.deepEqual(await fix.accessibilityViolations(), []);
  });

  test("a home screen that changes by itself does not pass for a route's own", async (t) => {
    const app = moved(() => `Welcome to the shop. Tip of the day: ${crypto.randomUUID()}`);
    const { site, fix } = await open(t, ["/cart"], { "/{*any}": app });
    assert.equal(checkOf(await verify(browser, fix, site.origin), "/cart", "Own screen").verdict, "unknown");
  });

  test("a site that forbids frames is unknown, beyond what a request shows", async (t) => {
    const forbid = (_request, response) =>
      response.set("X-Frame-Options", "DENY").send(moved((path) => path));
    const { site, fix } = await open(t, ["/cart"], { "/{*any}": forbid });
    const { routes } = await verify(browser, fix, site.origin);
    assert.deepEqual(
      routes[0].checks.map(({ verdict }) => verdict),
      ["pass", "unknown", "unknown", "unknown", "unknown"],
    );
    assert.match(routes[0].checks[2].evidence, /forbids frames/);
  });

  test("it shows progress, and Stop ends it even while a server hangs", async (t) => {
    const app = moved((path) => ({ "/": "Home", "/a": "First" })[path] ?? "Not found");
    const { site, fix } = await open(t, ["/a", "/hangs", "/c"], { "/hangs": () => {}, "/{*any}": app });
    await startVerify(browser, fix, site.origin);
    await fix.waitForText(/1 of 3/, "#verify");
    await until(() => site.requests.some(({ url }) => url === "/hangs"));
    await fix.press("Stop");
    assert.equal(
      (await verdictOf(browser, fix, 10_000)).summary,
      "Of 3 routes: 1 passed, 0 failed, 2 unknown",
    );
    await sleep(500);
    assert.ok(!site.requests.some(({ url }) => url === "/c"));
  });

  test("access that is withdrawn half-way gives no pass", async (t) => {
    const app = moved((path) => ({ "/a": "First", "/b": "Second", "/c": "Third" })[path] ?? "Home");
    let release;
    const hold = (_request, _response, next) => {
      if (release) next();
      release ??= next;
    };
    const { site, fix } = await open(t, ["/a", "/b", "/c"], { "/b": hold, "/{*any}": app });
    await startVerify(browser, fix, site.origin);
    await until(() => release);
    await fix.evaluate(async () =>
      chrome.permissions.remove({ origins: (await chrome.permissions.getAll()).origins }),
    );
    release();
    assert.equal((await verdictOf(browser, fix)).summary, "Of 3 routes: 1 passed, 0 failed, 2 unknown");
  });

  test("a site audit's walk fills the map, gives prerendered pages and says what each path must draw", async (t) => {
    const screens = `({ "/": ["Home", '<a href="#!/one">Go</a>'], "/one": ["One", 'First things <a href="#!/two">Next</a>'], "/two": ["Two", "Quite another screen"] })`;
    const draw = (route) =>
      `<main></main><script>{const [title, body] = ${screens}[${route}] ?? ["Lost", "Not found"];
      document.title = title; document.querySelector("main").innerHTML = body}</script>`;
    let app = page(draw('location.hash.slice(2) || "/"'));
    const site = await serve({
      "/redirect.js": script,
      "/:name.:ending": (_request, response) => response.sendStatus(404),
      "/{*any}": (_request, response) => response.send(app),
    });
    t.after(site.close);
    const audit = await openAudit(browser, `${site.origin}/`);
    await startAudit(audit);
    await results(audit);

    const fix = await openFix(browser, await browser.open(`${site.origin}/`));
    assert.deepEqual(await rowsOf(fix), { "/#!/one": "/one", "/#!/two": "/two" });

    await fix.click("[name=prerender]");
    const kit = await downloadKit(browser, fix, "nginx");
    const server = await start("nginx", {
      kit,
      site: scratch({ "index.html": page("<h1>The app itself</h1>") }),
    });
    t.after(server.stop);
    assert.match(await (await fetch(`${server.origin}/one`)).text(), /First things <a href="\/two">/);
    await (await browser.open(`${server.origin}/one`)).waitForText(/The app itself/);

    // The new router draws the wrong screen at /two.
    const swapped = draw('location.pathname.replace("two", "one")').replaceAll("#!", "");
    app = page(`<script src="/redirect.js"></script>${swapped}`);
    const result = await verify(browser, fix, site.origin);
    assert.match(checkOf(result, "/one", "Own screen").evidence, /as its old route did/);
    assert.equal(checkOf(result, "/two", "Own screen").verdict, "fail");
    assert.match(checkOf(result, "/two", "Own screen").evidence, /its old route drew “Two”/);
  });
});
