import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { page, serve } from "../support/site.mjs";

const allowed = new WeakMap();

/** Declares a test of what does not differ between browsers, for Chromium alone. */
export function testOnce(browser, ...declaration) {
  if (browser.name === "chromium") test(...declaration);
}

/** Opens the audit tab by its address, as the popup's button does. */
export async function openAudit(browser, url) {
  const pattern = `${new URL(url).protocol}//${new URL(url).hostname}/*`;
  if (!allowed.has(browser)) allowed.set(browser, new Set());
  if (!allowed.get(browser).has(pattern)) await browser.allowSite(pattern);
  allowed.get(browser).add(pattern);
  const tab = await browser.open(browser.extensionUrl(`audit.html?${new URLSearchParams({ url })}`));
  await tab.waitFor(() => document.querySelector("#start"));
  return tab;
}

/** A number fills a field, and `true` or `false` sets a box. */
export async function start(tab, settings = {}) {
  await tab.evaluate((settings) => {
    for (const [name, value] of Object.entries(settings))
      document.querySelector(`[name=${name}]`)[typeof value === "boolean" ? "checked" : "value"] = value;
  }, settings);
  await tab.click("#start");
}

export function results(tab) {
  return tab.waitForText(/crawlability score/, "#results", 120_000);
}

export async function reportOf(browser, tab) {
  await results(tab);
  return JSON.parse(await browser.download(tab, "JSON"));
}

export function undated(report) {
  return { ...report, date: undefined };
}

export function certificate() {
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1 -keyout - -days 1";
  const pem = execFileSync("openssl", request.split(" "), { stdio: "pipe" });
  return { key: pem, cert: pem };
}

export function path(url) {
  return url.replace(/^\w+:\/\/[^/]*/, "");
}

/** Each page's or route's verdict, by its address from the path on. */
export function verdicts(items) {
  return Object.fromEntries(items.map((item) => [path(item.url ?? item.address), item.verdict]));
}

export function links(...hrefs) {
  return hrefs.map((href) => `<a href="${href}">${href}</a>`).join(" ");
}

/** A home-made hash-bang app. `render` runs in the page, and gives the HTML of a route. */
export function app(render) {
  return page(`<div id="app"></div><script>app.innerHTML = (${render})(location.hash.slice(2))</script>`);
}

/** The AngularJS app at /app/, in a site with a session, sitemaps and old snapshots. */
export async function servePhones({ phones = 3, headers = {} } = {}) {
  const ugly = {
    "/phones/1": page("Phones Tschüss About <h1>Phone 1 in detail</h1> Reviews Buy"),
    "/phones/2": page("Cheap pills, loans and casino bonuses"),
  };
  const xml = (root, entry, ...paths) =>
    `<${root}>${paths.map((path) => `<${entry}><loc>${site.origin}${path}</loc></${entry}>`).join("")}</${root}>`;
  const site = await serve({
    "/{*any}": (request, response, next) => {
      response.set(headers);
      // As servers with sessions do. It must never replace the user's.
      if (!request.headers.cookie) response.cookie("session", "anonymous", { httpOnly: true });
      const route = request.query._escaped_fragment_;
      if (route === undefined) next();
      else if (ugly[route]) response.send(ugly[route]);
      else response.sendStatus(404);
    },
    "/robots.txt": (_, response) => response.type("text").send(`Sitemap: ${site.origin}/maps.xml`),
    "/maps.xml": (_, response) => response.type("xml").send(xml("sitemapindex", "sitemap", "/map.xml.gz")),
    "/map.xml.gz": (_, response) =>
      response.type("application/gzip").send(gzipSync(xml("urlset", "url", "/orphan", "/app/#!/phones/2"))),
    "/login": (_, response) =>
      response
        .cookie("session", "secret", { httpOnly: true })
        .cookie("theme", "dark")
        .send(page("<script>localStorage.token = 'secret'</script>")),
    "/api/logout": (_, response) => response.clearCookie("session").sendStatus(204),
    "/api/phones": (_, response) =>
      setTimeout(() => response.json(Array.from({ length: phones }, (_, index) => index + 1)), 50),
    "/about": page(links("/app/"), "About"),
    "/orphan": page("Only in the sitemap"),
    "/hidden": page("Three routes deep"),
    "/app": { folder: "tests/fixtures/site/phones" },
    "/angular": { folder: "node_modules/angular" },
    "/angular-route": { folder: "node_modules/angular-route" },
  });
  return site;
}

/**
 * Pages `/p/0`, `/p/1`, …, each linking to three new ones. `extra` adds to a page's body. Pages from
 * `heldFrom` on get no answer until `release` is called.
 */
export async function serveChain(t, { pages, heldFrom = pages, delay = () => 0, extra = () => "" }) {
  let [atOnce, most, held] = [0, 0, 0];
  const site = await serve({
    "/p/:number": (request, response) => {
      const number = Number(request.params.number);
      const next = [1, 2, 3].map((step) => number * 3 + step).filter((next) => next < pages);
      if (number >= heldFrom) {
        held++;
        return void response.on("close", () => held--);
      }
      most = Math.max(most, ++atOnce);
      setTimeout(() => {
        atOnce--;
        response.send(page(links(...next.map((next) => `/p/${next}`)) + extra(number)));
      }, delay());
    },
  });
  t.after(site.close);
  return {
    ...site,
    mostAtOnce: () => most,
    held: () => held,
    release(to = pages) {
      heldFrom = to;
    },
  };
}
