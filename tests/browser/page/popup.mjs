// The main job: click, list, export.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { testOnce } from "../site/support.mjs";
import { checkedAddress, checkedPage, savedReport, sides } from "../support/report.mjs";
import { Gate, page, serve } from "../support/site.mjs";
import { until } from "../support/wait.mjs";

const HOSTILE = `<img src=x onerror=alert(1)>"'|\`=1+1`;
const asMarkup = (text) => text.replaceAll("<", "&lt;").replaceAll('"', "&quot;");

const [lateData, busy] = [new Gate(), new Gate()];
const site = await serve({
  "/shop": { folder: "dist/www/demo" },
  "/lib": { folder: "node_modules" },
  "/clean": page(`<a href="/a">A</a>`),
  "/hash": page(`<a href="#/a">A</a><a href="#/b">B</a>`),
  "/buttons": page(`<a href="#!">Menu</a><a href="#!">Close</a>`),
  "/late": page(`<script>fetch("/late-data").then(() => {
    document.body.attachShadow({ mode: "closed" }).innerHTML = '<a href="#!/late">Late</a>';
    location.hash = "#!/home";
  })</script>`),
  "/late-data": lateData.hold((response) => response.end()),
  "/reloading": page(`<a href="#!/cart">Cart</a><script>function reloadWhileBusy() {
    location.reload();
    const request = new XMLHttpRequest();
    request.open("GET", "/busy", false);
    request.send();
  }</script>`),
  "/busy": busy.hold((response) => response.end()),
  "/rooted": page(`<a href="#!/cart">Cart</a>`),
  "/keys": page(`<a href="#!/cart">Cart</a>`),
  "/hostile": page(`<a href="#!/${asMarkup(HOSTILE)}\n">${asMarkup(HOSTILE)}</a>`, asMarkup(HOSTILE)),
  "/many": page(
    `<a href="#!/${"long".repeat(5000)}">Long</a>${Array.from({ length: 4999 }, (_, n) => `<a href="#!/p/${n}">${n}</a> `).join("")}`,
  ),
  "/angular": page(`<div ng-app="app"><a href="#!/phones">Phones</a><div ng-view></div></div>
    <script src="/lib/angular/angular.js"></script><script src="/lib/angular-route/angular-route.js"></script>
    <script>angular.module("app", ["ngRoute"]).config(function ($routeProvider) {
      const template = '<a ng-repeat="id in [1, 2]" ng-href="#!/phones/{{id}}">Phone {{id}}</a>';
      $routeProvider.when("/phones", { template }).otherwise("/phones");
    })</script>`),
  "/mithril": page(`<div id="app"></div><script src="/lib/mithril/mithril.js"></script>
    <script>m.route(app, "/", { "/": { view: () => m(m.route.Link, { href: "/users" }, "Users") } })</script>`),
  "/file.pdf": (_request, response) => response.type("pdf").send("%PDF-1.4\n%%EOF"),
  "/notes.txt": (_request, response) => response.type("text").send("<a href='#!/a'>"),
});
after(site.close);

