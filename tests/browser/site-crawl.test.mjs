import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  links,
  openAudit,
  path,
  reportOf,
  results,
  serveChain,
  start,
  testOnce,
  undated,
  verdicts,
} from "./site/support.mjs";
import { inEachBrowser } from "./support/browsers.mjs";
import { page, serve } from "./support/site.mjs";
import { until } from "./support/wait.mjs";

const PAST_THE_LIMIT = Buffer.alloc(65 << 20, " ");

/** `more` are further links on its home page. */
async function serveFailures(more) {
  const other = await serve({ "/{*any}": "other" });
  const redirect = (to) => (_, response) => response.redirect(to);
  const paths = "cut huge loop error gone away hop moved private/x data photo.jpg".split(" ");
  const site = await serve({
    "/": page(links(...paths, ...more, other.origin)),
    "/robots.txt": (_, response) =>
      response.send(
        `\ufeffUSER-AGENT: *\r\ndisallow: /private\r\nSitemap: ${other.origin}/s\r\nSitemap: /bomb.gz`,
      ),
    "/bomb.gz": (_, response) => response.send(gzipSync(PAST_THE_LIMIT)),
    "/hangs": (_, response) => response.type("html").write("<p>"),
    "/cut": (_, response) =>
      response
        .type("html")
        .set("Content-Length", 999)
        .write("<p>", () => response.socket.end()),
    "/huge": (_, response) => response.type("html").send(PAST_THE_LIMIT),
    "/loop": redirect("/loop"),
    "/error": (_, response) => response.sendStatus(500),
    "/away": redirect(other.origin),
    "/hop": redirect("/away"),
    "/moved": redirect("/new"),
    "/new": page(links("#!")),
    "/data": (_, response) => response.json({}),
  });
  return { site, other };
}

