// Each switch on its real library, in a folder: recognised before, and on real paths after.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import express from "express";
import { launch } from "../browser/support/browsers.mjs";
import { unbang } from "../browser/support/terminal.mjs";
import { scratch } from "../servers/support.mjs";
import { buildApp } from "./support.mjs";

const PAGE = `<!doctype html><html><head><meta charset="utf-8"></head>
<body><div id="app"></div><script src="bundle.js"></script></body></html>`;

/** For routers that leave the rendering to the app. */
const show = (mark) => `const show = (title) => {
  document.querySelector("#app").innerHTML = '<h1>' + title + '</h1><a href="${mark}teas/2">Next</a>';
};`;

const vue2 = `import Vue from "vue/dist/vue.esm.js";
  import Router from "vue-router";
  Vue.use(Router);
  const tea = { template: '<div><h1>Tea {{ $route.params.id }}</h1><router-link to="/teas/2">Next</router-link></div>' };
  const router = new Router({ routes: [
    { path: "/", component: { template: "<h1>Home</h1>" } },
    { path: "/teas", component: { template: "<router-view />" }, children: [{ path: ":id", component: tea }] },
  ] });
  new Vue({ router, template: "<router-view />" }).$mount("#app");`;

/** `probed` is a line that the probe must give while the app is in hash mode. */
const APPS = {
  // Compiled in the page, so that it needs no Angular CLI.
  angular: {
    probed: "angular",
    code: `import "@angular/compiler";
      import { AsyncPipe } from "@angular/common";
      import { Component, inject, provideZonelessChangeDetection } from "@angular/core";
      import { bootstrapApplication } from "@angular/platform-browser";
      import { ActivatedRoute, provideRouter, RouterModule, withHashLocation } from "@angular/router";
      const screen = (selector, template) => Component({ selector, template, imports: [RouterModule, AsyncPipe] })(
        class { route = inject(ActivatedRoute); });
      const tea = '<h1>Tea {{ (route.params | async).id }}</h1><a routerLink="/teas/2">Next</a>';
      const routes = [
        { path: "", component: screen("app-home", "<h1>Home</h1>") },
        { path: "teas/:id", component: screen("app-tea", tea) },
      ];
      const providers = [provideZonelessChangeDetection(), provideRouter(routes, withHashLocation())];
      bootstrapApplication(screen("[id=app]", "<router-outlet />"), { providers });`,
  },
  "vue-router-0": {
    alias: { vue: "vue-1", "vue-router": "vue-router-0" },
    mark: "#!/",
    probed: "vue-router-0",
    code: `import Vue from "vue";
      import VueRouter from "vue-router";
      Vue.use(VueRouter);
      const router = new VueRouter();
      const tea = { template: \`<div><h1>Tea {{ $route.params.id }}</h1><a v-link="'/teas/2'">Next</a></div>\` };
      router.map({ "/": { component: { template: "<h1>Home</h1>" } }, "/teas/:id": { component: tea } });
      router.start({ template: "<div><router-view></router-view></div>" }, "#app");`,
  },
  "vue-router-2": {
    alias: { vue: "vue-2", "vue-router": "vue-router-2" },
    probed: "vue-router-3 /teas/:id",
    code: vue2,
  },
  "vue-router-3": {
    alias: { vue: "vue-2", "vue-router": "vue-router-3" },
    probed: "vue-router-3 /teas/:id",
    code: vue2,
  },
  "react-router-5": {
    alias: { "react-router-dom": "react-router-dom-5" },
    mark: "#!/",
    probed: "react-router /teas/:id",
    code: `import { render } from "react-dom";
      import { HashRouter, Link, Route, Switch } from "react-router-dom";
      const tea = ({ match }) => <><h1>Tea {match.params.id}</h1><Link to="/teas/2">Next</Link></>;
      render(<HashRouter hashType="hashbang"><Switch>
        <Route exact path="/"><h1>Home</h1></Route><Route path="/teas/:id" render={tea} />
      </Switch></HashRouter>, document.querySelector("#app"));`,
  },
  "react-router-7": {
    probed: "react-router /teas/:id",
    code: `import { createRoot } from "react-dom/client";
      import { createHashRouter, Link, RouterProvider, useParams } from "react-router-dom";
      const Tea = () => <><h1>Tea {useParams().id}</h1><Link to="/teas/2">Next</Link></>;
      const router = createHashRouter([
        { path: "/", element: <h1>Home</h1> },
        { path: "teas", children: [{ path: ":id", element: <Tea /> }] },
      ]);
      createRoot(document.querySelector("#app")).render(<RouterProvider router={router} />);`,
  },
  tanstack: {
    probed: "tanstack-router /teas/:id",
    code: `import { createRoot } from "react-dom/client";
      import { createHashHistory, createRootRoute, createRoute, createRouter, Link, RouterProvider }
        from "@tanstack/react-router";
      const top = createRootRoute();
      const route = (path, component) => createRoute({ getParentRoute: () => top, path, component });
      const tea = route("/teas/$id", () => <><h1>Tea {tea.useParams().id}</h1><Link to="/teas/2">Next</Link></>);
      const routeTree = top.addChildren([route("/", () => <h1>Home</h1>), tea]);
      const router = createRouter({ routeTree, history: createHashHistory() });
      createRoot(document.querySelector("#app")).render(<RouterProvider router={router} />);`,
  },
  "ui-router": {
    mark: "#!/",
    probed: "angularjs /teas/:id",
    code: `import angular from "angular";
      import "@uirouter/angularjs";
      angular.module("teas", ["ui.router"]).config(["$stateProvider", ($stateProvider) => {
        $stateProvider
          .state("home", { url: "/", template: "<h1>Home</h1>" })
          .state("teas", { url: "/teas", abstract: true, template: "<ui-view />" })
          .state("teas.one", {
            url: "/{id:int}",
            template: ({ id }) => "<h1>Tea " + id + '</h1><a href="#!/teas/2">Next</a>',
          });
      }]);
      document.querySelector("#app").innerHTML = "<ui-view />";
      angular.bootstrap(document.body, ["teas"]);`,
  },
  backbone: {
    mark: "#",
    probed: "backbone",
    code: `import Backbone from "backbone";
      ${show("#")}
      window.Backbone = Backbone;
      new (Backbone.Router.extend({ routes: { "": () => show("Home"), "teas/:id": (id) => show("Tea " + id) } }))();
      Backbone.history.start();`,
  },
  mithril: {
    mark: "#!/",
    probed: "mithril",
    code: `import m from "mithril";
      window.m = m;
      m.route(document.querySelector("#app"), "/", {
        "/": { view: () => m("h1", "Home") },
        "/teas/:id": { view: ({ attrs }) => [m("h1", "Tea " + attrs.id), m("a", { href: "#!/teas/2" }, "Next")] },
      });`,
  },
  "page-js": {
    mark: "#!/",
    probed: "page-js",
    code: `import page from "page";
      ${show("#!/")}
      window.page = page;
      page("/", () => show("Home"));
      page("/teas/:id", ({ params }) => show("Tea " + params.id));
      page({ hashbang: true });`,
  },
  "navigo-7": {
    alias: { navigo: "navigo-7" },
    mark: "#!/",
    probed: "navigo",
    code: `import Navigo from "navigo";
      ${show("#!/")}
      window.Navigo = Navigo;
      new Navigo(null, true, "#!").on(() => show("Home")).on("/teas/:id", ({ id }) => show("Tea " + id)).resolve();`,
  },
  "navigo-8": {
    probed: "navigo",
    code: `import Navigo from "navigo";
      ${show("#/")}
      window.Navigo = Navigo;
      const router = new Navigo("/", { hash: true });
      router.on(() => show("Home")).on("/teas/:id", ({ data }) => show("Tea " + data.id)).resolve();`,
  },
};

