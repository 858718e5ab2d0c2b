import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, beforeEach, test } from "node:test";
import { ROUTES } from "../servers/cases.mjs";
import { anchors, makeKit, unbang } from "../servers/support.mjs";
import { inEachBrowser } from "./support/browsers.mjs";
import { page, serve } from "./support/site.mjs";
import { until } from "./support/wait.mjs";

const PIECES = [
  ..."/ / / / // \\ . .. %2e %2E%2e ? ? # #! & = ! ; - * + : @ % %20 %2F %5C ' \" < > ` ^ | [ é 日".split(
    " ",
  ),
  ..."a item 7 cart phones special files by café odd widget old-basket pageAbout prettyPhoto".split(" "),
  ...["other.test", "javascript:alert(1)", "http://other.test", "#%2Froles", "\t", "a b"],
];

function seededFragments(count) {
  let seed = 2015;
  const below = (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (seed >>> 8) % limit;
  };
  const route = () => Array.from({ length: below(6) }, () => PIECES[below(PIECES.length)]).join("");
  const starts = ["#!/", "#!/", "#!", "#/", "?u=1#!/", "index.html#!/", "#!/phones/", "#!/files/"];
  return [...new Set(Array.from({ length: count }, () => starts[below(starts.length)] + route()))];
}

const SCRIPT = '<script src="/app/redirect.js"></script>';

/** Each shows its route and the token that its router found, and then asks the server for something. */
const ROUTERS = {
  AngularJS: `<script src="/lib/angular/angular.js"></script><h1></h1><script>
    angular.module("app", []).config(($locationProvider) => $locationProvider.html5Mode(true))
      .run(($rootScope, $location) => $rootScope.$on("$locationChangeSuccess", () =>
        report($location.path(), $location.search())));
    angular.bootstrap(document, ["app"]);</script>`,
  Mithril: `<script src="/lib/mithril/mithril.js"></script><h1></h1><main></main><script>
    m.route.prefix = "/app";
    const screen = { render: ({ attrs }) => report(m.route.get().split(/[?#]/)[0], attrs) };
    m.route(document.querySelector("main"), "/", { "/": screen, "/:rest...": screen });</script>`,
};

const REPORT = `<script>window.seen = [];
  function report(path, query) {
    seen.push([path, query.access_token ?? query.token ?? query.page ?? null]);
    fetch("/api").then(() => { document.querySelector("h1").textContent = "Rendered"; });
  }</script>`;

