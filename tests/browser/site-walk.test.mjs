import assert from "node:assert/strict";
import { test } from "node:test";
import {
  app,
  certificate,
  links,
  openAudit,
  path,
  reportOf,
  results,
  servePhones,
  start,
  testOnce,
  verdicts,
} from "./site/support.mjs";
import { inEachBrowser } from "./support/browsers.mjs";
import { page, serve } from "./support/site.mjs";
import { until } from "./support/wait.mjs";

const ROUTES = ["abmelden", "phones", "phones/1", "phones/1/reviews", "phones/2", "phones/3"];

inEachBrowser("the route walk", (browser) => {
  async function signIn(site) {
    const tab = await browser.open(`${site.origin}/login`);
    await tab.goto(`${site.origin}/about`);
    site.requests.length = 0;
    return tab;
  }

  async function assertUnharmed(site, tab) {
    assert.ok(
      site.requests.some(({ url }) => url === "/api/phones"),
      "the app ran",
    );
    assert.deepEqual(
      site.requests.filter(
        ({ headers, url }) => /secret|theme/.test(headers.cookie) || /buy|logout/.test(url),
      ),
      [],
    );
    await tab.goto(`${site.origin}/about?again`);
    assert.match(site.requests.at(-1).headers.cookie, /session=secret.*theme=dark/);
    assert.equal(await tab.evaluate(() => localStorage.token), "secret");
  }

  testOnce(
    browser,
    "an app that renders nothing is unknown, and frames and refreshes are followed",
    async (t) => {
      const site = await serve({
        "/": page(`${links("/blank", "/waiting", "/refused", "/refresh")}<iframe src="/framed"></iframe>`),
        "/blank": app(() => ""),
        "/waiting": app(() => "Loading…"),
        "/refused": app(() => fetch("/api") && "Something is wrong, so try again later"),
        "/api": (_request, response) => response.sendStatus(401),
        "/refresh": '<meta http-equiv="refresh" content="0; url=/old">',
        "/old": page(links("#!")),
        "/framed": page(links("#!")),
      });
      t.after(site.close);
      const tab = await openAudit(browser, `${site.origin}/`);
      await start(tab);
      const found = verdicts((await reportOf(browser, tab)).pages);
      const paths = ["/blank", "/waiting", "/refused", "/old", "/framed"];
      assert.deepEqual(
        paths.map((path) => found[path]),
        ["unknown", "unknown", "unknown", "fail", "fail"],
      );
      await tab.close();
    },
  );

  test("the tab that renders pages closes with the audit's", async (t) => {
    const site = await serve({ "/": app((route) => `<a href="#!/${Number(route.slice(1)) + 1}">Next</a>`) });
    t.after(site.close);
    const observer = await openAudit(browser, `${site.origin}/`);
    const countTabs = () => observer.evaluate(async () => (await chrome.tabs.query({})).length);
    const before = await countTabs();
    const tab = await openAudit(browser, `${site.origin}/`);
    await start(tab);
    await tab.waitForText(/Rendering \/#!/);
    await browser.stopWorker?.();
    await tab.close();
    await until(async () => (await countTabs()) === before, "the rendering tab to close");
    await observer.waitFor(async () => (await chrome.declarativeNetRequest.getSessionRules()).length === 0);
    await observer.close();
  });

  test("an AngularJS app is walked to any depth from the popup, and its signed-in user is unharmed", async (t) => {
    const site = await servePhones();
    t.after(site.close);
    const user = await signIn(site);
    await browser.allowSite("http://127.0.0.1/*");
    await user.goto(`${site.origin}/app/`);
    await user.waitForText(/Phone 3/);
    await (await browser.check(user)).press("Audit site").catch(() => {});
    const tab = await browser.extensionPage("audit.html");
    await tab.waitFor(() => document.querySelector("#start"));
    site.requests.length = 0;
    await start(tab);
    const report = await reportOf(browser, tab);

    assert.deepEqual(verdicts(report.pages), {
      "/app/": "fail",
      "/about": "pass",
      "/hidden": "pass",
      "/orphan": "pass",
    });
    assert.equal(report.score, 75);
    assert.deepEqual(
      report.routes.map((route) => [path(route.address), path(route.suggested), path(route.target)]),
      ROUTES.map((route) => [`/app/#!/${route}`, `/app/${route}`, "/app/"]),
    );
    assert.equal(report.routes[3].title, "Reviews 1");
    assert.deepEqual([report.pages[0].findings[0].served, report.pages[0].links.length], [0, 6]);
    assert.deepEqual(report.graph[0].to.map(path).sort(), ["/about", "/app/", "/hidden"]);
    assert.deepEqual(
      report.leftovers.map(({ kind, address }) => [kind, path(address)]),
      [
        ["in-sitemap", "/app/#!/phones/2"],
        ["answers", "/app/?_escaped_fragment_=/phones/1"],
        ["differs", "/app/?_escaped_fragment_=/phones/2"],
      ],
    );
    assert.deepEqual(await tab.texts("figcaption"), ["Visitors see 9 screens", "A crawler sees 4 addresses"]);
    assert.match(await tab.text("#repeats"), /2 links at 7 addresses/);
    const csv = String(await browser.download(tab, "Save the links")).replaceAll(site.origin, "");
    assert.ok(csv.includes('"/app/","/app/","/app/#!/phones/1","/app/#!/phones/1/reviews"'));

    await tab.press("Fail /app/#!/phones/1→");
    await tab.waitForText(/Phones\s+Phone 1[\s\S]*0 words[\s\S]*Phone 1 in detail/, ".sides");
    const snapshot = String(await browser.download(tab, "Save the snapshot"));
    assert.match(snapshot, /Phone 1 in detail/);
    assert.doesNotMatch(snapshot, /<script|onclick/);
    if (browser.name === "chromium") {
      for (const dark of [false, true]) {
        await tab.setDark(dark);
        assert.deepEqual(await tab.accessibilityViolations(), []);
      }
    }
    await assertUnharmed(site, user);
  });

  test("it finishes behind another tab, with the audited tab closed", async (t) => {
    const site = await servePhones({ phones: 1 });
    t.after(site.close);
    const tab = await openAudit(browser, `${site.origin}/app/`);
    await start(tab);
    const front = await browser.open("about:blank");
    await front.activate();
    await until(
      () => site.requests.some(({ url }) => url.endsWith("_=/phones/1/reviews")),
      "the walk",
      90_000,
    );
    await front.close();
    await tab.activate();
    assert.equal((await reportOf(browser, tab)).routes.filter(({ verdict }) => verdict === "fail").length, 5);
  });

  test("a site behind a sign-in is unknown, until the user chooses to walk it as themselves", async (t) => {
    const render = (route) => {
      fetch("/api/seen", { method: "DELETE" });
      const hidden = document.body.appendChild(document.createElement("p")).attachShadow({ mode: "open" });
      hidden.innerHTML = '<form method="post" action="/order" target="_blank"></form>';
      hidden.firstChild.requestSubmit();
      return `<a href="#!/orders">Orders</a> <a href="#!/logout">Out</a> ${route}`;
    };
    const site = await serve(
      {
        "/login": (_, response) =>
          response.cookie("session", "secret").send(page("<script>localStorage.token = 1</script>")),
        "/sign-in": page('<input type="password">'),
        "/{*any}": (request, response) =>
          request.headers.cookie ? response.send(app(render)) : response.redirect("/sign-in"),
      },
      { host: "127.0.0.3" },
    );
    t.after(site.close);
    const user = await browser.open(`${site.origin}/login`);
    const tab = await openAudit(browser, `${site.origin}/`);
    await start(tab);
    assert.deepEqual(verdicts((await reportOf(browser, tab)).pages), { "/": "unknown" });
    await tab.click("#as-user");
    await tab.waitForText(/walked with your cookies/, "#results", 60_000);
    assert.deepEqual(verdicts((await reportOf(browser, tab)).routes), {
      "/#!/logout": "unknown",
      "/#!/orders": "fail",
    });
    assert.deepEqual(
      site.requests.filter(({ method }) => method !== "GET"),
      [],
    );
    assert.equal(await user.evaluate(() => localStorage.token), "1");
  });

  test("no other host gets the user's cookies, and a route cannot lead the walk off the site", async (t) => {
    const login = (_, response) => response.set("Set-Cookie", "api=secret").send("in");
    const other = await serve({ "/login": login, "/{*any}": "other" }, { host: "127.0.0.2" });
    const render = `(route) => {
      if (route === "/leave") location.href = "${other.origin}/left";
      else fetch("${other.origin}/api", { mode: "no-cors", credentials: "include" });
      return route ? "Leaving" : '<a href="#!/leave">Leave</a>';
    }`;
    const site = await serve({ "/": app(render) });
    t.after(site.close);
    t.after(other.close);
    await browser.open(`${other.origin}/login`);
    const tab = await openAudit(browser, site.origin);
    await start(tab);
    assert.deepEqual(verdicts((await reportOf(browser, tab)).routes), { "/#!/leave": "unknown" });
    assert.deepEqual(
      [...new Set(other.requests.map(({ url, headers }) => url + (headers.cookie ?? "")))],
      ["/login", "/api"],
    );
  });

  test("the user's service worker takes no part in the crawl or the walk", async (t) => {
    const worker = `onfetch = (event) => event.respondWith(new Response("<a href='#!/cached'>x</a>", { headers: { "Content-Type": "text/html" } }))`;
    const site = await serve({
      "/": app(() => '<a href="#!/fresh">x</a>'),
      "/install": page("<script>navigator.serviceWorker.register('/worker.js')</script>"),
      "/worker.js": (_, response) => response.type("js").send(worker),
    });
    t.after(site.close);
    const user = await browser.open(`${site.origin}/install`);
    await user.waitFor(async () => (await navigator.serviceWorker.ready).active.state === "activated");
    const tab = await openAudit(browser, site.origin);
    await start(tab);
    assert.deepEqual(verdicts((await reportOf(browser, tab)).routes), { "/#!/fresh": "fail" });
  });

  test("a site on HTTPS that redirects to www. is crawled and walked", async (t) => {
    const site = await serve(
      {
        "/{*any}": ({ headers: { host }, url }, response, next) =>
          host.startsWith("www.") ? next() : response.redirect(301, `https://www.${host}${url}`),
        "/": app((route) => {
          if (route === "/bare") location.href = `//${location.host.replace("www.", "")}/about`;
          return `<a href="#!/a">a</a> <a href="#!/bare">b</a> ${route}`;
        }),
        "/about": page("About us", "About"),
      },
      { tls: certificate() },
    );
    t.after(site.close);
    for (const host of ["shop.test", "www.shop.test"]) await browser.allowSite(`https://${host}/*`);
    const tab = await openAudit(browser, site.origin.replace("127.0.0.1", "shop.test"));
    await start(tab);
    const { pages, routes } = await reportOf(browser, tab);
    assert.deepEqual(
      [verdicts(pages), verdicts(routes)],
      [{ "/": "fail" }, { "/#!/a": "fail", "/#!/bare": "pass" }],
    );
    assert.equal(routes[1].title, "About");
  });

  test("it waits for late content and slow redirects, and an endless calendar ends at the route limit", async (t) => {
    const render = (route) => {
      const day = Number(route.split("/")[2] ?? 0);
      if (route === "/late")
        setTimeout(() => app.insertAdjacentHTML("beforeend", '<a href="/found">x</a>'), 1200);
      if (route === "/moved") location.replace("/slow");
      return `<a href="#!/late">a</a> <a href="#!/moved">b</a> <a href="#!/day/${day + 1}">Next</a>`;
    };
    const slow = (_, response) => setTimeout(() => response.send(page("Arrived", "Slow")), 800);
    const site = await serve({ "/": app(render), "/found": page("Found"), "/slow": slow });
    t.after(site.close);
    const tab = await openAudit(browser, site.origin);
    await start(tab, { routeLimit: 5 });
    const report = await reportOf(browser, tab);
    assert.equal(verdicts(report.pages)["/found"], "pass");
    assert.equal(report.routes.at(-1).landed, `${site.origin}/slow`);
    assert.deepEqual(
      report.routes.filter(({ reason }) => reason).map(({ address }) => path(address)),
      ["/#!/day/4"],
    );
    assert.match(report.notChecked.join(), /route limit of 5 cut the audit short/);
  });

  test("markup and formulas from a page stay text in the tab, the exports and the snapshot", async (t) => {
    const title = `=1+1 <img src=x onerror=alert(1)> | "q"`;
    const body = `${links("#!/a<img/src=x>'=cmd|x")}<script>/**/</script><a href="javascript:alert(1)">j</a>
      <svg onload="void 0"><a><set attributeName="href" to="javascript:alert(1)"/></a></svg>
      <iframe srcdoc="<script>1</script>"></iframe><noscript><p title="</noscript><img src=x onerror=void(0)>"></noscript>`;
    const site = await serve({ "/": page(body, title.replace("<", "&lt;")) });
    t.after(site.close);
    const tab = await openAudit(browser, site.origin);
    await start(tab);
    assert.ok((await results(tab)).includes(title));
    assert.deepEqual(await tab.texts("main img"), []);
    assert.doesNotMatch(String(await browser.download(tab, "HTML")), /<img|<script/);
    assert.ok(String(await browser.download(tab, "Markdown")).includes(`\`${title.replace("|", "\\|")}\``));
    assert.doesNotMatch(String(await browser.download(tab, "CSV")), /(^|,)"?=/m);
    await tab.press("Fail /#!/a");
    const snapshot = String(await browser.download(tab, "Save the snapshot"));
    assert.doesNotMatch(snapshot.split("<body>")[1], /<script|<iframe|javascript:|\son\w+=/);
  });

  if (browser.name === "firefox") {
    test("refusing the site's permission prompt sends nothing, and says how to go on", async (t) => {
      const site = await serve({ "/": page("Home") }, { host: "127.0.0.4" });
      t.after(site.close);
      const prompts = (shown) =>
        browser.inChrome(
          `Services.prefs.setBoolPref("extensions.webextOptionalPermissionPrompts", ${shown})`,
        );
      await prompts(true);
      t.after(() => prompts(false));
      const tab = await openAudit(browser, site.origin);
      await start(tab);
      const refuse = `const shown = document.querySelector("#addon-webext-permissions-notification");
        shown?.secondaryButton.click();
        return Boolean(shown) && !PopupNotifications.isPanelOpen`;
      await until(async () => (await browser.inChrome(refuse)) || (await tab.text(".error")));
      await tab.waitForText(/needs access to this one site/, ".error");
      assert.deepEqual([site.requests, await tab.text("#start")], [[], "Start"]);
    });

    test("with Firefox's separation of cookies turned off, nothing is rendered and no cookie is sent", async (t) => {
      const site = await servePhones();
      t.after(site.close);
      await browser.inChrome(`Services.prefs.setIntPref("network.cookie.cookieBehavior", 0)`);
      t.after(() => browser.inChrome(`Services.prefs.clearUserPref("network.cookie.cookieBehavior")`));
      const user = await signIn(site);
      const tab = await openAudit(browser, `${site.origin}/app/`);
      await start(tab);
      assert.match((await reportOf(browser, tab)).routes[0].reason, /Enhanced Tracking Protection/);
      assert.deepEqual(
        site.requests.filter(({ headers, url }) => headers.cookie || url.startsWith("/api")),
        [],
      );
      await user.goto(`${site.origin}/about?again`);
      assert.match(site.requests.at(-1).headers.cookie, /session=secret/);
    });
  }
});
