// The hosted platforms' own local runtimes, before and after the kit is added as its guide says.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { after, before, describe, test } from "node:test";
import { fromGuide } from "../browser/support/fix-tab.mjs";
import { freePort } from "../browser/support/programs.mjs";
import { serve } from "../browser/support/site.mjs";
import { until } from "../browser/support/wait.mjs";
import {
  assertGetApp,
  assertStatuses,
  commonRequests,
  MAPPED,
  ROUTES,
  record,
  siteFiles,
  UNMAPPED,
} from "./cases.mjs";
import { ask, launch, makeKit, scratch, writeFiles } from "./support.mjs";

const TOOLS = resolve("tests/servers/node_modules/.bin");
const OFFLINE = {
  PATH: TOOLS + delimiter + process.env.PATH,
  CI: "1",
  NO_UPDATE_NOTIFIER: "1",
  DENO_NO_UPDATE_CHECK: "1",
  VERCEL_TELEMETRY_DISABLED: "1",
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
};

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const copy = (kit, name, project, to = name) =>
  cpSync(join(kit, name), join(project, to), { recursive: true });

const wrangler = async (port, ...command) => [
  ...["wrangler", ...command, "--ip", "127.0.0.1", "--port", port, "--inspector-port", await freePort()],
  ...["--compatibility-date", "2025-01-01"],
];

const cloudflareRules = (root) => ({
  "public/_headers": "/*\n  X-Site: kept\n",
  "public/_redirects": `${root}moved /other/ 301\n`,
});

const PAGES = {
  server: "cloudflare",
  command: (port) => wrangler(port, "pages", "dev", "public"),
  add(project, kit, root) {
    copy(kit, "functions", project);
    copy(kit, "escaped-fragment/index.js", project, `functions${root}index.js`);
    const routes = readJson(kit, "_routes.json");
    writeFiles(project, {
      "public/_routes.json": JSON.stringify({ ...routes, include: [...routes.include, "/api/*"] }),
    });
  },
};

const pagesFunctions = (root) => ({
  "functions/api/users/[id].js": "export const onRequest = ({ params }) => Response.json(params);",
  [`functions${root}api/[id].js`]: "export const onRequest = () => Response.json({}, { status: 404 });",
});

/** `statuses` shows that each site's own features work, before and so after. */
const SITES = {
  "Cloudflare Pages, with functions and a 404 page": {
    ...PAGES,
    root: "/shop/",
    files: { ...cloudflareRules("/shop/"), ...pagesFunctions("/shop/"), "public/404.html": "Our own 404" },
    statuses: {
      "GET /api/users/7": 200,
      "POST /api/users/7": 200,
      "GET /shop/api/9": 404,
      "GET /shop/moved": 301,
    },
    redirects: true,
  },
  "Cloudflare Pages, with another app at the top that answers every path": {
    ...PAGES,
    root: "/shop/",
    files: { ...cloudflareRules("/shop/"), ...pagesFunctions("/shop/") },
    statuses: { "GET /elsewhere": 200, "GET /api/users/7": 200 },
  },
  "Cloudflare Workers, with static assets": {
    server: "cloudflare",
    root: "/",
    files: {
      ...cloudflareRules("/"),
      "public/404.html": "Our own 404",
      "wrangler.json":
        '{ "name": "site", "assets": { "directory": "public", "not_found_handling": "404-page" } }',
    },
    statuses: { "GET /moved": 301, "GET /gone.md": 404 },
    command: (port) => wrangler(port, "dev"),
    add(project, kit) {
      copy(kit, "unbang-worker.js", project);
      const [own, added] = [readJson(project, "wrangler.json"), JSON.parse(fromGuide(kit, "binding"))];
      const assets = { ...own.assets, ...added.assets };
      writeFiles(project, { "wrangler.json": JSON.stringify({ ...own, ...added, assets }) });
    },
  },
  "Netlify, with a proxy and a redirect in netlify.toml": {
    server: "netlify",
    host: "localhost",
    root: "/shop/",
    files: {
      "netlify.toml": `[build]\npublish = "public"
        [[headers]]\nfor = "/*"\nvalues = { X-Site = "kept" }
        [[redirects]]\nfrom = "/shop/moved"\nto = "/other/"\nstatus = 301
        [[redirects]]\nfrom = "/shop/api/*"\nto = "UPSTREAM/:splat"\nstatus = 200`,
    },
    statuses: { "GET /shop/api/users": 200, "GET /shop/api/gone": 404, "GET /shop/moved": 301 },
    redirects: true,
    command: (port) => [process.execPath, resolve("tests/servers/netlify-dev.mjs"), port],
    add(project, kit) {
      copy(kit, "netlify", project);
      copy(kit, "escaped-fragment", project, "netlify/edge-functions");
    },
  },
  "Vercel, with CommonJS functions": {
    server: "vercel",
    // Vercel's local runtime ignores a rewrite's conditions, so there a write reaches the app's file.
    ignored: /^(POST|PUT|DELETE) /,
    root: "/",
    files: {
      "api/users/[id].js": "module.exports = (request, response) => response.json(request.query);",
      "vercel.json": JSON.stringify({
        outputDirectory: "public",
        headers: [{ source: "/(.*)", headers: [{ key: "X-Site", value: "kept" }] }],
        redirects: [{ source: "/moved", destination: "/other/" }],
        rewrites: [{ source: "/help/:page", destination: "/other/index.html" }],
      }),
    },
    statuses: {
      "POST /api/users/7": 200,
      "GET /api/users/7": 200,
      "GET /api/gone": 404,
      "GET /moved": 308,
      "GET /help/a": 200,
    },
    redirects: true,
    command: (port) => ["vercel", "dev", "--local", "--listen", `127.0.0.1:${port}`],
    add(project, kit) {
      const own = readJson(project, "vercel.json");
      const rewrites = [...own.rewrites, ...readJson(kit, "vercel.json").rewrites];
      writeFiles(project, { "vercel.json": JSON.stringify({ ...own, rewrites }) });
      copy(kit, "escaped-fragment", project, ".");
    },
  },
};

