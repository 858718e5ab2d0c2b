// Where the served HTML comes from, what is asked of the server, and what happens when that fails.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { inEachBrowser } from "./support/browsers.mjs";
import { checkedAddress, checkedPage, savedReport, sides } from "./support/report.mjs";
import { Gate, page, serve } from "./support/site.mjs";
import { until } from "./support/wait.mjs";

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
  "/vary": withHeaders({ Vary: "Accept" }),
  "/no-store": withHeaders(NO_STORE),
  "/csp": withHeaders({ "Content-Security-Policy": "default-src 'none'" }),
  "/sandbox": withHeaders({ "Content-Security-Policy": "sandbox" }),
  "/pushed": page(`<a href="#!/a">A</a><script>history.pushState(null, "", "/elsewhere/")</script>`),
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

const pem = execFileSync(
  "openssl",
  "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout - -days 1".split(" "),
  { stdio: "pipe" },
);
const secureSite = await serve(routes, { tls: { key: pem, cert: pem } });
const folder = mkdtempSync(join(tmpdir(), "unbang-"));
const localFile = `file://${folder}/a.html`;
writeFileSync(join(folder, "a.html"), LINKED);
after(() => rmSync(folder, { recursive: true }));
after(() => [site, otherSite, secureSite].map((server) => server.close()));

const goOnSignal = (path) => void fetch("/signal").then(() => location.assign(path));

inEachBrowser("the served HTML", (browser) => {
  const isFirefox = browser.name === "firefox";

  /** Checks a page as a signed-in user, and gives what the click asked the server for. */
  async function check(path, prepare = async () => {}) {
    const tab = await browser.open(`${site.origin}/sign-in`);
    await tab.goto(site.origin + path);
    await prepare(tab);
    site.requests.length = 0;
    const result = await checkedPage(browser, tab);
    const requests = site.requests.filter(({ url }) => url !== "/worker.js");
    for (const { method, headers } of requests)
      assert.deepEqual([method, headers.cookie], ["GET", undefined]);
    assert.ok(requests.length <= 1);
    await tab.close();
    return { ...result, asked: requests.map(({ url }) => url) };
  }

  for (const path of ["/plain", "/vary", "/pushed"]) {
    test(`${path} comes from the cache, with no request`, async () => {
      const result = await check(path);
      assert.deepEqual(
        [result.source.served, result.asked, sides(result)],
        ["cache", [], { "#!/a": [1, 1] }],
      );
    });
  }

  test("no-store takes one GET without cookies, says so, and a second click takes none", async () => {
    const result = await check("/no-store");
    assert.deepEqual([result.source.served, result.asked], ["request", ["/no-store"]]);
    assert.match(result.source.description, /one request without cookies/);
    const second = await check("/no-store", (tab) => checkedPage(browser, tab));
    assert.deepEqual([second.asked, sides(second)], [[], { "#!/a": [1, 1] }]);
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
    "/hangs": /too long/,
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

  test("a slow answer does not hold back the live links, and an export waits for it", async () => {
    const tab = await browser.open(`${site.origin}/sign-in`);
    await tab.goto(`${site.origin}/slow`);
    const popup = await browser.clickIcon(tab);
    await popup.waitForText(/1 hash-bang link.*still being read/s);
    const saved = savedReport(browser, popup);
    await popup.waitFor(() => document.querySelector(".awaited"));
    await slowAnswer.open();
    assert.deepEqual(sides((await saved).pages[0]), { "#!/a": [1, 1] });
    await popup.close();
    await tab.close();
  });

  test("leaving the page before the answer comes is no pass", async () => {
    const tab = await browser.open(`${site.origin}/sign-in`);
    await tab.goto(`${site.origin}/hangs`);
    await tab.evaluate(goOnSignal, "/plain");
    const popup = await browser.clickIcon(tab);
    await popup.waitForText(/served HTML/);
    assert.doesNotMatch(await popup.text("h1"), /Pass/);
    await signal.open();
    await popup.waitForText(/gone to another page/);
    await popup.close();
    await tab.close();
  });

  test("a page that is still loading is not a pass", async () => {
    const tab = await browser.open(`${site.origin}/plain`);
    site.requests.length = 0;
    await tab.evaluate(goOnSignal, "/streams");
    await signal.open();
    await until(() => site.requests.some(({ url }) => url === "/parsing"));
    const popup = await browser.check(tab);
    assert.match(await popup.text(), /Unknown.*has not finished loading/s);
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

  test("HTTPS", async () => {
    assert.deepEqual(sides(await checkedAddress(browser, `${secureSite.origin}/plain`)), { "#!/a": [1, 1] });
  });

  test("a page past the size limit is refused, and the next one is checked", async () => {
    const result = await check("/huge");
    assert.deepEqual(
      [result.verdict, result.notChecked],
      ["unknown", ["The page is larger than the limit of 64 MB."]],
    );
    assert.equal((await check("/plain")).verdict, "fail");
  });

  test("a local file", async () => {
    const result = await checkedAddress(browser, localFile);
    assert.deepEqual([result.source.served, sides(result)], ["file", { "#!/a": [1, 1] }]);
  });
});

// These change the extension's settings, so each has its own browser.
inEachBrowser(
  "with no access to files",
  (browser) => {
    test("the popup says how to allow it", async () => {
      await browser.reconfigure({ fileAccess: false });
      assert.match(
        await (await browser.check(await browser.open(localFile))).text(),
        /allow unbang access to file URLs/,
      );
    });
  },
  ["chromium"],
);

inEachBrowser("a private window", (browser) => {
  test("is checked, and the root set there is not written to disk", async () => {
    const tab = await browser.openPrivate(`${site.origin}/plain`);
    const popup = await browser.check(tab);
    await popup.fill("[name=root]", "/private/");
    await popup.press("Set");
    await popup.waitForText(/\/private\/a.*Served HTML and live page/s);
    await popup.waitFor(async () => Object.values(await chrome.storage.session.get()).includes("/private/"));
    assert.deepEqual(await popup.evaluate(() => chrome.storage.local.get()), {});
  });
});
