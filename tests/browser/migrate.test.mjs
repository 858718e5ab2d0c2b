// Real apps go from #! to real paths on real servers, by nothing but the kit and `unbang fix`.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { scratch, start, unbang } from "../servers/support.mjs";
import { inEachBrowser } from "./support/browsers.mjs";
import { blamed, downloadKit, fromGuide, openFix, record, rowsOf, verify } from "./support/fix-tab.mjs";
import { freePort } from "./support/programs.mjs";

function edit(file, change) {
  writeFileSync(file, change(readFileSync(file, "utf8")));
}

const APPS = {
  AngularJS: {
    folder: "tests/fixtures/apps/angularjs",
    libraries: ["angular/angular.js", "angular-route/angular-route.js"],
    root: "/app/",
    servers: { chromium: "nginx", firefox: "caddy" },
    router: "angularjs",
    routes: ["/help", "/phones", "/phones/:phoneId", "/phones/nexus"],
    home: /All phones/,
    deep: ["/phones/nexus", /Nexus S/],
    switchRouter: (app, kit) => edit(join(app, "app.js"), (code) => code + fromGuide(kit, "html5Mode")),
  },
  Mithril: {
    folder: "tests/fixtures/apps/mithril",
    libraries: ["mithril/mithril.js"],
    root: "/",
    servers: { chromium: "apache", firefox: "express" },
    router: "mithril",
    routes: ["/", "/help", "/members/ann"],
    home: /Our members/,
    deep: ["/members/ann", /Ann Rower/],
    switchRouter: (app, kit) => edit(join(app, "app.js"), (code) => fromGuide(kit, "m.route.prefix") + code),
  },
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
  const port = new URL(origin).port;
  return start(server, { site, root: app.root, port, kit: steps.includes("server") ? kit : undefined });
}

inEachBrowser("a migration", (browser) => {
  function migration(app, serverName) {
    const state = {};
    state.redeploy = async (steps) => {
      await state.server?.stop();
      state.server = await deploy(app, serverName, state.origin, state.kit, steps);
    };
    state.verify = () => verify(browser, state.fix, state.origin);
    before(async () => {
      state.origin = `http://127.0.0.1:${await freePort()}`;
      await state.redeploy([]);
      state.tab = await browser.open(state.origin + app.root);
      await state.tab.waitForText(app.home, "h1");
      state.fix = await openFix(browser, state.tab);
      await record(browser, state.fix, state.origin);
      state.kit = await downloadKit(browser, state.fix, app.kit ?? serverName);
    });
    after(() => state.server?.stop());
    return state;
  }

  for (const [name, app] of Object.entries(APPS)) {
    describe(`of ${name} on ${app.servers[browser.name]}`, () => {
      const state = migration(app, app.servers[browser.name]);
      const real = (route) => state.origin + app.root + route.slice(1);

      test("the tab knows the router and the routes", async () => {
        assert.equal(
          await state.fix.evaluate(() => document.querySelector("[name=router]").value),
          app.router,
        );
        assert.match(await state.fix.text("#kit"), /is running in the page/);
        const paths = Object.values(await rowsOf(state.fix)).sort();
        assert.deepEqual(
          paths,
          app.routes.map((route) => app.root + route.slice(1)),
        );
      });

      test("Verify fails before", async () => {
        const result = await state.verify();
        assert.equal(result.verdict, "fail");
        for (const step of ["server", "redirect"])
          assert.ok(blamed(result).includes(step), JSON.stringify(result));
      });

      // The judgement is the core's, so one browser and one app are enough for these.
      for (const missing of browser.name === "chromium" && name === "AngularJS" ? STEPS : []) {
        test(`Verify names the step when “${missing}” is left out`, async () => {
          await state.redeploy(STEPS.filter((step) => step !== missing));
          const result = await state.verify();
          assert.deepEqual([result.verdict, blamed(result)], ["fail", [missing]], JSON.stringify(result));
        });
      }

      test("Verify passes after", async () => {
        await state.redeploy(STEPS);
        const result = await state.verify();
        assert.deepEqual(
          [result.verdict, result.routes.length],
          ["pass", app.routes.length],
          JSON.stringify(result),
        );
      });

      test("deep links, reloads, old bookmarks and Back work", async () => {
        const { tab } = state;
        const [route, heading] = app.deep;
        const isAt = async (address, pattern) => {
          await tab.waitFor((address) => location.href === address, address);
          await tab.waitForText(pattern, "h1");
        };
        await tab.activate();
        await tab.goto(real(route));
        await isAt(real(route), heading);
        await tab.evaluate(() => {
          document.querySelector("h1").remove();
          location.reload();
        });
        await isAt(real(route), heading);

        await tab.click("nav a:last-child");
        await isAt(real("/help"), /Help/);
        await tab.evaluate((old) => location.assign(old), `${app.root}?utm=1#!${route}`);
        await isAt(`${real(route)}?utm=1`, heading);
        await tab.evaluate(() => history.back());
        await isAt(real("/help"), /Help/);
        await tab.evaluate((route) => location.assign(`#!${route}`), route);
        await isAt(real(route), heading);
        await tab.evaluate(() => history.back());
        await isAt(real("/help"), /Help/);
      });
    });
  }

  // docs/walkthrough.md, step by step, and again with a file for each route on a server that has no config.
  for (const kit of browser.name === "chromium" ? ["express", "static"] : ["static"]) {
    describe(`of the demo shop with the ${kit} kit`, () => {
      const shop = {
        folder: "www/demo",
        root: "/",
        kit,
        home: /Stoneware/,
        switchRouter(app, made) {
          writeFileSync(join(app, "router.js"), fromGuide(made, "pushState"));
          if (kit === "static") cpSync(join(made, "pages"), app, { recursive: true });
        },
      };
      const state = migration(shop, "express");

      test("ends in a green Verify", async () => {
        await state.redeploy(STEPS.filter((step) => step !== "server" || kit !== "static"));
        const result = await state.verify();
        assert.equal(result.summary, "8 of 8 routes passed", JSON.stringify(result));
      });
    });
  }
});