inEachBrowser("the crawl", (browser) => {
  const meetsTimeOut = browser.name === "chromium";
  let failing;

  // Its time-out passes while the other tests run.
  before(async () => {
    failing = await serveFailures(meetsTimeOut ? ["hangs"] : []);
    failing.tab = await openAudit(browser, failing.site.origin);
    await start(failing.tab, { walk: false });
  });
  after(() => [failing.site, failing.other].map((server) => server.close()));

  testOnce(
    browser,
    "a busy server is left alone for as long as it asks, in seconds or by a date",
    async (t) => {
      let [notBefore, early, turnedAway] = [0, 0, 0];
      const busy = (_, response) => {
        if (Date.now() < notBefore) early++;
        if (++turnedAway > 2) return response.send(page(links("/later")));
        notBefore = turnedAway === 1 ? Date.now() + 1000 : Math.ceil(Date.now() / 1000 + 2) * 1000;
        const wait = turnedAway === 1 ? "1" : new Date(notBefore).toUTCString();
        response.set("Retry-After", wait).sendStatus(turnedAway === 1 ? 429 : 503);
      };
      const site = await serve({
        "/": busy,
        "/later": (_, response) => response.set("Retry-After", "3600").sendStatus(429),
      });
      t.after(site.close);
      const tab = await openAudit(browser, site.origin);
      await start(tab, { walk: false });
      const report = await reportOf(browser, tab);
      assert.deepEqual([early, turnedAway, report.verdict], [0, 3, "unknown"]);
      assert.deepEqual(verdicts(report.pages), { "/": "pass" });
      assert.match(await tab.text(".error"), /wait 60 minutes/);
    },
  );

  testOnce(
    browser,
    "six requests at most, the same report twice, and a page limit that can be raised",
    async (t) => {
      const site = await serveChain(t, { pages: Number.POSITIVE_INFINITY, delay: () => Math.random() * 20 });
      const tab = await openAudit(browser, `${site.origin}/p/0`);
      await start(tab, { pageLimit: 100_001, routeLimit: 7 });
      await tab.waitForText(/from 1 to 100000/, ".error");
      assert.equal(await tab.evaluate(() => document.querySelector("[name=routeLimit]").value), "7");
      await start(tab, { pageLimit: 60, walk: false });
      const first = await reportOf(browser, tab);
      assert.deepEqual([first.pages.length, first.verdict], [60, "unknown"]);
      assert.match(first.notChecked.join(), /page limit of 60 cut the audit short/);
      assert.ok(site.mostAtOnce() > 1 && site.mostAtOnce() <= 6);

      await tab.press("New audit");
      await tab.waitForText(/Start/, "#start");
      await start(tab, { pageLimit: 60, walk: false });
      assert.deepEqual(undated(await reportOf(browser, tab)), undated(first));

      site.requests.length = 0;
      await start(tab, { pageLimit: 80 });
      await tab.waitForText(/page limit of 80/);
      assert.equal(site.requests.length, 20);
    },
  );

  test("pause, resume, stop and a reload lose nothing", async (t) => {
    const site = await serveChain(t, { pages: 150, heldFrom: 20 });
    const tab = await openAudit(browser, `${site.origin}/p/0`);
    await start(tab, { walk: false });
    await tab.waitForText(/20 pages checked/);
    await tab.click("#pause");
    await tab.waitForText(/Paused/);
    await until(() => site.held() === 0, "the open requests to be dropped");

    site.release(40);
    await tab.click("#pause");
    await tab.waitForText(/40 pages checked/);
    await tab.press("Stop");
    const stopped = await reportOf(browser, tab);
    assert.deepEqual([stopped.verdict, stopped.notChecked], ["unknown", ["The audit has not finished."]]);

    await tab.goto(await tab.evaluate(() => `${location.href}&reloaded`));
    await results(tab);
    site.release();
    site.requests.length = 0;
    await start(tab);
    await tab.waitForText(/No hash-bang links in 150 pages$/, ".verdict h2");
    assert.equal(site.requests.length, 110);
  });

  test("what fails is unknown with its reason, and nothing off the site or disallowed is asked for", async () => {
    const { site, other, tab } = failing;
    await tab.activate();
    const report = await reportOf(browser, tab);
    const reasons = {
      "/cut": /cut its answer short/,
      "/error": /500/,
      ...(meetsTimeOut && { "/hangs": /within 20 seconds/ }),
      "/huge": /limit of 64 MB/,
      "/loop": /loop/,
    };
    const unknown = Object.fromEntries(Object.keys(reasons).map((address) => [address, "unknown"]));
    assert.deepEqual(verdicts(report.pages), { "/": "pass", "/new": "fail", ...unknown });
    for (const { url, notChecked } of report.pages)
      assert.match(notChecked.join(), reasons[path(url)] ?? /^$/);
    assert.equal(report.score, 50);
    assert.deepEqual(report.brokenLinks, [
      { address: `${site.origin}/gone`, status: 404, from: [`${site.origin}/`] },
    ]);
    for (const note of [
      /disallows 1 page/,
      /off the site from 2 pages/,
      /bomb.gz.*limit of 64 MB/,
      /1 sitemap on another/,
    ])
      assert.match(report.notChecked.join("\n"), note);
    assert.deepEqual(other.requests, []);
    assert.deepEqual(
      site.requests.filter(({ url }) => /private|photo/.test(url)),
      [],
    );
  });

  test("withdrawn access stops the audit, which does not pass and can go on", async (t) => {
    const site = await serveChain(t, { pages: 100, heldFrom: 20 });
    const tab = await openAudit(browser, `${site.origin}/p/0`);
    await start(tab, { walk: false });
    await tab.waitForText(/20 pages checked/);
    await tab.evaluate(async () => {
      const { permissions } = (window.wrappedJSObject ?? window).chrome;
      await permissions.remove({ origins: [...(await permissions.getAll()).origins] });
    });
    assert.equal((await reportOf(browser, tab)).verdict, "unknown");
    assert.match(await tab.text(".error"), /withdrawn/);
    site.release();
    await browser.allowSite("http://127.0.0.1/*");
    await start(tab);
    await tab.waitForText(/No hash-bang links in 100 pages$/, ".verdict h2");
  });
});