inEachBrowser("redirect.js", (browser) => {
  let site, kit, script, tab, app;
  const bodies = [];
  before(async () => {
    site = await serve({
      "/lib": { folder: "node_modules" },
      "/app/redirect.js": (_request, response) => response.type("js").send(script),
      "/app/bounced": (_request, response) => response.redirect(301, "/app/#!/bounced"),
      "/app/offer": page('<script>location.replace("/landing#!/phones/special")</script>'),
      "/landing": page(`${SCRIPT}<h1>Landing</h1>`),
      "/frames": page(""),
      "/app/strict": (_request, response) =>
        response.set("Referrer-Policy", "no-referrer").send(page(`${SCRIPT}${app}`)),
      "/collect": async (request, response) => {
        bodies.push(String(Buffer.concat(await request.toArray())));
        response.end();
      },
      "/{*any}": (_request, response) => response.send(page(`<base href="/app/">${SCRIPT}${app}`)),
    });
    kit = makeKit("static", `${site.origin}/app/`, [...ROUTES, ["#notes/:id", "notes/:id"]]);
    script = readFileSync(join(kit, "redirect.js"), "utf8");
    tab = await browser.open(`${site.origin}/frames`);
  });
  beforeEach(() => {
    app = "<h1>Rendered</h1>";
    return tab.evaluate(() => sessionStorage.clear());
  });
  after(() => site.close());

  const isAt = (path) =>
    tab.waitFor(
      (address) => location.href === address && document.querySelector("h1")?.textContent,
      site.origin + path,
    );
  const go = (address) => tab.evaluate((address) => void setTimeout(() => location.assign(address)), address);

  /** Follows a link from another page, and forgets the requests before it. */
  async function follow(address) {
    if (await tab.evaluate(() => location.search !== "?start")) await tab.goto(`${site.origin}/frames?start`);
    site.requests.length = 0;
    await tab.evaluate((href) => {
      const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
      setTimeout(() => link.click());
    }, address);
  }
  const pagesAskedFor = () =>
    site.requests
      .filter(({ method }) => method !== "HEAD")
      .map(({ url }) => url)
      .filter((url) => !/\.js$|^\/api/.test(url));

  test("old addresses get their real paths with one load, keep the referrer and leave Back working", async () => {
    const cases = [
      ["/app/#!/cart", "/app/cart"],
      ["/app/?u=1#!/item/7?v=2", "/app/item/7?u=1&v=2"],
      ["/app/?page=1&u=1#/list?page=2", "/app/list?u=1&page=2"],
      ["/app/index.html#!/faq#top", "/app/faq#top"],
      ["/app/index.html?u=1#intro", "/app/?u=1#intro"],
      ["/app/#!%2Fraces", "/app/races"],
      ["/app/#!", "/app/#!"],
      ["/app/#!/", "/app/"],
      ["/app/#notes/7", "/app/notes/7"],
      ["/app/#!/phones/nexus", "/app/devices/nexus"],
      ["/app/#!/widget", "/app/#!/widget"],
      ["/app/api#/seeds/list", "/app/api#/seeds/list"],
      ["/app/?_escaped_fragment_=%2Fcart", "/app/cart"],
      ["/app/#!//other.test", "/app/other.test"],
      ["/app/#!/\\other.test", "/app/other.test"],
      ["/app/#!/../../admin", "/app/admin"],
      ["/app/#!javascript:alert(1)", "/app/javascript:alert(1)"],
      // The server sends this path back to its old address.
      ["/app/#!/bounced", "/app/bounced"],
    ];
    for (const [old, real] of cases) {
      await follow(old);
      await isAt(real);
      assert.deepEqual(pagesAskedFor(), [old.split("#")[0]]);
      assert.equal(await tab.evaluate(() => document.referrer), `${site.origin}/frames?start`);
      await tab.evaluate(() => history.back());
      await tab.waitFor(() => location.search === "?start");
    }
  });

  test("another page sends the map's routes to the app, and stops if they come back", async () => {
    for (let visit = 0; visit < 3; visit++) {
      await follow("/landing#!/cart");
      await isAt("/app/cart");
      assert.equal(await tab.text("h1"), "Rendered");
    }
    await follow("/landing#!/phones/special");
    await isAt("/app/offer");
    assert.equal(pagesAskedFor().filter((url) => url === "/app/offer").length, 2);
  });

  test("it stops when a script in the app's page sends each path back", async () => {
    app = `<script>if (!location.hash) location.replace("/app/#" + location.pathname.slice(4));
      else document.write("<h1>Stopped</h1>")</script>`;
    await follow("/app/#/again");
    await tab.waitForText(/Stopped/);
    assert.equal(pagesAskedFor().length, 3);
  });

  test("it stops too where a referrer policy hides that the visit came back", async () => {
    app = `<meta name="referrer" content="no-referrer"><script>if (!location.hash) location.replace("/app/#/unseen");
      else document.write("<h1>Stopped</h1>")</script>`;
    await follow("/app/#/unseen");
    await tab.waitForText(/Stopped/);
  });

  test("no request holds what may be a token, whatever its name or the page's referrer policy", async () => {
    app = `<meta name="referrer" content="unsafe-url">${REPORT}<h1></h1><script>report("", {})</script>`;
    for (const [old, real] of [
      ["/app/#/reset/SECRET0123456789", "/app/reset/SECRET0123456789"],
      ["/app/#/open?k=SECRET0123456789", "/app/open?k=SECRET0123456789"],
      ["/app/#/login?next=%2Fcb%3Ftoken%3DSECRET", "/app/login?next=%2Fcb%3Ftoken%3DSECRET"],
      ["/landing#/cart?oobCode=SECRET", "/app/cart?oobCode=SECRET"],
      ["/landing#/phones/SECRET0123456789", "/app/devices/SECRET0123456789"],
    ]) {
      await follow(old);
      await isAt(real);
      assert.doesNotMatch(JSON.stringify(site.requests), /SECRET/, old);
    }
  });

  test("analytics and a script's reload send no token, while the app's own request does", async () => {
    app = `<script>
      const here = location.href.split("#")[0];
      const reported = "/collect?page=" + encodeURIComponent(here);
      new Image().src = reported;
      navigator.sendBeacon(reported, JSON.stringify({ more: here + "&page=2" }));
      const request = new XMLHttpRequest();
      request.open("POST", reported);
      request.send(new URLSearchParams({ here }));
      fetch(new URL(reported, here), { method: "POST", body: JSON.stringify({ here }) });
      fetch(new Request("/collect" + location.search));
      </script>`;
    for (const own of ["/collect?u=1&access_token=SECRET", "/collect?u=1&token=SECRET"]) {
      bodies.length = 0;
      await follow(`/app/?u=1#/cb?${own.split("&")[1]}`);
      await until(() => bodies.length === 5);
      await tab.evaluate(() => location.reload());
      await until(() => bodies.length === 10);
      const leaks = site.requests.filter((request) => /SECRET/.test(JSON.stringify(request)));
      assert.deepEqual(
        leaks.map(({ url }) => url),
        [own, own],
      );
      assert.equal(bodies.filter((body) => /cb(\?u=1("|&page=2")|%3Fu%3D1$)/.test(body)).length, 6);
    }
  });

  test("a page that sends no Referer still sends none, and an app that quotes its address keeps the token", async () => {
    app = `<script>fetch("/collect", { method: "POST", body: JSON.stringify([location.href]) })</script>`;
    for (const [route, quoted] of [
      ["/strict?token=SECRET", "/app/strict?#/strict?token=SECRET"],
      ["/strict?code=SUMMER&size=m", "/app/strict?code=SUMMER&size=m"],
    ]) {
      bodies.length = 0;
      await follow(`/app/strict#${route}`);
      assert.deepEqual(JSON.parse(await until(() => bodies[0])), [site.origin + quoted]);
      assert.equal(site.requests.at(-1).headers.referer, undefined);
    }
  });

  test("a sign-in token is in no query that Back returns to", async () => {
    const push = 'history.replaceState(null, "", first); history.pushState(null, "", "/app/cart")';
    for (const leave of [`${push}; location.assign("/frames")`, 'location.assign("/frames")']) {
      // The unload handler keeps the page out of the back-forward cache.
      app = `<h1>Rendered</h1><script>window.first = location.href; onunload = () => {};
        onload = () => document.body.append("more")</script>`;
      await follow("/app/#/cb?access_token=SECRET");
      await tab.waitFor(() => window.first && document.readyState === "complete");
      await tab.evaluate((leave) => void setTimeout(leave), leave);
      await tab.waitFor(() => location.pathname === "/frames" && document.readyState === "complete");
      await tab.evaluate((steps) => history.go(steps), leave.includes("push") ? -2 : -1);
      await isAt("/app/cb#/cb?access_token=SECRET");
      assert.doesNotMatch(JSON.stringify(site.requests), /SECRET/);
    }
  });

  test("a router that starts late still finds the token", async () => {
    app = `<h1>Loading</h1><script>onload = () => setTimeout(() => {
      document.querySelector("h1").textContent = location.search; }, 1500)</script>`;
    await follow("/app/#/cb?access_token=SECRET");
    await isAt("/app/cb#/cb?access_token=SECRET");
    assert.equal(await tab.text("h1"), "?access_token=SECRET");
  });

  for (const [name, router] of Object.entries(ROUTERS)) {
    const firstSeen = () => tab.evaluate(() => seen[0]);
    const lastSeenIs = (path) => tab.waitFor((path) => window.seen?.at(-1)?.[0] === path, path);

    test(`${name} starts on the real path, and hears a later hash link`, async () => {
      app = REPORT + router;
      await follow("/app/index.html");
      await isAt("/app/");
      assert.deepEqual(await firstSeen(), ["/", null]);
      await follow("/app/?page=1#/list?page=2");
      await isAt("/app/list?page=2");
      assert.deepEqual(await firstSeen(), ["/list", "2"]);
      await go("/app/list?page=2#!/cart");
      await lastSeenIs("/cart");
      await tab.evaluate(() => history.back());
      await lastSeenIs("/list");
      assert.deepEqual(pagesAskedFor(), ["/app/?page=1"]);
    });

    test(`${name} gets a token that no request holds`, async () => {
      app = REPORT + router;
      const assertNoLeak = () => assert.doesNotMatch(JSON.stringify(site.requests), /SECRET/);
      for (const [old, real, found] of [
        ["/app/#/access_token=SECRET&state=1", "/app/#/access_token=SECRET&state=1", ["/", null]],
        ["/app/#/reset?token=SECRET", "/app/reset?token=SECRET#/reset?token=SECRET", ["/reset", "SECRET"]],
        ["/landing#/cart?token=SECRET", "/app/cart?token=SECRET#/cart?token=SECRET", ["/cart", "SECRET"]],
        ["/app/#/cb?access_token=SECRET", "/app/cb#/cb?access_token=SECRET", ["/cb", "SECRET"]],
      ]) {
        await follow(old);
        await tab.waitFor((real) => decodeURIComponent(location.href) === real, site.origin + real);
        await tab.waitForText(/Rendered/, "h1");
        assert.deepEqual(await firstSeen(), found);
        assertNoLeak();
      }
      await tab.evaluate(() => {
        window.seen = undefined;
        location.reload();
      });
      await lastSeenIs("/cb");
      assertNoLeak();
    });
  }

  /** Runs the script as it is, with the browser's own URL parser, and records where it would go. */
  async function answersFor(script, addresses) {
    await tab.goto(`${site.origin}/frames`);
    const run = (script, addresses) => {
      const redirect = new Function("location", "history", "addEventListener", "sessionStorage", script);
      return addresses.map((address) => {
        let answer = null;
        const replaceState = (_state, _title, real) => {
          answer ??= real;
        };
        const href = new URL(address).href;
        redirect({ href }, { replaceState }, () => {});
        // Dropping index.html from an address that keeps its fragment is no redirect.
        return answer === href.replace("index.html", "") ? null : answer;
      });
    };
    return tab.evaluate(run, script, addresses);
  }

  async function assertEqualToCore(script, addresses, core) {
    const answers = await answersFor(script, addresses);
    const expected = await tab.evaluate(
      (all) => all.map((address) => address && new URL(address).href),
      core,
    );
    const wrong = addresses.map((old, at) => [old, answers[at], expected[at]]).filter(([, a, b]) => a !== b);
    assert.deepEqual(wrong.slice(0, 10), []);
    assert.deepEqual(
      answers.filter((answer) => answer && !answer.startsWith(`${site.origin}/app/`)),
      [],
    );
  }

  function suggestions(hrefs) {
    const args = ["check", "-", "--url", `${site.origin}/app/`, "--root", "/app/", "--format", "json"];
    const { links } = JSON.parse(unbang(args, { input: anchors(hrefs) })).pages[0];
    assert.equal(links.length, hrefs.length);
    return links.map((link) => ({ ...link, href: link.value ?? link.href }));
  }

  test("for routes that no report saw, its answers are the core's", async () => {
    const plain = readFileSync(
      join(makeKit("static", `${site.origin}/app/`, [["#!/", "."]]), "redirect.js"),
      "utf8",
    );
    const links = suggestions(seededFragments(3000));
    const addresses = links.map(({ href }) => `${site.origin}/app/${href}`);
    await assertEqualToCore(
      plain,
      addresses,
      links.map((link) => link.suggested),
    );
  });

  test("with a map, its answers are those of `unbang fix --map`", async () => {
    // `fix` leaves guesses alone, so it has no answer to compare for those.
    const hrefs = suggestions(seededFragments(3000)).flatMap((link) =>
      link.confidence === "guess" ? [] : link.href,
    );
    const args = ["fix", "-", "--write", "--url", `${site.origin}/app/`, "--map", join(kit, "../map.json")];
    const fixed = unbang(args, { input: anchors(hrefs) });
    const written = await tab.evaluate(
      (html) =>
        [...new DOMParser().parseFromString(html, "text/html").links].map((a) => a.getAttribute("href")),
      fixed,
    );
    const core = written.map((href, at) =>
      href === hrefs[at] ? null : site.origin + (href[0] === "/" ? "" : "/app/") + href,
    );
    assert.ok(core.filter((real) => real?.includes("/devices/")).length > 50);
    await assertEqualToCore(
      script,
      hrefs.map((href) => `${site.origin}/app/${href}`),
      core,
    );
  });
});
