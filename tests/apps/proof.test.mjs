// Record, migrate, build, verify: on real libraries and a real server, with no edit by hand.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unbang } from "../browser/support/terminal.mjs";
import { scratch, start } from "../servers/support.mjs";
import { APPS, buildApp, LIBRARIES } from "./support.mjs";

const PROOFS = {
  react: { root: "/shop/", routes: ["delivery", "teas/sencha", "teas/assam"] },
  vue: { routes: ["gear", "walks/coast", "walks/ridge"] },
  angularjs: {
    vendor: { "angular.js": "angular/angular.js", "angular-route.js": "angular-route/angular-route.js" },
    routes: ["hours", "shelves/poetry", "shelves/travel"],
  },
  docsify: { vendor: { "docsify.js": "docsify/lib/docsify.js" }, routes: ["starter", "loaves/rye"] },
};

for (const [name, { root = "/", vendor = {}, routes }] of Object.entries(PROOFS)) {
  test(`the ${name} app moves with one command, and Verify passes`, async (t) => {
    const [project, site, before] = [scratch(), scratch(), join(scratch(), "before.json")];
    cpSync(join(APPS, name), project, { recursive: true });
    for (const [to, from] of Object.entries(vendor))
      cpSync(join(LIBRARIES, from), join(project, "vendor", to));
    await buildApp(project, join(site, root));
    const server = await start("apache", { site });
    t.after(server.stop);
    const url = server.origin + root;

    const recorded = await unbang(["audit", url, "--save", before]);
    assert.ok(recorded.code < 2, recorded.out + recorded.err);
    const moved = await unbang([
      "migrate",
      project,
      "--url",
      url,
      "--server",
      "apache",
      "--write",
      "--format",
      "json",
    ]);
    assert.deepEqual([moved.code, JSON.parse(moved.out).byHand], [0, []]);
    await buildApp(project, join(site, root));

    const verified = await unbang(["verify", url, "--before", before, "--format", "json"]);
    assert.equal(verified.code, 0, verified.out + verified.err);
    for (const route of routes) assert.ok(verified.out.includes(`${root}${route}"`), route);
    assert.equal((await unbang(["migrate", project, "--url", url, "--check"])).code, 0);
  });
}
