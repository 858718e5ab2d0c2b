// Real apps go from #! to real paths on real servers, by nothing but the kit and `unbang fix`.

import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch, start, unbang } from "../servers/support.mjs";
import { inEachBrowser } from "./support/browsers.mjs";
import { blamed, downloadKit, fromGuide, openFix, record, rowsOf, verify } from "./support/fix-tab.mjs";
import { freePort } from "./support/programs.mjs";
import { unbang as run } from "./support/terminal.mjs";

function edit(file, change) {
  writeFileSync(file, change(readFileSync(file, "utf8")));
}

const ANGULARJS = {
  folder: "tests/fixtures/apps/angularjs",
  libraries: ["angular/angular.js", "angular-route/angular-route.js"],
  root: "/app/",
  deep: ["/phones/nexus", /Nexus S/],
  switchRouter: (app, kit) => edit(join(app, "app.js"), (code) => code + fromGuide(kit, "html5Mode")),
};

const MITHRIL = {
  folder: "tests/fixtures/apps/mithril",
  libraries: ["mithril/mithril.js"],
  root: "/",
  deep: ["/members/ann", /Ann Rower/],
  switchRouter: (app, kit) => edit(join(app, "app.js"), (code) => fromGuide(kit, "m.route.prefix") + code),
};

const DEMO_SHOP = {
  folder: "www/demo",
  root: "/",
  switchRouter: (app, kit) => writeFileSync(join(app, "router.js"), fromGuide(kit, "pushState")),
};

const STEPS = ["server", "assets", "router", "redirect", "links"];

/** Serves a fresh copy of the app at `origin`, with these steps of the guide taken. */
function deploy(app, server, origin, kit, steps) {
  const site = scratch();
  const folder = join(site, app.root);
  const index = join(folder, "index.html");
  cpSync(app.folder, folder, { recursive: true });
  for (const library of app.libraries ?? [])
    cpSync(`node_modules/${library}`, join(folder, library.split("/")[1]));
  const take = {
    server() {},
    assets: () => edit(index, (html) => html.replace("<head>", `<head>${fromGuide(kit, "<base")}`)),
    router: () => app.switchRouter(folder, kit),
    redirect() {
      cpSync(join(kit, "redirect.js"), join(folder, "redirect.js"));
      edit(index, (html) => html.replace("<script", `${fromGuide(kit, "redirect.js")}<script`));
    },
    links: () =>
      unbang(["fix", folder, "--url", origin + app.root, "--map", join(kit, "route-map.csv"), "--write"]),
  };
  for (const step of steps) take[step]();
  if (kit && existsSync(join(kit, "pages"))) cpSync(join(kit, "pages"), folder, { recursive: true });
  const port = new URL(origin).port;
  return start(server, { site, root: app.root, port, kit: steps.includes("server") ? kit : undefined });
}

/** Serves the app as it is. `redeploy` serves it again at the same address. */
async function host(t, app, serverName) {
  const origin = `http://127.0.0.1:${await freePort()}`;
  let server;
  async function redeploy(kit, steps = STEPS) {
    await server?.stop();
    server = await deploy(app, serverName, origin, kit, steps);
  }
  t.after(() => server?.stop());
  await redeploy(undefined, []);
  return { origin, url: origin + app.root, redeploy };
}

/** Records the site in the terminal, and gives the commands that take that audit. */
async function recordInTerminal({ url }) {
  const saved = join(scratch(), "before.json");
  await run(["audit", url, "--save", saved]);
  return {
    kit(...options) {
      const out = join(scratch(), "kit");
      unbang(["kit", saved, "--out", out, ...options]);
      return out;
    },
    verify: async () => JSON.parse((await run(["verify", url, "--before", saved, "--format", "json"])).out),
  };
}

function assertGreen(result, routes) {
  assert.equal(result.summary, `${routes} of ${routes} routes passed`, JSON.stringify(result));
}

async function assertAddressesWork(browser, { url }, { root, deep: [route, heading] }) {
  const real = (route) => url + route.slice(1);
  const tab = await browser.open(real(route));
  const isAt = async (address, pattern) => {
    await tab.waitFor((address) => location.href === address, address);
    await tab.waitForText(pattern, "h1");
  };
  await isAt(real(route), heading);
  await tab.evaluate(() => {
    document.querySelector("h1").remove();
    location.reload();
  });
  await isAt(real(route), heading);

  await tab.click("nav a:last-child");
  await isAt(real("/help"), /Help/);
  await tab.evaluate((old) => location.assign(old), `${root}?utm=1#!${route}`);
  await isAt(`${real(route)}?utm=1`, heading);
  await tab.evaluate(() => history.back());
  await isAt(real("/help"), /Help/);
  await tab.evaluate((route) => location.assign(`#!${route}`), route);
  await isAt(real(route), heading);
  await tab.evaluate(() => history.back());
  await isAt(real("/help"), /Help/);
  await tab.close();
}

// docs/walkthrough.md, and again with a file for each route on a server that has no config.
test("the demo shop ends in a green Verify with the express kit, and with the static one", async (t) => {
  const site = await host(t, DEMO_SHOP, "express");
  const terminal = await recordInTerminal(site);
  await site.redeploy(terminal.kit("--server", "express"));
  assertGreen(await terminal.verify(), 8);
  await site.redeploy(terminal.kit("--server", "static"), STEPS.slice(1));
  assertGreen(await terminal.verify(), 8);
});

// Which step Verify blames for each flaw is tested in tests/verify.
inEachBrowser("a migration", (browser) => {
  if (browser.name === "chromium") {
    test("AngularJS moves to nginx from the Fix tab, which names the <base> that is left out", async (t) => {
      const site = await host(t, ANGULARJS, "nginx");
      const tab = await browser.open(site.url);
      await tab.waitForText(/All phones/, "h1");
      const fix = await openFix(browser, tab);
      await record(browser, fix, site.origin);
      assert.match(await fix.text("#kit"), /AngularJS.* is running in the page/);
      assert.deepEqual(Object.values(await rowsOf(fix)).sort(), [
        "/app/help",
        "/app/phones",
        "/app/phones/:phoneId",
        "/app/phones/nexus",
      ]);
      const kit = await downloadKit(browser, fix, "nginx");

      await site.redeploy(kit, STEPS.toSpliced(STEPS.indexOf("assets"), 1));
      assert.deepEqual(blamed(await verify(browser, fix, site.origin)), ["assets"]);
      await site.redeploy(kit);
      assertGreen(await verify(browser, fix, site.origin), 4);
      await assertAddressesWork(browser, site, ANGULARJS);
    });
  } else {
    test("Mithril moves to Apache from the terminal, and its addresses work", async (t) => {
      const site = await host(t, MITHRIL, "apache");
      const terminal = await recordInTerminal(site);
      await site.redeploy(terminal.kit("--server", "apache", "--router", "mithril"));
      assertGreen(await terminal.verify(), 3);
      await assertAddressesWork(browser, site, MITHRIL);
    });
  }
});
