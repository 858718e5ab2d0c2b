// One site and one map, and what every server must answer for them.

import assert from "node:assert/strict";
import { test } from "node:test";

export const SHELL = "<!doctype html><title>The app</title>";

export function siteFiles(root) {
  const files = {
    "index.html": SHELL,
    "app.js": "// real",
    "phones/nexus.json": "{}",
    "manual/index.html": "A real folder",
  };
  return {
    "index.html": "Another page",
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [root + name, text])),
  };
}

export const ROUTES = [
  ["#!/cart", "cart"],
  ["#!/old-basket", "basket?from=old#items"],
  ["#!/phones", "phones"],
  ["#!/phones/special", "offer"],
  ["#!/phones/:id", "devices/:id"],
  ["#!/:year/by/:name", "people/:name/:year"],
  ["#!/files/*", "documents/*"],
  ["#!/docs/node.js", "docs/node.js"],
  ["#!/docs/né w.js", "docs/né w.js"],
  ["#!/café", "coffee/thé"],
  ["#!/pageAbout", "#pageAbout"],
  ["#!/widget", null],
  ["#!/odd", `a;b,c'd(e)&f=%1*{env.HOME}"\`|<i>`],
  ["#!/price", "cost$1"],
  [`#!/q;'(x)+*.[y]`, "quoted"],
];

/** The value of `_escaped_fragment_`, and where it leads under the root. */
const UGLY = [
  ["/cart", "cart"],
  ["%2Fcart", "cart"],
  ["%2fnever%2Fseen%2fby%2Fus", "never/seen/by/us"],
  ["cart", "cart"],
  ["/", ""],
  ["", ""],
  ["/item/7?v=2%26w=3", "item/7?v=2&w=3"],
  ["%2Fitem%2F7%3Fv%3D2%26w%3D3", "item/7?v=2&w=3"],
  ["/faq%23top", "faq#top"],
  ["/faq%23!/again", "faq"],
  ["sym=G%26range=1y", "?sym=G&range=1y"],
  ["/a%2520b", "a%20b"],
  ["/a%20b+c", "a%20b+c"],
  [`/${"%25E6%2597%25A5".repeat(25)}`, "%E6%97%A5".repeat(25)],
  ["/old-basket", "basket?from=old#items"],
  ["/old-basket?n=1%23end", "basket?from=old&n=1#end"],
  ["%2Fphones%2Fnexus", "devices/nexus"],
  ["/phones/a%2520b", "devices/a%20b"],
  ["/phones/special", "offer"],
  ["/phones/a/b", "phones/a/b"],
  ["/2012/by/ann", "people/ann/2012"],
  ["/files/a/b.c", "documents/a/b.c"],
  ["/caf%C3%A9", "coffee/th%C3%A9"],
  ["/caf%25C3%25A9", "coffee/th%C3%A9"],
  ["/pageAbout", "#pageAbout"],
  ["/widget", ""],
  ["/odd", "a;b,c'd(e)&f=%251*%7Benv.HOME%7D%22%60%7C%3Ci%3E"],
  ["/q;'(x)%2B*.[y]", "quoted"],
];

const HOSTILE = [
  "//other.test/x",
  "%2F%2Fother.test",
  "/%5Cother.test",
  "/\\other.test",
  "/.//other.test",
  "http://other.test/",
  "/../../admin",
  "/%2e%2e/%2E%2E/admin",
  "/%252e%252e/admin",
  "/..",
  "/phones/..",
  "/x%0D%0ASet-Cookie:a=b",
  "/x?_escaped_fragment_=/y",
  "/x&_escaped_fragment_=/y",
  "/{env.PATH}",
  "/$uri%{HTTP_HOST}",
  "/%",
  "%2F".repeat(200),
];

/** `server.ask(path)` gives `{ status, location, body }`. */
export function answersAsItShould(server, root) {
  const redirect = async (path) => {
    const { status, location } = await server.ask(path);
    assert.equal(status, 301, path);
    const url = new URL(location, server.origin);
    assert.equal(url.origin, server.origin, path);
    assert.ok(`${url.pathname}/`.startsWith(root), `${path} leads to ${location}`);
    return url;
  };
  const from = (url) => url.href.slice(url.origin.length);

  test("real files win", async () => {
    for (const [path, text] of Object.entries(siteFiles(root))) {
      const address = `/${path}`.replace("//", "/").replace("index.html", "");
      if (path !== "index.html" || root !== "/")
        assert.equal((await server.ask(address)).body, text, address);
    }
  });

  test("routes get the app, with a dot or a folder's name too", async () => {
    const routes = [
      "cart",
      "never/seen?x=1",
      "phones",
      "phones/",
      "api/Ext.Ajax",
      "docs/node.js",
      "docs/n%C3%A9%20w.js",
    ];
    for (const route of [...routes, "2012/07/post.html", "cart?not_escaped_fragment_=1"]) {
      const { status, body } = await server.ask(root + route);
      assert.deepEqual([status, body], [200, SHELL], route);
    }
  });

  test("a missing script or image gets 404", async () => {
    for (const file of ["gone.js", "a/b/app.js", "img/gone.png?v=2", "phones/gone.json", "devices/gone.css"])
      assert.equal((await server.ask(root + file)).status, 404, file);
    if (root !== "/") assert.equal((await server.ask("/elsewhere")).status, 404);
  });

  test("an ugly address gets one 301 to its real path", async () => {
    const wrong = [];
    for (const [value, real] of UGLY) {
      const url = await redirect(`${root}?_escaped_fragment_=${value}`);
      if (from(url) !== root + real) wrong.push(`${value} leads to ${from(url)}`);
      else assert.equal((await server.ask(url.pathname + url.search)).status, 200, real);
    }
    assert.deepEqual(wrong, []);
    assert.equal(
      decodeURIComponent(from(await redirect(`${root}?_escaped_fragment_=/price`))),
      `${root}cost$1`,
    );
  });

  test("the redirect keeps the other parameters, and the page where there is no route", async () => {
    const cases = [
      ["?u=1&_escaped_fragment_=/item/7?v=2", "item/7?u=1&v=2"],
      ["?_escaped_fragment_=/cart&u=a%26b", "cart?u=a%26b"],
      ["?a=1&_escaped_fragment_=/cart&b=2", "cart?a=1&b=2"],
      ["index.html?_escaped_fragment_=/faq", "faq"],
      ["cart?_escaped_fragment_=", "cart"],
      ["cart?u=1&_escaped_fragment_", "cart?u=1"],
      ["stock.html?_escaped_fragment_=sym=G", "stock.html?sym=G"],
    ];
    for (const [old, real] of cases) assert.equal(from(await redirect(root + old)), root + real, old);
  });

  test("no value leads off the root, adds a header or redirects twice", async () => {
    for (const value of HOSTILE) {
      const url = await redirect(`${root}?_escaped_fragment_=${value}`);
      assert.doesNotMatch(url.href, /_escaped_fragment_|#!|\/bin/, value);
    }
    for (const path of ["//other.test/?_escaped_fragment_=", "/\\other.test/?_escaped_fragment_=a=b"]) {
      const { location = "/" } = await server.ask(path);
      assert.equal(new URL(location, server.origin).origin, server.origin, path);
    }
  });
}
