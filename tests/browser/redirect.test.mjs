import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { ROUTES } from "../servers/cases.mjs";
import { anchors, makeKit, unbang } from "../servers/support.mjs";
import { inEachBrowser } from "./support/browsers.mjs";
import { page, serve } from "./support/site.mjs";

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

inEachBrowser("redirect.js", (browser) => {
  let site, kit, script, tab;
  before(async () => {
    site = await serve({
      "/app/redirect.js": (_request, response) => response.type("js").send(script),
      "/app/bounced": (_request, response) => response.redirect(301, "/app/#!/bounced"),
      "/frames": page(""),
      "/{*any}": page('<script src="/app/redirect.js"></script><h1>Drawn</h1>'),
    });
    kit = makeKit("static", `${site.origin}/app/`, ROUTES);
    script = readFileSync(join(kit, "redirect.js"), "utf8");
    tab = await browser.open(`${site.origin}/frames`);
  });
  after(() => site.close());

  const isAt = (path) =>
    tab.waitFor((address) => location.href === address && document.querySelector("h1"), site.origin + path);

  test("old addresses land on their real paths, and Back goes to the page before", async () => {
    const cases = [
      ["/app/#!/cart", "/app/cart"],
      ["/app/?u=1#!/item/7?v=2", "/app/item/7?u=1&v=2"],
      ["/app/index.html#!/faq#top", "/app/faq#top"],
      ["/app/#!", "/app/#!"],
      ["/app/#intro", "/app/#intro"],
      ["/app/#!/", "/app/"],
      ["/app/#!/phones/nexus", "/app/devices/nexus"],
      ["/app/#!/widget", "/app/#!/widget"],
      ["/app/?_escaped_fragment_=%2Fcart", "/app/cart"],
      ["/app/#!//other.test", "/app/other.test"],
      ["/app/#!/\\other.test", "/app/other.test"],
      ["/app/#!/.//other.test", "/app/other.test"],
      ["/app/#!/../../admin", "/app/admin"],
      ["/app/#!javascript:alert(1)", "/app/javascript:alert(1)"],
      // The server sends this path back to its old address.
      ["/app/#!/bounced", "/app/bounced"],
    ];
    for (const [old, real] of cases) {
      await tab.goto(`${site.origin}/start`);
      await tab.evaluate((old) => void setTimeout(() => location.assign(old)), old);
      await isAt(real);
      await tab.evaluate(() => history.back());
      await isAt("/start");
    }
  });

  test("it follows a later hash change", async () => {
    await tab.goto(`${site.origin}/app/cart`);
    await tab.evaluate(() => void setTimeout(() => location.assign("#!/help")));
    await isAt("/app/help");
    await tab.evaluate(() => history.back());
    await isAt("/app/cart");
  });

  /** Runs the script as it is, with the browser's own URL parser, and records where it would go. */
  async function answersFor(script, addresses) {
    await tab.goto(`${site.origin}/frames`);
    const run = (script, addresses) => {
      const redirect = new Function("location", "history", "addEventListener", script);
      return addresses.map((address) => {
        let answer = null;
        const go = (...args) => {
          answer = args.at(-1);
        };
        redirect({ href: new URL(address).href, replace: go }, { replaceState: go }, () => {});
        return answer;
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