export default function (browser) {
  const badge = (view) =>
    view.evaluate(async () => {
      const tabs = await chrome.tabs.query({});
      return (await Promise.all(tabs.map(({ id }) => chrome.action.getBadgeText({ tabId: id })))).join("");
    });

  test("lists the links with their real paths, the same on a second click", async () => {
    const tab = await browser.open(`${site.origin}/shop/`);
    const popup = await browser.check(tab);
    const text = await popup.text();
    assert.match(text, /Fail 7 hash-bang links/);
    assert.match(
      text,
      /#!\/products Products\s+→\s+\/shop\/products\s+certain\s+Copy\s+Served HTML and live page/,
    );
    assert.match(
      text,
      /#!\/products\/teapot Teapot\s+→\s+\/shop\/products\/teapot\s+certain\s+Copy\s+Live page only/,
    );
    assert.match(text, /1 notice/);
    assert.doesNotMatch(text, /Leftover|Switch the app/);
    await popup.press("What to do");
    assert.match(await popup.text(), /Switch the app’s router/);
    const first = await savedReport(browser, popup);
    await popup.close();
    assert.deepEqual(await checkedPage(browser, tab), first.pages[0]);
    await tab.close();
  });

  test("the badge shows the count, and clears on a new route or page", async () => {
    const extensionTab = await browser.open(browser.extensionUrl("popup.html"));
    const tab = await browser.open(`${site.origin}/shop/`);
    for (const next of ["/shop/#!/cart", "/clean"]) {
      await (await browser.check(tab)).close();
      await until(async () => /^[47]$/.test(await badge(extensionTab)), "the count");
      await tab.goto(site.origin + next);
      await until(async () => (await badge(extensionTab)) === "", "an empty badge");
    }
    await extensionTab.close();
    await tab.close();
  });

  test("the list and the badge follow an app that renders after the click", async () => {
    const tab = await browser.open(`${site.origin}/late`);
    const popup = await browser.check(tab);
    assert.match(await popup.text("h1"), /no links to check/);
    await lateData.open();
    await popup.waitForText(/1 hash-bang link.*#!\/late Late/s);
    await until(async () => (await badge(popup)) === "1", "the count");
    assert.equal((await savedReport(browser, popup)).pages[0].url, `${site.origin}/late#!/home`);
    await popup.close();
    await tab.close();
  });

  // Only Chromium refuses a script for a document that is being replaced.
  testOnce(browser, "an app that reloads itself at the click is read after its reload", async () => {
    const tab = await browser.open(`${site.origin}/reloading`);
    const loads = () => site.requests.filter(({ url }) => url === "/reloading").length;
    await tab.evaluate(() => void setTimeout(reloadWhileBusy));
    await until(() => loads() === 2, "the reload");
    const popup = await browser.clickIcon({ ...tab, activate() {} });
    await busy.open();
    await popup.waitForText(/1 hash-bang link/);
    await popup.close();
    await tab.close();
  });

  test("works from the keyboard alone, and Copy copies", async () => {
    const tab = await browser.open(`${site.origin}/keys`);
    const popup = await browser.check(tab);
    await popup.keys("Tab", "Space");
    await popup.waitFor(() => document.querySelector("[role=switch]").ariaChecked === "true");
    await popup.keys("Tab", "Enter");
    await popup.waitForText(/Switch the app/);
    await popup.keys("Tab", "Enter");
    await popup.waitForText(/Scrolled to this link/);
    // The button says so only for a moment, so its first new word is kept.
    await popup.evaluate(() => {
      const copy = document.querySelector(".copy");
      const keep = () => (document.body.dataset.said ??= copy.textContent);
      new MutationObserver(keep).observe(copy, { characterData: true, subtree: true });
    });
    await popup.keys("Tab", "Enter");
    assert.equal(await popup.waitFor(() => document.body.dataset.said), "Copied");
    await popup.keys("Tab", "Paste", "Enter");
    await popup.waitForText(/\/keys\/cart\/cart/);
    await popup.keys("Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Tab");
    await popup.waitFor(() => document.activeElement.textContent === "Fix it");
    await popup.close();
    await tab.close();
  });

  test("a page that cannot be read says why", async () => {
    const isChromium = browser.name === "chromium";
    const tab = await browser.open("about:blank");
    for (const [url, words] of [
      ["about:blank", /keeps extensions out/],
      [isChromium ? "chrome://version" : "about:license", /its own pages/],
      [`${site.origin}/file.pdf`, /This is a PDF/],
      [`${site.origin}/notes.txt`, /not an HTML page/],
    ]) {
      await tab.goto(url);
      const popup = await browser.check(tab);
      assert.match(await popup.text("h1"), /Not checked/);
      assert.match(await popup.text(), words);
      await popup.close();
    }
    await tab.close();
  });

  // The rest is the same in any browser, or needs the DevTools protocol.
  if (browser.name !== "chromium") return;

  async function assertAccessible(view) {
    await view.evaluate(() =>
      [...document.querySelectorAll("details")].map((fold) => fold.toggleAttribute("open", true)),
    );
    for (const dark of [false, true]) {
      await view.setDark(dark);
      assert.deepEqual(await view.accessibilityViolations(), []);
    }
  }

  test("the headline, the rows, the buttons and the badge follow the advice, with no axe-core violations", async () => {
    const tab = await browser.open("about:blank");
    for (const [path, words, buttons, count] of [
      ["/clean", /^Pass No hash-bang links/, ["Verify", "Audit site"], "0"],
      ["/hash", /^Warning 2 links hide.*Highlight.*#\/a A\s+→\s+\/hash\/a/s, ["Audit site", "Fix it"], "2"],
      ["/buttons", /No migration.*Use <button.*#! Menu.*#! Close/s, ["Verify", "Audit site"], "2"],
      ["/shop/", /^Fail 7 hash-bang links/, ["Audit site", "Fix it"], "7"],
      ["/clean#!/phones/1", /This screen is hidden from crawlers/, ["Fix it", "Audit site"], "!"],
    ]) {
      await tab.goto(site.origin + path);
      const popup = await browser.check(tab);
      assert.match(await popup.text(), words);
      assert.deepEqual(await popup.texts("footer [name]"), buttons);
      assert.deepEqual(await popup.texts("footer .primary"), buttons.slice(1));
      await until(async () => (await badge(popup)) === count, `the badge ${count}`);
      await assertAccessible(popup);
      await popup.close();
    }
    await tab.goto("chrome://version");
    const refusal = await browser.check(tab);
    await assertAccessible(refusal);
    await refusal.close();
    await tab.close();
  });

  test("real AngularJS and Mithril apps", async () => {
    const angular = await checkedAddress(browser, `${site.origin}/angular`);
    assert.deepEqual(sides(angular), { "#!/phones": [1, 1], "#!/phones/1": [0, 1], "#!/phones/2": [0, 1] });
    const mithril = await checkedAddress(browser, `${site.origin}/mithril`);
    assert.deepEqual(sides(mithril), { "#!/users": [0, 1] });
    assert.equal(mithril.links[0].suggested, `${site.origin}/mithril/users`);
  });

  test("the root that the user sets is applied, checked and remembered", async () => {
    const tab = await browser.open(`${site.origin}/rooted`);
    const popup = await browser.check(tab);
    await popup.fill("[name=root]", "https://other.test/");
    await popup.press("Set");
    await popup.waitForText(/not a folder on this site/);
    await popup.fill("[name=root]", "/store");
    await popup.press("Set");
    await popup.waitForText(/\/store\/cart/);
    await popup.close();
    assert.equal((await checkedPage(browser, tab)).links[0].suggested, `${site.origin}/store/cart`);
    await tab.close();
  });

  test("page text stays text in the list and in the HTML report", async () => {
    const tab = await browser.open(`${site.origin}/hostile`);
    const popup = await browser.check(tab);
    assert.deepEqual(await popup.texts(".links .text"), [HOSTILE]);
    assert.equal((await savedReport(browser, popup)).pages[0].title, HOSTILE);
    const html = String(await browser.download(popup, "HTML"));
    await popup.close();

    await tab.page.setContent(html);
    assert.deepEqual(await tab.texts("script, img, link, iframe, button, a"), []);
    assert.deepEqual(await tab.texts(".links .text"), [HOSTILE]);
    assert.match(
      await tab.text(),
      /on \d+ \w+ 20\d\d\s+Fail.*How much.*Switch the app.*Live page only\s+A script/s,
    );
    await assertAccessible(tab);
    await tab.close();
  });

  test("5,000 findings and a very long href keep it small, and are all exported", async () => {
    const tab = await browser.open(`${site.origin}/many`);
    const popup = await browser.check(tab);
    assert.match(await popup.text("h1"), /5000 hash-bang links/);
    const [width, height] = await popup.evaluate(() => [
      document.querySelector(".content").scrollWidth,
      document.body.scrollHeight,
    ]);
    assert.ok(width <= 460 && height <= 600, `${width} by ${height}`);
    await popup.press("Show 500 more");
    await popup.waitFor(() => document.querySelectorAll(".links li").length > 500);
    assert.equal((await savedReport(browser, popup)).pages[0].links.length, 5000);
    await popup.close();
    await tab.close();
  });
}
