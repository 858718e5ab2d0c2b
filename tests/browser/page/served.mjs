// Where the served HTML comes from, what is asked of the server, and what happens when that fails.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { certificate } from "../site/support.mjs";
import { checkedAddress, checkedPage, savedReport, sides } from "../support/report.mjs";
import { Gate, page, serve } from "../support/site.mjs";
import { until } from "../support/wait.mjs";

const LINKED = page(`<a href="#!/a">A</a>`, "Account");
const CLEAN = page(`<a href="/a">A</a>`, "Account");
const withHeaders =
  (headers, html = LINKED) =>
  (_request, response) =>
    response.set(headers).send(html);
const NO_STORE = { "Cache-Control": "no-store" };

/** Serves a clean page to the signed-in user, and lets `stranger` answer anyone else. */
const behindSignIn = (stranger) => (request, response) =>
  request.headers.cookie ? response.set(NO_STORE).send(CLEAN) : stranger(response);

const [slowAnswer, signal] = [new Gate(), new Gate()];
const routes = {
  "/sign-in": withHeaders({ "Set-Cookie": "user=1; Path=/" }, page("<form></form>", "Sign in")),
  "/plain": LINKED,
  "/no-store": withHeaders(NO_STORE),
  "/csp": withHeaders({ "Content-Security-Policy": "default-src 'none'" }),
  "/sandbox": withHeaders({ "Content-Security-Policy": "sandbox" }),
  "/pushed": withHeaders(
    { Vary: "Accept" },
    page(`<a href="#!/a">A</a><script>history.pushState(null, "", "/elsewhere/")</script>`),
  ),
  "/redirects": behindSignIn((response) => response.redirect("/sign-in")),
  "/hangs": behindSignIn(() => {}),
  "/cuts": behindSignIn((response) =>
    response.set("Content-Length", CLEAN.length).write("<", () => response.destroy()),
  ),
  "/slow": (request, response) =>
    (request.headers.cookie ? withHeaders(NO_STORE) : slowAnswer.hold((held) => held.send(LINKED)))(
      request,
      response,
    ),
  "/signal": signal.hold((response) => response.end()),
  "/form": (request, response) =>
    response.send(
      request.method === "POST" ? page("Thanks", "Sent") : page(`<form method="post"></form>`, "Write to us"),
    ),
  "/worker.js": (_request, response) =>
    response
      .type("js")
      .send("onactivate = () => clients.claim(); onfetch = (e) => e.respondWith(fetch(e.request))"),
  "/huge": page(`<script>document.body.dataset.filler = "x".repeat(65 << 20)</script>`),
  "/streams": (_request, response) =>
    response.type("html").write(`<a href="/a">A</a><script>fetch("/parsing")</script>${" ".repeat(4096)}`),
};
const site = await serve(routes);
const otherSite = await serve(
  { "/": page(`<a href="${site.origin}/plain?from-search">Result</a>`) },
  { host: "127.0.0.2" },
);

const secureSite = await serve(
  {
    "/to-www": ({ headers }, response) => response.redirect(301, `https://www.${headers.host}/`),
    "/": ({ headers }, response) =>
      response.send(page(`<a href="#!/a">A</a><a href="//${headers.host.replace("www.", "")}/#!/b">B</a>`)),
  },
  { tls: certificate() },
);
const folder = mkdtempSync(join(tmpdir(), "unbang-"));
const localFile = `file://${folder}/a.html`;
writeFileSync(join(folder, "a.html"), LINKED);
after(() => rmSync(folder, { recursive: true }));
after(() => [site, otherSite, secureSite].map((server) => server.close()));

const goOnSignal = (path) => void fetch("/signal").then(() => location.assign(path));

/** Runs in the popup. Takes over the content script's ten-second timers, or fires them once one is set. */
async function inContentScript(action) {
  const func = (action) => {
    if (action === "run out") return waiting.splice(0).map((end) => end()).length;
    const realTimeout = setTimeout.bind(window);
    globalThis.waiting = [];
    globalThis.setTimeout = (end, time) => (time === 10_000 ? waiting.push(end) : realTimeout(end, time));
    globalThis.AbortSignal = {
      timeout(time) {
        const controller = new AbortController();
        globalThis.setTimeout(() => controller.abort(), time);
        return controller.signal;
      },
    };
  };
  const [{ id }] = await chrome.tabs.query({ active: true, currentWindow: true });
  const injection = { target: { tabId: id }, func, args: [action], injectImmediately: true };
  return (await chrome.scripting.executeScript(injection))[0].result;
}

