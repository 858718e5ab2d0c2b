// Verify with real browsers. Its judgement of each kind of move is tested in tests/verify.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { scratch, start } from "../servers/support.mjs";
import { FLAWS, failuresOf, serveShop } from "../verify/shop.mjs";
import { inEachBrowser } from "./support/browsers.mjs";
import {
  downloadKit,
  openFix,
  pathField,
  record,
  rowsOf,
  startVerify,
  verdictOf,
  verify,
} from "./support/fix-tab.mjs";
import { Gate, page, serve } from "./support/site.mjs";
import { unbang } from "./support/terminal.mjs";
import { until } from "./support/wait.mjs";

function assertFlaws(result) {
  const failures = failuresOf(result);
  assert.deepEqual(Object.keys(failures), Object.keys(FLAWS), JSON.stringify(failures));
  for (const [place, evidence] of Object.entries(FLAWS)) assert.match(failures[place], evidence);
  assert.equal(result.summary, "Of 5 routes: 0 passed, 4 failed, 1 unknown. 2 other addresses failed");
}

const writesTo = (shop) => shop.requests.filter(({ method }) => !["GET", "HEAD"].includes(method));

test("unbang verify compares with a saved audit or a copy, and keeps a password from the copy", async (t) => {
  const guard = (request, response, next) =>
    request.headers.authorization === `Basic ${btoa("ann:secret")}` ? next() : response.sendStatus(401);
  const [live, preview] = [
    await serveShop(t, "#", "before"),
    await serveShop(t, "#", "sound", { "/*any": guard, "/": guard }),
  ];
  const verifyPreview = (...options) =>
    unbang(["verify", preview.origin, "--auth", "ann:secret", ...options]);

  const sound = await verifyPreview("--before", live.origin);
  assert.match(sound.out, /^pass: 5 of 5 routes passed$/m, sound.out + sound.err);
  assert.equal(sound.code, 0);
  assert.ok(live.requests.every(({ headers }) => !headers.authorization));

  const saved = join(scratch(), "before.json");
  await unbang(["audit", live.origin, "--save", saved]);
  preview.stage = "flawed";
  const flawed = await verifyPreview("--before", saved, "--format", "json");
  assertFlaws(JSON.parse(flawed.out));
  assert.equal(flawed.code, 1);
  assert.deepEqual([...writesTo(live), ...writesTo(preview)], []);

  const locked = await unbang(["verify", preview.origin, "--before", saved]);
  assert.deepEqual([locked.code, /--auth/.test(locked.err)], [2, true], locked.out);
  const missing = await verifyPreview("--before", "no-such.json");
  assert.deepEqual([missing.code, /no-such.json: It could not be read/.test(missing.err)], [2, true]);
});

test("an audit saved by the first release is a baseline, and is compared on what it holds", async (t) => {
  const folder = scratch();
  cpSync("tests/fixtures/site/phones", folder, { recursive: true });
  const site = await serve({
    "/app": { folder },
    "/app/{*route}": (_request, response) => response.sendFile(join(folder, "index.html")),
    "/angular": { folder: "node_modules/angular" },
    "/angular-route": { folder: "node_modules/angular-route" },
    "/api/phones": (_request, response) => response.json([1, 2, 3]),
    "/about": page("", "About"),
    "/orphan": page(""),
    "/hidden": page(""),
  });
  t.after(site.close);
  const url = `${site.origin}/app/`;
  await unbang(["migrate", folder, "--url", url, "--server", "express", "--write"]);
  const script = join(folder, "app.js");
  writeFileSync(script, readFileSync(script, "utf8").replace("Reviews of {{id}}", ""));

  const { out } = await unbang([
    "verify",
    url,
    "--before",
    "tests/fixtures/site/audit-v1.json",
    "--format",
    "json",
  ]);
  const result = JSON.parse(out);
  assert.deepEqual(Object.keys(failuresOf(result)), ["/app/phones/1/reviews, Own screen"], out);
  assert.equal(result.summary, "Of 7 routes: 6 passed, 1 failed, 0 unknown", out);
  assert.match(result.notes.join(), /from an older unbang/);
});