const site = scratch();
let browser, page, server, origin;

before(async () => {
  const fallback = (request, response, next) =>
    request.path.includes(".")
      ? next()
      : response.sendFile(join(site, request.path.split("/")[1], "index.html"));
  server = express().use(express.static(site), fallback).listen(0, "127.0.0.1");
  await once(server, "listening");
  origin = `http://127.0.0.1:${server.address().port}`;
  browser = await launch("chromium");
  ({ page } = await browser.open("about:blank"));
  await page.setCacheEnabled(false);
});

after(async () => {
  await browser?.close();
  server.close();
});

for (const [name, { alias, mark = "#/", probed, code }] of Object.entries(APPS)) {
  test(`${name} is recognised, and moves to real paths in a folder`, async () => {
    const project = scratch({ "package.json": "{}", "public/index.html": PAGE, "src/main.jsx": code });
    const app = `${origin}/${name}/`;
    await buildApp(project, join(site, name), alias);
    const shows = async (title, address) => {
      await page.waitForFunction((title) => document.querySelector("h1")?.textContent === title, {}, title);
      assert.equal(await page.evaluate(() => location.href), address);
    };

    await page.goto(`${app}${mark}teas/1`);
    await page.waitForFunction(() => document.querySelector("h1")?.textContent === "Tea 1");
    const lines = (await page.evaluate(readFileSync("dist/chromium/router-probe.js", "utf8"))).split("\n");
    assert.ok(lines.includes(probed), lines.join("\n"));
    assert.deepEqual(new Set(lines.map((line) => line.split(" ")[0])), new Set([probed.split(" ")[0]]));

    const run = await unbang(["migrate", project, "--url", app, "--write"]);
    assert.equal(run.code, 0, run.err);
    await buildApp(project, join(site, name), alias);
    await page.reload();
    await shows("Tea 1", `${app}teas/1`);
    await page.evaluate("window.wasOpenBefore = true");
    await page.click("a");
    await shows("Tea 2", `${app}teas/2`);
    // A plain link has loaded the deep path already.
    if (await page.evaluate("window.wasOpenBefore")) await page.reload();
    await shows("Tea 2", `${app}teas/2`);
    await page.goto(`${app}index.html`);
    await shows("Home", app);
  });
}
