import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { app, links, openAudit, reportOf, results, serveChain, start } from "./site/support.mjs";
import { inEachBrowser, launch } from "./support/browsers.mjs";
import { serve } from "./support/site.mjs";
import { until } from "./support/wait.mjs";

const FIXTURE = readFileSync("tests/fixtures/site/audit-v1.json", "utf8");

function countAudits(tab) {
  return tab.evaluate(() => document.querySelectorAll("#history tbody tr").length);
}

inEachBrowser("the history", (browser) => {
  test("two audits compare, and a page that was not reached is not fixed", async (t) => {
    let hrefs = { 1: ["#!/fixed"], 2: ["#!/kept"], 3: ["#!/past-the-limit"] };
    const site = await serveChain(t, { pages: 4, extra: (number) => links(...(hrefs[number] ?? [])) });
    const tab = await openAudit(browser, `${site.origin}/p/0`);
    await start(tab, { walk: false });
    const first = await reportOf(browser, tab);
    const file = await browser.download(tab, "Export");
    hrefs = { 2: ["#!/kept", "#!/new", "#!/newer"] };
    await tab.press("New audit");
    await tab.waitForText(/Start/, "#start");
    await start(tab, { walk: false, pageLimit: 3 });
    await results(tab);
    await tab.press("Compare");
    await tab.waitForText(/from 25 to 66[\s\S]*1 fixed\s+2 new\s+1 unchanged\s+1 not reached/, "#changes");
    assert.deepEqual(await tab.texts(".trend strong"), ["25", "66"]);
    if (browser.name === "chromium") assert.deepEqual(await tab.accessibilityViolations(), []);

    for (const left of [1, 0]) {
      await tab.press("Delete");
      await tab.press("Delete for good");
      await until(async () => (await countAudits(tab)) === left);
    }
    await tab.chooseFiles(".import input", { "audit.json": file });
    await tab.press("Open");
    assert.deepEqual(await reportOf(browser, tab), first);
  });

  test("a bad file is refused with its cause, and the saved fixture still opens", async () => {
    const tab = await openAudit(browser, JSON.parse(FIXTURE).header.start);
    const before = await countAudits(tab);
    const bad = [
      [FIXTURE.slice(0, 3000), /damaged or cut short/],
      [FIXTURE.replace('"version":1', '"version":2'), /newer version/],
      ['{"version":1,"pages":[]}', /not a saved audit/],
    ];
    for (const [text, cause] of bad) {
      await tab.chooseFiles(".import input", { "audit.json": text });
      await tab.waitForText(cause, "#history .error");
    }
    assert.equal(await countAudits(tab), before);

    const tampered = FIXTURE.replaceAll("in detail</h1>", "in detail</h1><script>alert(1)</script>");
    await tab.chooseFiles(".import input", { "audit.json": tampered });
    await until(async () => (await countAudits(tab)) === before + 1);
    await tab.press("Open");
    const { score, routes } = await reportOf(browser, tab);
    assert.deepEqual([score, routes.length], [75, 6]);
    await tab.press("Fail /app/#!/phones/1→");
    assert.match(String(await browser.download(tab, "Save the snapshot")), /in detail<\/h1><(?!script)/);
  });

  test("closing the tab that pages are drawn in stops the audit, which can go on", async (t) => {
    const draw = (route) => (route.length < 8 ? `<a href="#!${route || "/"}x">Next</a>` : "End");
    const site = await serve({ "/": app(draw) });
    t.after(site.close);
    const tab = await openAudit(browser, site.origin);
    await start(tab);
    await tab.waitForText(/[1-5] screens? drawn/);
    await tab.evaluate(async () => {
      const { tabs } = (window.wrappedJSObject ?? window).chrome;
      await tabs.remove((await tabs.query({ muted: true }))[0].id);
    });
    await tab.waitForText(/was closed/, ".error");
    await start(tab);
    await tab.waitForText(/7 hash-bang links/, ".verdict h2");
  });
});

inEachBrowser(
  "faults of the machine",
  (browser) => {
    test("a full disk stops the audit with a clear error, and it goes on once there is room", async (t) => {
      const hrefs = () => links(...Array.from({ length: 20 }, () => `#!/${crypto.randomUUID()}`));
      const site = await serveChain(t, { pages: 200, delay: () => 30, extra: hrefs });
      const tab = await openAudit(browser, `${site.origin}/p/0`);
      const devtools = await tab.page.createCDPSession();
      const origin = `chrome-extension://${browser.id}`;
      await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 300_000 });
      await start(tab, { walk: false });
      await tab.waitForText(/disk is full/, ".error");
      await devtools.send("Storage.overrideQuotaForOrigin", { origin });
      await start(tab);
      await tab.waitForText(/in 200 of 200 pages/);
      await tab.page.reload();
      await tab.waitForText(/in 200 of 200 pages/);
    });

    test("the extension's worker and the audited tab can end in mid-audit", async (t) => {
      const site = await serveChain(t, { pages: 60, delay: () => 100 });
      const audited = await browser.open(`${site.origin}/p/0`);
      const tab = await openAudit(browser, `${site.origin}/p/0`);
      await start(tab);
      await tab.waitForText(/\d pages checked/);
      const devtools = await tab.page.createCDPSession();
      await devtools.send("ServiceWorker.enable");
      await devtools.send("ServiceWorker.stopAllWorkers");
      await audited.close();
      await tab.waitForText(/No hash-bang links in 60 pages$/, ".verdict h2");
    });

    test("a killed browser loses no finished page", async (t) => {
      const site = await serveChain(t, { pages: 150, delay: () => 100 });
      const userDataDir = mkdtempSync(join(tmpdir(), "unbang-profile-"));
      const doomed = await launch("chromium", { userDataDir });
      const tab = await openAudit(doomed, `${site.origin}/p/0`);
      await start(tab, { walk: false });
      const shown = Number(
        /(\d+) pages/.exec(await tab.waitForText(/[3-9]\d pages checked/, "#progress"))[1],
      );
      process.kill(-doomed.puppeteer.process().pid, "SIGKILL");
      await doomed.close();

      const revived = await launch("chromium", { userDataDir });
      t.after(() => revived.close().then(() => rmSync(userDataDir, { recursive: true })));
      const again = await openAudit(revived, `${site.origin}/p/0`);
      await again.press("Open it to resume");
      await results(again);
      site.requests.length = 0;
      await start(again);
      await again.waitForText(/No hash-bang links in 150 pages$/, ".verdict h2");
      assert.ok(site.requests.length <= 150 - shown);
    });
  },
  ["chromium"],
);

inEachBrowser("a private window's audit", (browser) => {
  test("it stays in that window, walks the routes, and is not saved", async (t) => {
    const site = await serve({ "/": app(() => '<a href="#!/secret">Secret</a>') });
    t.after(site.close);
    const ordinary = await browser.open("about:blank");
    const secret = await browser.openPrivate(`${site.origin}/`);
    await browser.allowSite("http://127.0.0.1/*");
    await (await browser.check(secret)).press("Audit site").catch(() => {});
    const tab = await browser.extensionPage("audit.html");
    await tab.waitForText(/private window/);
    await start(tab);
    await tab.press("Fail /#!/secret");
    await tab.waitForText(/Secret/, ".sides");
    await ordinary.goto(browser.extensionUrl(`audit.html?url=${site.origin}`));
    await ordinary.waitForText(/This site has none yet/);
  });
});