export default function (browser) {
  const isFirefox = browser.name === "firefox";
  let hasSignedIn = false;

  async function openSignedIn(path) {
    const tab = await browser.open(site.origin + (hasSignedIn ? path : "/sign-in"));
    if (!hasSignedIn) await tab.goto(site.origin + path);
    hasSignedIn = true;
    site.requests.length = 0;
    return tab;
  }

  /** Gives the page's result, and what the click asked the server for. */
  async function checkAsking(tab) {
    site.requests.length = 0;
    const result = await checkedPage(browser, tab);
    const requests = site.requests.filter(({ url }) => url !== "/worker.js");
    for (const { method, headers } of requests)
      assert.deepEqual([method, headers.cookie], ["GET", undefined]);
    assert.ok(requests.length <= 1);
    return { ...result, asked: requests.map(({ url }) => url) };
  }

  async function check(path, prepare = async () => {}) {
    const tab = await openSignedIn(path);
    await prepare(tab);
    const result = await checkAsking(tab);
    await tab.close();
    return result;
  }

  test("it comes from the cache with no request, even with Vary and after pushState", async () => {
    const result = await check("/pushed");
    assert.deepEqual([result.source.served, result.asked, sides(result)], ["cache", [], { "#!/a": [1, 1] }]);
  });

  test("arrival from another site", async () => {
    const result = await check("/plain", async (tab) => {
      await tab.goto(otherSite.origin);
      await tab.click("a");
      await tab.waitFor(() => location.search && document.readyState === "complete");
    });
    assert.deepEqual(sides(result), { "#!/a": [1, 1] });
  });

  for (const path of ["/csp", "/sandbox"]) {
    test(`${path} does not stop the check`, async () => {
      const result = await check(path);
      assert.equal(result.verdict, "fail");
      // Firefox holds a content script's fetch to the page's policy.
      assert.deepEqual(
        [sides(result), result.notChecked.length],
        isFirefox ? [{ "#!/a": [0, 1] }, 1] : [{ "#!/a": [1, 1] }, 0],
      );
    });
  }

  for (const [path, words] of Object.entries({
    "/redirects": /redirected/,
    "/cuts": /failed|different page/,
  })) {
    test(`a server that ${path.slice(1)} gives unknown, never a pass`, async () => {
      const result = await check(path);
      assert.deepEqual([result.verdict, result.asked], ["unknown", [path]]);
      assert.match(result.notChecked.join(), words);
    });
  }

  test("a form's result is never posted again", async () => {
    const result = await check("/form", async (tab) => {
      await tab.evaluate(() => void setTimeout(() => document.forms[0].submit()));
      await tab.waitForText(/Thanks/);
    });
    // Firefox may keep the result itself; the form that a GET brings must not stand in for it.
    assert.equal(result.verdict, result.source.served === "cache" ? "pass" : "unknown");
  });

  test("leaving the page before the answer comes is no pass", async () => {
    const tab = await openSignedIn("/hangs");
    await tab.evaluate(goOnSignal, "/plain");
    const popup = await browser.clickIcon(tab);
    await popup.waitForText(/served HTML/);
    assert.doesNotMatch(await popup.text("h1"), /Pass/);
    await signal.open();
    await popup.waitForText(/gone to another page/);
    await popup.close();
    await tab.close();
  });

  test("a page under a service worker", async () => {
    const result = await check("/plain?worker", async (tab) => {
      await tab.evaluate(() =>
        navigator.serviceWorker.register("/worker.js", { scope: "/plain?worker" }).then(() => {}),
      );
      await tab.waitFor(() => navigator.serviceWorker.controller?.state === "activated");
      await tab.goto(`${site.origin}/plain?worker2`);
    });
    assert.deepEqual(sides(result), { "#!/a": [1, 1] });
  });

  test("a local file", async () => {
    const result = await checkedAddress(browser, localFile);
    assert.deepEqual([result.source.served, sides(result)], ["file", { "#!/a": [1, 1] }]);
  });

  test("no-store takes one GET without cookies, says so, and a second click takes none", async () => {
    const tab = await openSignedIn("/no-store");
    const first = await checkAsking(tab);
    assert.deepEqual([first.source.served, first.asked], ["request", ["/no-store"]]);
    assert.match(first.source.description, /one request without cookies/);
    const second = await checkAsking(tab);
    assert.deepEqual([second.asked, sides(second)], [[], { "#!/a": [1, 1] }]);
    await tab.close();
  });

  /** Clicks with a content script whose patience lasts until `runOut`, so that no test races it or sits it out. */
  async function clickWithClockHeld(tab, hasBegun) {
    const first = await browser.clickIcon(tab);
    await first.evaluate(inContentScript, "hold");
    await hasBegun();
    await first.close();
    const popup = await browser.clickIcon(tab);
    await popup.waitForText(/still being read/);
    return { popup, runOut: () => popup.waitFor(inContentScript, "run out") };
  }
  const asked = (path, times) => () =>
    until(() => site.requests.filter(({ url }) => url === path).length === times, `${times} of ${path}`);

  test("a slow answer does not hold back the live links, and an export waits for it", async () => {
    const tab = await openSignedIn("/slow");
    const { popup } = await clickWithClockHeld(tab, asked("/slow", 1));
    await popup.waitForText(/1 hash-bang link.*still being read/s);
    const saved = savedReport(browser, popup);
    await popup.waitFor(() => document.querySelector(".awaited"));
    await asked("/slow", 2)();
    await slowAnswer.open();
    assert.deepEqual(sides((await saved).pages[0]), { "#!/a": [1, 1] });
    await popup.close();
    await tab.close();
  });

  test("a server that hangs gives unknown, never a pass", async () => {
    const tab = await openSignedIn("/hangs");
    const { popup, runOut } = await clickWithClockHeld(tab, asked("/hangs", 1));
    await asked("/hangs", 2)();
    await runOut();
    await popup.waitForText(/^Unknown.*took too long/s);
    await popup.close();
    await tab.close();
  });

  test("a page that is still loading is not a pass", async () => {
    const tab = await openSignedIn("/plain");
    await tab.evaluate(goOnSignal, "/streams");
    await signal.open();
    await asked("/parsing", 1)();
    const { popup, runOut } = await clickWithClockHeld(tab, () => {});
    await runOut();
    await popup.waitForText(/^Unknown.*has not finished loading/s);
    await popup.close();
    await tab.close();
  });

  test("HTTPS, after a redirect to www.", async () => {
    const { port } = new URL(secureSite.origin);
    const result = await checkedAddress(browser, `https://shop.test:${port}/to-www`);
    assert.deepEqual(
      [result.url, result.links.map((link) => [link.suggested, link.served, link.rendered])],
      [
        `https://www.shop.test:${port}/`,
        [
          [`https://www.shop.test:${port}/a`, 1, 1],
          [`https://shop.test:${port}/b`, 1, 1],
        ],
      ],
    );
  });

  // Chromium's own, or the same in any browser. The last tests change the extension's settings.
  if (!isFirefox) {
    test("a page past the size limit is refused, and the next one is checked", async () => {
      const result = await check("/huge");
      assert.deepEqual(
        [result.verdict, result.notChecked],
        ["unknown", ["The page is larger than the limit of 64 MB."]],
      );
      assert.equal((await check("/plain")).verdict, "fail");
    });

    test("with no access to files, the popup says how to allow it", async () => {
      await browser.reconfigure({ fileAccess: false });
      const popup = await browser.check(await browser.open(localFile));
      assert.match(await popup.text(), /allow unbang access to file URLs/);
      await popup.close();
    });
  }

  test("a private window is checked, and the root set there is not written to disk", async () => {
    const tab = await browser.openPrivate(`${site.origin}/plain`);
    const popup = await browser.check(tab);
    await popup.fill("[name=root]", "/private/");
    await popup.press("Set");
    await popup.waitForText(/\/private\/a.*Served HTML and live page/s);
    await popup.waitFor(async () => Object.values(await chrome.storage.session.get()).includes("/private/"));
    assert.deepEqual(await popup.evaluate(() => chrome.storage.local.get()), {});
  });
}
