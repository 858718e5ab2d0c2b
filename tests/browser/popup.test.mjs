// The main job: click, list, export.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { inEachBrowser } from "./support/browsers.mjs";
import { checkedAddress, checkedPage, savedReport, sides } from "./support/report.mjs";
import { page, serve } from "./support/site.mjs";
import { until } from "./support/wait.mjs";

const HOSTILE = `<img src=x onerror=alert(1)>"'|\`=1+1`;
const asMarkup = (text) => text.replaceAll("<", "&lt;").replaceAll('"', "&quot;");

const site = await serve({
  "/shop": { folder: "dist/www/demo" },
  "/lib": { folder: "node_modules" },
  "/clean": page(`<a href="/a">A</a><a href="#/b">B</a>`),
  "/kinds": page(`<a href="#!">Menu</a><a href="#!/cart">Cart</a>`),
  "/rooted": page(`<a href="#!/cart">Cart</a>`),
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

inEachBrowser("the popup", (browser) => {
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
    assert.doesNotMatch(text, /Leftover|Switch the router/);
    await popup.press("The cure");
    assert.match(await popup.text(), /Switch the router/);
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

  test("a clean page passes, and a placeholder gets a reason in place of a path", async () => {
    const tab = await browser.open(`${site.origin}/clean`);
    let popup = await browser.check(tab);
    assert.match(await popup.text(), /Pass No hash-bang links\s+1 notice/);
    await popup.close();
    await tab.goto(`${site.origin}/kinds`);
    popup = await browser.check(tab);
    assert.match(await popup.text(), /#! Menu\s+This leads nowhere.*Use a <button>/);
    await popup.close();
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

  test("page text stays text in the list and in every export", async () => {
    const tab = await browser.open(`${site.origin}/hostile`);
    const popup = await browser.check(tab);
    assert.deepEqual(await popup.texts(".links .text"), [HOSTILE]);
    assert.equal((await savedReport(browser, popup)).pages[0].title, HOSTILE);
    assert.ok(String(await browser.download(popup, "CSV")).includes(HOSTILE.replace('"', '""')));
    assert.ok(
      String(await browser.download(popup, "Markdown")).includes(`\`\` ${HOSTILE.replace("|", "\\|")} \`\``),
    );
    const html = String(await browser.download(popup, "HTML"));
    await popup.close();

    const host = await serve({ "/": html });
    await tab.goto(host.origin);
    host.close();
    assert.deepEqual(await tab.texts("script, img, link, iframe, button, a"), []);
    assert.deepEqual(await tab.texts(".links .text"), [HOSTILE]);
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

  test("a page that cannot be read says why", async () => {
    const isChromium = browser.name === "chromium";
    for (const [url, words] of [
      [isChromium ? "chrome://version" : "about:license", /its own pages/],
      ["about:blank", /keeps extensions out/],
      [`${site.origin}/file.pdf`, /This is a PDF/],
      [`${site.origin}/notes.txt`, /not an HTML page/],
    ]) {
      const tab = await browser.open(url);
      const popup = await browser.check(tab);
      assert.match(await popup.text("h1"), /Not checked/);
      assert.match(await popup.text(), words);
      await popup.close();
      await tab.close();
    }
  });
});

// These need the DevTools protocol.
inEachBrowser(
  "the popup, for everyone",
  (browser) => {
    test("has no axe-core violations, light or dark, and nor has its HTML report", async () => {
      const tab = await browser.open("about:blank");
      let html;
      for (const url of [
        "chrome://version",
        `${site.origin}/clean`,
        `${site.origin}/kinds`,
        `${site.origin}/shop/`,
      ]) {
        await tab.goto(url);
        const popup = await browser.check(tab);
        await popup.evaluate(() =>
          [...document.querySelectorAll("details")].map((fold) => fold.toggleAttribute("open")),
        );
        for (const dark of [false, true]) {
          await popup.setDark(dark);
          assert.deepEqual(await popup.accessibilityViolations(), [], url);
        }
        if (url.endsWith("/shop/")) html = String(await browser.download(popup, "HTML"));
        await popup.close();
      }
      await tab.page.setContent(html);
      assert.deepEqual(await tab.accessibilityViolations(), []);
    });

    test("works from the keyboard, and Copy copies", async () => {
      const tab = await browser.open(`${site.origin}/shop/`);
      const popup = await browser.check(tab);
      const press = async (...keys) => {
        for (const key of keys) await popup.page.keyboard.press(key);
      };
      await press("Tab", "Space");
      await popup.waitFor(() => document.querySelector("[role=switch]").ariaChecked === "true");
      await press("Tab", "Tab", "Enter");
      await popup.waitForText(/Scrolled to this link/);
      await press("Tab", "Enter");
      await popup.waitForText(/Copied/);
      await popup.page.focus("[name=root]");
      await popup.page.keyboard.press("v", { commands: ["Paste"] });
      assert.equal(await popup.evaluate(() => document.activeElement.value), "/shop/");
      await popup.close();
    });
  },
  ["chromium"],
);
