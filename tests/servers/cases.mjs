// One site and one map, and what every server must answer for them.

import assert from "node:assert/strict";
import { test } from "node:test";

export const SHELL = "<!doctype html><title>The app</title>";

export function siteFiles(root) {
  const files = {
    "index.html": SHELL,
    "app.js": "// real",
    LICENSE: "A file with no ending",
    "phones/nexus.json": "{}",
    "manual/index.html": "A real folder",
    "private/plan.txt": "Guarded",
    ".env": "SECRET=1",
    ".well-known/security.txt": "Contact",
  };
  return {
    "index.html": "Another page",
    "other/index.html": "Another app",
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [root.slice(1) + name, text])),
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
  ["#!/package/:name", "package/:name"],
  ["#!/manual", "manual"],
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

/** Under the root: what every site has, lacks or guards. */
const UNTOUCHED = [
  ...["", "index.html", "app.js", "LICENSE", "phones/nexus.json", "manual", "manual/"],
  ...["private/plan.txt", ".env", ".git/HEAD", ".well-known/security.txt", ".well-known/change-password"],
  ...["gone.md", "a/gone.html", "gone.csv", "gone.js", "a/b/app.js", "img/gone.PNG?v=2", "phones/gone.json"],
];

export const MAPPED = [
  "cart",
  "cart?u=1",
  "devices/7",
  "package/vue.js",
  "docs/node.js",
  "docs/n%C3%A9%20w.js",
];
export const UNMAPPED = ["never/seen?x=1", "class/Ext.Ajax", "users/ann.lee"];

/** Each request is "METHOD PATH", and perhaps a header. */
export function commonRequests(root) {
  const outside = ["/", "/other/", ...(root === "/" ? [] : [root.slice(0, -1), "/other/deep", "/elsewhere"])];
  const writes = ["POST", "PUT", "DELETE"].map((method) => `${method} ${root}cart`);
  return [...[...UNTOUCHED.map((path) => root + path), ...outside].map((path) => `GET ${path}`), ...writes];
}

const KEPT_HEADERS = ["location", "content-type", "cache-control", "www-authenticate", "x-site"];

/** By request, everything of its answer that a visitor or a cache depends on. */
export async function record(server, requests) {
  const answers = {};
  for (const line of requests) {
    const [method, path, name, value] = line.split(" ");
    const answer = await server.ask(path, { method, headers: name && { [name]: value } });
    const kept = [answer.status, ...KEPT_HEADERS.map((header) => answer.headers[header]), answer.body];
    answers[line] = kept.join(" | ").replaceAll(/(127\.0\.0\.1|localhost)(:| Port )\d+/g, "site");
  }
  return answers;
}

/** Guards against a comparison of two sites that both fail. `statuses` is by request. */
export function assertStatuses(answers, statuses) {
  const found = Object.keys(statuses).map((line) => [line, Number.parseInt(answers[line], 10)]);
  assert.deepEqual(Object.fromEntries(found), statuses);
}

export async function assertGetApp(server, root, routes) {
  for (const route of routes) {
    const { status, body, headers } = await server.ask(root + route);
    assert.deepEqual([status, body, headers["x-site"]], [200, SHELL, "kept"], route);
  }
  const path = root + routes[0];
  assert.equal((await server.ask(path, { method: "HEAD" })).status, 200);
  const { etag = "none" } = (await server.ask(path)).headers;
  const again = await server.ask(path, { headers: { "If-None-Match": etag } });
  assert.ok(again.status === 304 || again.body === SHELL, "a reload gets the whole page, or a 304");
}

export function redirectsEscapedFragments(server, root) {
  const redirect = async (path) => {
    const { status, location, headers } = await server.ask(path);
    assert.match(`${status} ${headers["cache-control"]}`, /^301 .*max-age=3600/, path);
    const url = new URL(location, server.origin);
    assert.equal(url.origin, server.origin, path);
    assert.ok(`${url.pathname}/`.startsWith(root), `${path} leads to ${location}`);
    return url.href.slice(url.origin.length);
  };

  test("an ugly address gets one 301 to its real path, with its other parameters", async () => {
    const cases = [
      ...UGLY.map(([value, real]) => [`?_escaped_fragment_=${value}`, real]),
      ["?u=1&_escaped_fragment_=/item/7?v=2", "item/7?u=1&v=2"],
      ["?_escaped_fragment_=/cart&u=a%26b", "cart?u=a%26b"],
      ["?a=1&_escaped_fragment_=/cart&b=2", "cart?a=1&b=2"],
      ["index.html?_escaped_fragment_=/faq", "faq"],
      ["cart?_escaped_fragment_=", "cart"],
      ["cart?u=1&_escaped_fragment_", "cart?u=1"],
      ["stock.html?_escaped_fragment_=sym=G", "stock.html?sym=G"],
      [".env?_escaped_fragment_=", ".env"],
    ];
    const wrong = [];
    for (const [old, real] of cases) {
      const found = await redirect(root + old);
      if (found !== root + real) wrong.push(`${old} leads to ${found}`);
    }
    assert.deepEqual(wrong, []);
    assert.equal(decodeURIComponent(await redirect(`${root}?_escaped_fragment_=/price`)), `${root}cost$1`);
    assert.notEqual((await server.ask(`${root}?_escaped_fragment_=/cart`, { method: "POST" })).status, 301);
  });

  test("no value leads off the root, adds a header or redirects twice", async () => {
    for (const value of HOSTILE)
      assert.doesNotMatch(
        await redirect(`${root}?_escaped_fragment_=${value}`),
        /_escaped_fragment_|#!|\/bin/,
      );
    const odd = ["//other.test/?_escaped_fragment_=", "/\\other.test/?_escaped_fragment_=a=b"];
    for (const path of odd) {
      const { location = "/" } = await server.ask(path);
      assert.equal(new URL(location, server.origin).origin, server.origin, path);
    }
  });
}