// One recording serves all of these, in order.
inEachBrowser("Verify", (browser) => {
  const isChromium = browser.name === "chromium";
  let [shop, fix, gate] = [];
  before(async () => {
    shop = await serveShop({ after() {} }, "#!", "before", {
      "/about": (request, response, next) => (gate ? gate.hold(() => next())(request, response) : next()),
    });
    const tab = await browser.open(`${shop.origin}/`);
    await tab.waitForText(/Welcome/);
    await tab.evaluate(() => {
      // biome-ignore lint/suspicious/noDocumentCookie: the user's session
      document.cookie = "session=secret";
    });
    fix = await openFix(browser, tab);
    shop.requests.length = 0;
  });
  after(() => shop?.close());

  test("an unmoved site is recorded, and a moved one never takes its place", async () => {
    assert.match(await fix.text("#baseline"), /Nothing is recorded/);
    if (isChromium)
      assert.match((await verify(browser, fix, shop.origin)).summary, /^The site has not moved yet/);
    else await record(browser, fix, shop.origin);
    const recorded = await fix.waitForText(/^Recorded on/, "#baseline");
    assert.equal((await rowsOf(fix))["/#!/products/teapot"], "/products/teapot");
    if (!isChromium) return;
    shop.stage = "sound";
    assert.match(await record(browser, fix, shop.origin), /the earlier recording stays/);
    assert.equal(await fix.text("#baseline"), recorded);
  });

  test("the recording's screens become prerendered pages, which load the app over themselves", async (t) => {
    await fix.click("[name=prerender]");
    const kit = await downloadKit(browser, fix, "nginx");
    const server = await start("nginx", {
      kit,
      site: scratch({ "index.html": "", "app-shell.html": page("The app itself") }),
    });
    t.after(server.stop);
    assert.match(
      await (await fetch(`${server.origin}/products`)).text(),
      /<a href="\/products\/teapot">teapot/,
    );
    const visit = await browser.open(`${server.origin}/products`);
    await visit.waitForText(/^The app itself$/);
    await visit.close();
  });

  test("each flaw of a move is named, with no write and none of the user's cookies", async () => {
    shop.stage = "flawed";
    assertFlaws(await verify(browser, fix, shop.origin));
    assert.deepEqual([writesTo(shop), shop.requests.filter(({ headers }) => headers.cookie)], [[], []]);
    assert.deepEqual(await fix.texts(".sides del"), ["It pours without a drip."]);
    if (!isChromium) return;
    const html = String(await browser.download(fix, "Export HTML"));
    assert.match(html, /<del>It pours/);
    assert.doesNotMatch(html, /<script/);
    await fix.evaluate(() =>
      document.querySelectorAll(".result").forEach((result) => void result.setAttribute("open", "")),
    );
    assert.deepEqual(await fix.accessibilityViolations(), []);

    await fix.fill(pathField("/#!/about"), "/team");
    await fix.waitForText(/These results are stale/, "#verify");
    await fix.fill(pathField("/#!/about"), "/about");
    await fix.waitFor(() => !document.querySelector(".stale"));
  });

  async function startUpToGate() {
    Object.assign(shop, { stage: "sound" }).requests.length = 0;
    gate = new Gate();
    await startVerify(browser, fix, shop.origin);
    await until(() => shop.requests.some(({ url }) => url === "/about"));
  }

  test("Stop ends it even while the server hangs", async () => {
    await startUpToGate();
    await fix.press("Stop");
    assert.equal((await verdictOf(browser, fix)).verdict, "unknown");
  });

  test("access that is withdrawn half-way gives neither a pass nor a failure", async () => {
    await startUpToGate();
    await fix.evaluate(async () =>
      chrome.permissions.remove({ origins: (await chrome.permissions.getAll()).origins }),
    );
    const held = gate;
    gate = undefined;
    await held.open();
    const result = await verdictOf(browser, fix);
    assert.equal(result.verdict, "unknown", JSON.stringify(result));
    assert.match(await fix.text("#verify"), /access to the site was withdrawn/);
  });
});
