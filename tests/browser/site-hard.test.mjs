// The tab and the terminal, on the same hard sites.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch } from "../servers/support.mjs";
import { AUTH, EXPECTED, routesIn, serveHardSite } from "./site/hard-site.mjs";
import { app, openAudit, path, reportOf, servePhones, start, testOnce, undated } from "./site/support.mjs";
import { inEachBrowser } from "./support/browsers.mjs";
import { serve } from "./support/site.mjs";
import { unbang } from "./support/terminal.mjs";

function assertHarmless(site) {
  assert.deepEqual([site.writes(), [...new Set(site.queries)]], [["POST /graphql"], ["{ greeting }"]]);
  const elsewhere = site.other.requests.map(({ url, headers }) => url + (headers.authorization ?? ""));
  // Only the terminal loads another site's frame, as it can hold back its writes.
  assert.deepEqual([...new Set(elsewhere.filter((url) => url !== "/frame"))], ["/weather"]);
  // Of 16 renderings: once for each lane, and a lane is replaced after a route that fails.
  assert.ok(site.requests.filter(({ url }) => url === "/app.js").length <= 7);
}

inEachBrowser("the tab and the terminal", (browser) => {
  test("they open a staging site that forbids frames, send no writes, and give the same report", async (t) => {
    const site = await serveHardSite(t);
    const tab = await openAudit(browser, `${site.origin}/`);
    await start(tab);
    assert.equal((await reportOf(browser, tab)).verdict, "unknown");
    await tab.fill("#password [name=name]", AUTH[0]);
    await tab.fill("#password [name=password]", AUTH[1]);
    await tab.click("#password button");
    await tab.waitForText(/A crawler reaches 1 of 15 screens/, ".verdict h2", 90_000);
    const report = await reportOf(browser, tab);
    assert.deepEqual(routesIn(report), EXPECTED);
    assert.deepEqual(
      report.brokenLinks.map(({ address }) => path(address)),
      ["/gone", "/#/retired"],
    );
    assertHarmless(site);
    assert.deepEqual(await tab.texts("#routes .tag.pass, .tiles .pass"), []);
    assert.deepEqual(
      await tab.evaluate(() =>
        (window.wrappedJSObject ?? window).chrome.declarativeNetRequest.getSessionRules(),
      ),
      [],
    );
    const saved = String(await browser.download(tab, "Export"));
    assert.ok(!saved.includes("sesame") && !saved.includes(btoa(AUTH.join(":"))));

    site.requests.length = 0;
    const run = await unbang(["audit", site.origin, "--format", "json"], {
      env: { UNBANG_AUTH: AUTH.join(":") },
    });
    assert.deepEqual(undated(JSON.parse(run.out)), undated(report));
    assert.deepEqual([run.code, /--allow-posts/.test(run.err)], [2, true]);
    assertHarmless(site);

    await tab.click("#allow-posts");
    await tab.waitForText(/Three results/, "#routes", 60_000);
    assert.deepEqual(site.writes(), ["POST /api/search", "POST /graphql", "SEND /live"]);
  });

  test("every screen starts in a window of a desktop's size, and one that loops is given up", async (t) => {
    const sized = app((route) => {
      document.title = `${innerWidth} by ${innerHeight}`;
      if (route === "/z") location.reload();
      return route ? `Item ${route}` : [..."abcdefghiz"].map((item) => `<a href="#!/${item}">${item}</a>`);
    });
    const site = await serve({ "/": sized });
    t.after(site.close);
    const tab = await openAudit(browser, `${site.origin}/`);
    await start(tab);
    const reports = [await reportOf(browser, tab)];
    if (browser.name === "chromium")
      reports.push(JSON.parse((await unbang(["audit", site.origin, "--format", "json"])).out));
    for (const { routes } of reports) {
      assert.match(routes.pop().reason, /never stops loading/);
      assert.deepEqual(
        routes.map(({ title }) => title),
        Array(9).fill("1280 by 800"),
      );
    }
    await tab.close();
  });

  testOnce(browser, "the terminal's saved audit opens in the tab, whose own audit is the same", async (t) => {
    const site = await servePhones();
    t.after(site.close);
    const file = join(scratch({}), "audit.json");
    const run = await unbang(["audit", `${site.origin}/app/`, "--format", "json", "--save", file]);
    assert.equal(run.code, 1);
    const tab = await openAudit(browser, `${site.origin}/app/`);
    await tab.chooseFiles(".import input", { "audit.json": readFileSync(file) });
    await tab.waitForText(/^(?![\s\S]*none yet)/, "#history");
    await tab.press("Open");
    assert.deepEqual(await reportOf(browser, tab), JSON.parse(run.out));
    await tab.press("Fail /app/#!/phones/1→");
    assert.match(String(await browser.download(tab, "Save the snapshot")), /Phone 1 in detail/);

    await tab.press("New audit");
    await tab.waitForText(/Start/, "#start");
    await start(tab);
    assert.deepEqual(undated(await reportOf(browser, tab)), undated(JSON.parse(run.out)));
  });
});
