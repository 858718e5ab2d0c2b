import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { anchors, scratch, unbang } from "../servers/support.mjs";
import { app, openAudit, results, start as startAudit } from "./site/support.mjs";
import { inEachBrowser } from "./support/browsers.mjs";
import { downloadKit, openFix, pathField, rowsOf } from "./support/fix-tab.mjs";
import { unbangProgram } from "./support/programs.mjs";
import { page, serve } from "./support/site.mjs";
import { until } from "./support/wait.mjs";

function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

const run = promisify(execFile);

/** Without leaving the field. */
function typeInto(fix, selector, text) {
  const type = (selector, text) => {
    const field = document.querySelector(selector);
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return fix.evaluate(type, selector, text);
}

inEachBrowser("the Fix tab", (browser) => {
  /** For what is the core's work or plain DOM, and so the same in every browser. */
  const inChromium = browser.name === "chromium" ? test : () => {};

  async function open(t, routes, path = "/app/") {
    const site = await serve(typeof routes === "string" ? { [path]: page(routes) } : routes);
    const tab = await browser.open(site.origin + path);
    const fix = await openFix(browser, tab);
    t.after(async () => {
      await fix.close();
      await tab.close();
      site.close();
    });
    return { site, tab, fix };
  }
  const stored = (fix, { origin }) =>
    fix.evaluate(async (key) => (await chrome.storage.local.get(key))[key], `map ${origin}`);

  async function add(fix, old, path = "") {
    await fix.fill("[name=old]", old);
    await fix.fill("[name=path]", path);
    await fix.press("Add route");
  }

  inChromium("the map can be changed, shows its problems at once, and is kept for the site", async (t) => {
    const { site, tab, fix } = await open(
      t,
      anchors(["#!/cart", "#!/help", "#!/phones/nexus", "#!/logout", "#!"]),
    );
    assert.match(await fix.text("#kit .note"), /no sign of a known router/);

    await typeInto(fix, pathField("/app/#!/cart"), "/app/help");
    await fix.waitForText(/#!\/help lands on this path too/, ".routes");
    await fix.fill(pathField("/app/#!/cart"), "https://other.test/cart");
    await fix.waitForText(/off the site/, ".routes");
    await fix.press("Save JSON");
    await fix.waitForText(/Correct it or leave it out first/);
    assert.deepEqual(await fix.accessibilityViolations(), []);

    await fix.fill(pathField("/app/#!/cart"), "basket");
    await add(fix, "/phones/:id", "devices/:id");
    await fix.click('[aria-label="Leave out /app/#!/logout"]');
    await fix.fill("[name=root]", "shop");
    await fix.fill("[name=router]", "navigo");
    const expected = {
      "/app/#!/phones/:id": "/shop/devices/:id",
      "/app/#!/cart": "/shop/basket",
      "/app/#!/help": "/shop/help",
      "/app/#!/phones/nexus": "/shop/devices/nexus",
      "/app/#!/logout": null,
    };
    assert.deepEqual(await rowsOf(fix), expected);
    await fix.waitFor(
      async (key) => (await chrome.storage.local.get(key))[key].includes("navigo"),
      `map ${site.origin}`,
    );

    await tab.evaluate(() =>
      document.body.insertAdjacentHTML("beforeend", '<a href="#!/phones/new">New</a>'),
    );
    const again = await openFix(browser, tab);
    assert.deepEqual(await rowsOf(again), { ...expected, "/app/#!/phones/new": "/shop/devices/new" });
    assert.equal(await again.evaluate(() => document.querySelector("[name=router]").value), "navigo");
    await fix.waitForText(/6 routes, 1 left out/, "#map-summary");
    await again.close();
  });

  inChromium("a saved map loads again, and a bad file never replaces it", async (t) => {
    const { fix } = await open(t, anchors(["#!/cart", "#!/help"]));
    await fix.fill(pathField("/app/#!/cart"), "basket");
    const edited = await rowsOf(fix);
    for (const format of ["JSON", "CSV"]) {
      const file = await browser.download(fix, `Save ${format}`);
      await fix.press("Start over");
      assert.equal((await rowsOf(fix))["/app/#!/cart"], "/app/cart");
      await fix.chooseFiles("#map-file", { [format]: file });
      await fix.waitForText(new RegExp(`Loaded ${format}`));
      assert.deepEqual(await rowsOf(fix), edited);
    }
    await fix.chooseFiles("#map-file", { "bad.csv": "old address;real path\n#!/a;a\n#!/b;//other.test" });
    await fix.waitForText(/Row 3: The real path is off the site/);
    assert.deepEqual(await rowsOf(fix), edited);

    await fix.press("Start over");
    await fix.press("Bring back the earlier map");
    assert.deepEqual(await rowsOf(fix), edited);
  });

  test("closing or reloading the tab loses no typing, deletion, earlier map or choice", async (t) => {
    const { site, tab, fix } = await open(
      t,
      `<div ng-app="shop">${anchors(["#!/cart", "#!/help", "#!/old"])}`,
    );
    const reopen = async (view, kept) => {
      await until(async () => kept.test(await stored(view, site)));
      await view.goto(await view.evaluate(() => location.href));
      await view.waitForText(/route/, "#map-summary");
    };
    await fix.click('[aria-label="Delete /app/#!/old"]');
    await fix.fill("[name=server]", "caddy");
    await typeInto(fix, pathField("/app/#!/cart"), "basket");
    await reopen(fix, /basket/);
    const edited = { "/app/#!/cart": "/app/basket", "/app/#!/help": "/app/help" };
    assert.deepEqual(await rowsOf(fix), edited);

    await fix.press("Start over");
    await fix.press("Start over");
    await tab.evaluate(() => {
      document.body.innerHTML = '<a href="basket">Basket</a>';
    });
    await reopen(fix, /earlier/);
    await fix.press("Bring back the earlier map");
    assert.deepEqual(await rowsOf(fix), edited);
    const files = filesIn(await downloadKit(browser, fix));
    assert.ok("unbang.caddy" in files);
    assert.match(files["GUIDE.md"], /module\("shop"\)/);

    await fix.chooseFiles("#map-file", { "map.csv": "old address,real path\n/app/#!/cart,/app/bag" });
    await reopen(fix, /bag/);
    assert.deepEqual(await rowsOf(fix), { "/app/#!/cart": "/app/bag" });
  });

  inChromium(
    "what will break is listed in the tab, and the terminal makes the same kit from the audit",
    async (t) => {
      const screens = app(
        (route) => `<h1>Screen ${route}</h1><a href="#!/articles/a1">Read</a> <a href="#!/help">Help</a>
      <a href="/auth/google">Sign in</a> ${route === "/help" ? '<a href="#faq">Questions</a>' : ""}`,
      );
      const { site, tab, fix } = await open(
        t,
        {
          "/": screens.replace("<body", "<body ng-app"),
          "/articles/:id": (_, response) => response.json({}),
          "/auth/google": page("Choose an account"),
        },
        "/",
      );
      assert.match(await fix.text("#risks"), /no site audit/);
      const audit = await openAudit(browser, `${site.origin}/`);
      await startAudit(audit);
      await results(audit);
      const folder = scratch({ "before.json": await browser.download(audit, "Export") });
      await audit.close();

      const again = await openFix(browser, tab);
      assert.deepEqual(await again.texts(".risk li code"), ["/auth/google", "#faq"]);
      await again.activate();
      await again.click("#ask-site");
      await again.waitForText(/\/articles\/a1 answers 200 with application\/json/, "#risks");
      assert.deepEqual(await again.accessibilityViolations(), []);
      await again.click("[name=prerender]");
      const files = filesIn(await downloadKit(browser, again, "netlify"));
      await again.close();
      assert.match(files["home.html"], /<a href="\/help">/);

      const kit = (...options) =>
        run(unbangProgram(), ["kit", "before.json", "--server", "netlify", ...options], { cwd: folder });
      site.requests.length = 0;
      await kit("--out", "unasked");
      assert.deepEqual(site.requests, []);
      await kit("--out", "asked", "--ask-site", "--prerender");
      assert.deepEqual(filesIn(join(folder, "asked")), files);
    },
  );

  inChromium(
    "a stored map of the first release opens whole, and one of a newer format is not overwritten",
    async (t) => {
      const { site, tab, fix } = await open(t, anchors(["#!/cart"]));
      const store = (map) =>
        fix.evaluate((item) => chrome.storage.local.set(item), { [`map ${site.origin}`]: map });
      await until(() => stored(fix, site));
      const first = readFileSync("tests/fixtures/map-v1.json", "utf8").replace(
        "https://example.com",
        site.origin,
      );
      await store(first);
      const updated = await openFix(browser, tab);
      assert.equal(String(await browser.download(updated, "Save JSON")), first);
      await updated.close();

      const newer = '{"version":2}';
      await store(newer);
      const again = await openFix(browser, tab);
      await again.waitForText(/format version 2/);
      await again.fill(pathField("/app/#!/cart"), "basket");
      await browser.download(again, "Save JSON");
      assert.equal(await stored(again, site), newer);
      await again.close();
    },
  );

  inChromium("the zip holds the files that `unbang kit` writes from the report", async (t) => {
    const { tab, fix } = await open(t, { "/shop": { folder: "www/demo" } }, "/shop/");
    const popup = await browser.check(tab);
    const folder = scratch({ "report.json": await browser.download(popup, "JSON") });
    await popup.close();
    for (const server of [
      "nginx",
      "apache",
      "caddy",
      "express",
      "netlify",
      "vercel",
      "cloudflare",
      "static",
    ]) {
      unbang(["kit", join(folder, "report.json"), "--server", server, "--out", join(folder, server)]);
      const files = filesIn(await downloadKit(browser, fix, server));
      assert.match(files["sitemap.xml"], /\/shop\/products\/teapot/);
      assert.deepEqual(files, filesIn(join(folder, server)), server);
    }
  });

  test("what a page says of its router is only data", async (t) => {
    const routes = [
      "/ok",
      "/<img src=x onerror=alert(1)>",
      "/../../up",
      "//other.test",
      `/${"x".repeat(5000)}`,
    ];
    const script = `document.body.__vue__ = { $router: { getRoutes: () => ${JSON.stringify(routes)}.map((path) => ({ path })) } };
      Object.defineProperty(window, "Backbone", { get() { throw 1 } })`;
    const { fix } = await open(t, `${anchors(["#!/<b>'\"=1"])}<script>${script}</script>`);
    assert.deepEqual(Object.values(await rowsOf(fix)), [
      "/app/%3Cb%3E'%22=1",
      "/app/ok",
      "/app/up",
      "/app/other.test",
    ]);
    assert.match(await fix.text("#kit"), /Vue Router 2 or 3 is running/);
  });

  inChromium("a map of 10,000 routes can be searched and changed", async (t) => {
    const { fix } = await open(t, anchors(Array.from({ length: 10_000 }, (_, n) => `#!/item/${n}`)));
    await fix.fill("[type=search]", "item/9999");
    await fix.waitForText(/item\/9999/, ".routes");
    await fix.fill(pathField("/app/#!/item/9999"), "item/5");
    await fix.fill("[type=search]", "");
    await fix.click(".bar [type=checkbox]");
    assert.deepEqual(await rowsOf(fix), {
      "/app/#!/item/5": "/app/item/5",
      "/app/#!/item/9999": "/app/item/5",
    });
    const kit = await downloadKit(browser, fix, "nginx");
    assert.equal(readFileSync(join(kit, "sitemap.xml"), "utf8").match(/<loc>/g).length, 10_000);
  });

  // Last, as it restarts the extension.
  inChromium(
    "the map of a private window's site is not kept on disk, even after that window closes",
    async (t) => {
      const site = await serve({ "/": page(anchors(["#!/secret"])) });
      t.after(site.close);
      const tab = await browser.openPrivate(`${site.origin}/`);
      const fix = await openFix(browser, tab);
      const keys = (area) => fix.evaluate((area) => chrome.storage[area].getKeys(), area);
      await fix.waitForText(/#!\/secret/);
      await until(async () => (await keys("session")).includes(`map ${site.origin}`));
      await tab.close();
      await fix.goto(await fix.evaluate(() => location.href));
      await fix.waitForText(/could not be read.*#!\/secret/s);
      await fix.fill(pathField("/#!/secret"), "renamed");
      await fix.waitFor(async () => JSON.stringify(await chrome.storage.session.get()).includes("renamed"));
      assert.ok(!(await keys("local")).includes(`map ${site.origin}`));
    },
  );
});
