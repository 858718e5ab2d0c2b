import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { app, links, openAudit, reportOf, results, serveChain, start, testOnce } from "./site/support.mjs";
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

  testOnce(browser, "a bad file is refused with its cause, and the saved fixture still opens", async () => {
    const tab = await openAudit(browser, JSON.parse(FIXTURE).header.start);
    const before = await countAudits(tab);
    const bad = [
      [FIXTURE.slice(0, 3000), /damaged or cut short/],
      [FIXTURE.replace('"version":1', '"version":99'), /newer version/],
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

  test("a pause in the walk is no error, a closed rendering tab is, and the audit goes on from both", async (t) => {
    let isHeld = true;
    const site = await serve({
      "/": app((route) =>
        route
          ? fetch("/data").then(() => app.replaceChildren("Done")) && "Loading…"
          : '<a href="#!/next">Next</a>',
      ),
      "/data": (_, response) => isHeld || response.json({}),
    });
    t.after(site.close);
    const askedForData = () => until(() => site.requests.splice(0).some(({ url }) => url === "/data"));
    const tab = await openAudit(browser, site.origin);
    await start(tab);
    await askedForData();
    await tab.click("#pause");
    await tab.waitForText(/Paused/);
    assert.deepEqual(await tab.texts("[role=alert]"), []);
    await tab.click("#pause");
    await askedForData();
    await tab.evaluate(async () => {
      const { tabs } = (window.wrappedJSObject ?? window).chrome;
      await tabs.remove((await tabs.query({ muted: true }))[0].id);
    });
    await tab.waitForText(/was closed/, ".error");
    isHeld = false;
    await start(tab);
    await tab.waitForText(/1 of 2 screens/, ".verdict h2");
  });

  testOnce(
    browser,
    "a second tab cannot delete a running audit, and one that it deletes in a pause still ends whole",
    async (t) => {
      const site = await serveChain(t, { pages: 40, heldFrom: 20 });
      const first = await openAudit(browser, `${site.origin}/p/0`);
      await start(first, { walk: false });
      await first.waitForText(/20 pages checked/);
      const second = await openAudit(browser, `${site.origin}/p/0`);
      await second.press("Delete");
      await second.press("Delete for good");
      await second.waitForText(/Another tab is auditing/, "#history .error");
      await first.activate();
      await first.click("#pause");
      await first.waitForText(/Paused/);
      await second.press("Delete for good");
      await second.waitForText(/This site has none yet/);

      site.release();
      await first.activate();
      await first.click("#pause");
      await results(first);
      await first.goto(await first.evaluate(() => `${location.href}&reloaded`));
      assert.equal((await reportOf(browser, first)).pages.length, 40);
    },
  );

  testOnce(
    browser,
    "a full disk stops the audit with a clear error, and it goes on once there is room",
    async (t) => {
      const hrefs = () => links(...Array.from({ length: 20 }, () => `#/${crypto.randomUUID()}`));
      const site = await serveChain(t, { pages: 40, extra: hrefs });
      // Chromium remembers for a while how much room an earlier write found, so this needs a fresh profile.
      const fresh = await launch("chromium");
      t.after(fresh.close);
      const tab = await openAudit(fresh, `${site.origin}/p/0`);
      const { usage } = await tab.evaluate(() => navigator.storage.estimate());
      const devtools = await tab.page.createCDPSession();
      const origin = `chrome-extension://${fresh.id}`;
      await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + 30_000 });
      await start(tab, { walk: false });
      await tab.waitForText(/disk is full/, ".error");
      await devtools.send("Storage.overrideQuotaForOrigin", { origin });
      await start(tab);
      await tab.waitForText(/40 of 840 screens/);
      await tab.page.reload();
      await tab.waitForText(/40 of 840 screens/);
    },
  );

  testOnce(browser, "a killed browser loses no finished page", async (t) => {
    const site = await serveChain(t, { pages: 150, heldFrom: 40 });
    const userDataDir = mkdtempSync(join(tmpdir(), "unbang-profile-"));
    const doomed = await launch("chromium", { userDataDir });
    const tab = await openAudit(doomed, `${site.origin}/p/0`);
    await start(tab, { walk: false });
    await tab.waitForText(/40 pages checked/, "#progress");
    process.kill(-doomed.puppeteer.process().pid, "SIGKILL");
    await doomed.close();

    const revived = await launch("chromium", { userDataDir });
    t.after(() => revived.close().then(() => rmSync(userDataDir, { recursive: true })));
    const again = await openAudit(revived, `${site.origin}/p/0`);
    await again.press("Open it to resume");
    await results(again);
    site.release();
    site.requests.length = 0;
    await start(again);
    await again.waitForText(/No hash-bang links in 150 pages$/, ".verdict h2");
    assert.equal(site.requests.length, 110);
  });

  test("a private window's audit stays in that window, walks the routes, and is not saved", async (t) => {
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
