// The hosted platforms cannot be run here. Each kit's own code is, inside a stand-in that routes as
// the platform's documentation says.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe } from "node:test";
import { answersAsItShould, ROUTES, siteFiles } from "./cases.mjs";
import { makeKit } from "./support.mjs";

const ORIGIN = "https://example.com";

const load = (file) => import(`data:text/javascript,${encodeURIComponent(readFileSync(file, "utf8"))}`);

function fileAt(root, path) {
  const files = siteFiles(root);
  const name = path.replace(/\/$/, "/index.html");
  const text = files[name] ?? files[name.slice(1)];
  const type = name.endsWith(".html") ? "text/html" : "text/plain";
  return text === undefined ? undefined : new Response(text, { headers: { "Content-Type": type } });
}

const notFound = () => new Response("", { status: 404 });

const PLATFORMS = {
  /** An edge function runs first, and a file shadows a rule. */
  async netlify(kit, root) {
    const { default: run, config } = await load(join(kit, "netlify/edge-functions/unbang.js"));
    const [from, to, status] = readFileSync(join(kit, "_redirects"), "utf8").trim().split(" ");
    assert.deepEqual([from, config.path, status], [`${root}*`, `${root}*`, "200"]);
    return async (request, path) => {
      const next = () => fileAt(root, path) ?? (path.startsWith(root) ? fileAt(root, to) : notFound());
      return (await run(request, { next })) ?? next();
    };
  },
  /** Middleware runs first, then files, then rewrites. */
  async vercel(kit, root) {
    const { default: run, config } = await load(join(kit, "middleware.js"));
    const { rewrites } = JSON.parse(readFileSync(join(kit, "vercel.json"), "utf8"));
    assert.equal(config.matcher, `${root}:path*`);
    return (request, path) => {
      const rewrite = rewrites.find(({ source }) => new RegExp(`^${source}$`).test(path));
      const redirect = path.startsWith(root) ? run(request) : undefined;
      return redirect ?? fileAt(root, path) ?? (rewrite ? fileAt(root, rewrite.destination) : notFound());
    };
  },
  /** With a 404.html at the top, a missing asset is a 404. */
  async cloudflare(kit, root) {
    const { default: worker } = await load(join(kit, "_worker.js"));
    assert.match(readFileSync(join(kit, "404.html"), "utf8"), /Not found/);
    const ASSETS = { fetch: async ({ url }) => fileAt(root, new URL(url).pathname) ?? notFound() };
    return (request) => worker.fetch(request, { ASSETS });
  },
};

for (const [name, platform] of Object.entries(PLATFORMS)) {
  for (const root of ["/", "/shop/"]) {
    describe(`${name}'s files, with the app at ${root}`, () => {
      const server = { origin: ORIGIN };
      before(async () => {
        const handle = await platform(makeKit(name, ORIGIN + root, ROUTES), root);
        server.ask = async (path) => {
          const request = new Request(ORIGIN + path);
          const answer = await handle(request, new URL(request.url).pathname);
          return {
            status: answer.status,
            location: answer.headers.get("Location") ?? undefined,
            body: await answer.text(),
          };
        };
      });
      answersAsItShould(server, root);
    });
  }
}
