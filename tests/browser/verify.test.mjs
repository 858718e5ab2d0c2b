// Verify with real browsers. Its judgement of each kind of move is tested in tests/verify.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { scratch } from "../servers/support.mjs";
import { FLAWS, failuresOf, serveShop } from "../verify/shop.mjs";
import { inEachBrowser } from "./support/browsers.mjs";
import { openFix, pathField, record, rowsOf, startVerify, verdictOf, verify } from "./support/fix-tab.mjs";
import { unbang } from "./support/terminal.mjs";
import { until } from "./support/wait.mjs";

function assertFlaws(result) {
  const failures = failuresOf(result);
  assert.deepEqual(Object.keys(failures), Object.keys(FLAWS), JSON.stringify(failures));
  for (const [place, evidence] of Object.entries(FLAWS)) assert.match(failures[place], evidence);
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

inEachBrowser("Verify", (browser) => {
  test("it records an unmoved site, then tells a sound move from a flawed one", async (t) => {
    let hangs = false;
    const shop = await serveShop(t, "#!", "before", {
      "/about": (_request, _response, next) => hangs || next(),
    });
    const tab = await browser.open(`${shop.origin}/`);
    await tab.waitForText(/Welcome/);
    await tab.evaluate(() => {
      // biome-ignore lint/suspicious/noDocumentCookie: the user's session
      document.cookie = "session=secret";
    });
    const fix = await openFix(browser, tab);
    shop.requests.length = 0;
    assert.match(await fix.text("#baseline"), /Nothing is recorded/);
    assert.match((await verify(browser, fix, shop.origin)).summary, /^The site has not moved yet/);
    const recorded = await fix.waitForText(/^Recorded on/, "#baseline");
    assert.equal((await rowsOf(fix))["/#!/products/teapot"], "/products/teapot");

    shop.stage = "sound";
    assert.match(await record(browser, fix, shop.origin), /the earlier recording stays/);
    assert.equal(await fix.text("#baseline"), recorded);
    const sound = await verify(browser, fix, shop.origin);
    assert.deepEqual([sound.verdict, sound.summary], ["pass", "5 of 5 routes passed"], JSON.stringify(sound));

    shop.stage = "flawed";
    assertFlaws(await verify(browser, fix, shop.origin));
    assert.deepEqual(await fix.texts(".sides del"), ["It pours without a drip."]);
    const html = String(await browser.download(fix, "Export HTML"));
    assert.match(html, /<del>It pours/);
    assert.doesNotMatch(html, /<script/);
    assert.deepEqual([writesTo(shop), shop.requests.filter(({ headers }) => headers.cookie)], [[], []]);
    await fix.evaluate(() =>
      document.querySelectorAll(".result").forEach((result) => void result.setAttribute("open", "")),
    );
    if (browser.name === "chromium") assert.deepEqual(await fix.accessibilityViolations(), []);

    await fix.fill(pathField("/#!/about"), "/team");
    await fix.waitForText(/These results are stale/, "#verify");
    await fix.fill(pathField("/#!/about"), "/about");
    await fix.waitFor(() => !document.querySelector(".stale"));

    // Stop ends it even while the server hangs.
    Object.assign(shop, { stage: "sound" }).requests.length = 0;
    hangs = true;
    await startVerify(browser, fix, shop.origin);
    await until(() => shop.requests.some(({ url }) => url === "/about"));
    await fix.press("Stop");
    assert.equal((await verdictOf(browser, fix)).verdict, "unknown");
  });
});