/** Has each of the kit's functions log the requests that it runs for. */
function logRuns(kit) {
  for (const name of readdirSync(kit, { recursive: true }).filter((name) => name.endsWith(".js"))) {
    const start = /\(request(, \w+)*\)( =>)? \{\n/g;
    const code = readFileSync(join(kit, name), "utf8").replace(
      start,
      '$&console.log("Ran for", request.url);\n',
    );
    writeFiles(kit, { [name]: code });
  }
}

async function run(site, upstream, kit) {
  const published = Object.entries(siteFiles(site.root)).map(([name, text]) => [`public/${name}`, text]);
  const own = Object.entries(site.files).map(([name, text]) => [name, text.replace("UPSTREAM", upstream)]);
  const project = scratch(Object.fromEntries([...published, ...own]));
  if (kit) site.add(project, kit, site.root);
  const port = await freePort();
  const origin = `http://${site.host ?? "127.0.0.1"}:${port}`;
  const isReady = async () => (await ask(origin, "/other/")).status === 200;
  const server = await launch(await site.command(port), isReady, { cwd: project, env: OFFLINE });
  return { ...server, origin, ask: (path, request) => ask(origin, path, request) };
}

for (const [title, site] of Object.entries(SITES)) {
  describe(title, () => {
    const { root, statuses } = site;
    const server = {};
    let upstream;
    before(async () => {
      upstream = await serve({
        "/users": (_request, response) => response.json([]),
        "/gone": (_request, response) => response.status(404).json({}),
      });
      const kit = makeKit(site.server, `https://example.com${root}`, ROUTES);
      logRuns(kit);
      Object.assign(server, await run(site, upstream.origin, kit));
    });
    after(async () => {
      upstream.close();
      await server.stop?.();
    });

    test("whatever answered before answers the same", async (t) => {
      const earlier = await run(site, upstream.origin);
      t.after(earlier.stop);
      const requests = [
        ...commonRequests(root).filter((line) => !site.ignored?.test(line)),
        ...Object.keys(statuses),
      ];
      const answers = await record(earlier, requests);
      assertStatuses(answers, statuses);
      assert.deepEqual(await record(server, requests), answers);
    });

    test("routes get the app", () => assertGetApp(server, root, [...MAPPED, ...UNMAPPED]));

    test("no function runs for a script", async () => {
      await server.ask(`${root}app.js`);
      await server.ask(`${root}${site.server === "vercel" ? "" : "cart"}?last`);
      await until(() => /Ran for \S+\?last/.test(server.log()));
      assert.doesNotMatch(server.log(), /Ran for \S+:\d+(\/shop)?\/app\.js/);
    });

    // Express runs the same script on many more addresses.
    if (site.redirects)
      test("an ugly address gets a 301 with a bounded life", async () => {
        const { status, location, headers } = await server.ask(
          `${root}?u=1&_escaped_fragment_=%2Fphones%2F7`,
        );
        assert.deepEqual(
          [status, new URL(location, server.origin).href],
          [301, `${server.origin}${root}devices/7?u=1`],
        );
        assert.match(headers["cache-control"], /max-age=\d/);
      });
  });
}
