// `unbang audit`, in what the tab has no part in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { scratch } from "../servers/support.mjs";
import { app, certificate, links, verdicts } from "./site/support.mjs";
import { page, serve } from "./support/site.mjs";
import { unbang } from "./support/terminal.mjs";
import { until } from "./support/wait.mjs";

const SHELL = app((route) => (route ? "An item" : '<a href="#/item">Item</a> Welcome'));

test("a folder is served at its root, and --deny fails a #/ app", async () => {
  const dist = scratch({ "index.html": SHELL, ".env": "secret" });
  const run = await unbang(["audit", dist, "--root", "/shop/", "--deny", "hash-route-links"]);
  assert.equal(run.code, 1);
  assert.match(run.out, /\/shop\/item[\s\S]*A crawler reaches 1 of 2 screens/);
});

test("with no browser it says how to get one, and a shell is unknown", async () => {
  const dist = scratch({ "index.html": SHELL });
  const run = await unbang(["audit", dist], { env: { UNBANG_BROWSER: undefined, PATH: "/nowhere" } });
  assert.equal(run.code, 2);
  assert.match(run.err, /Install one of them/);
  assert.match((await unbang(["audit", dist, "--browser", "/bin/false"])).err, /did not start/);
});

test("a session goes to its own origin alone, and into no file", async (t) => {
  const other = await serve({ "/{*any}": "other" }, { host: "127.0.0.2" });
  const isSignedIn = ({ headers }) =>
    headers.cookie === "session=hunter2" && headers["x-token"] === "hunter3";
  const site = await serve({
    "/login": page('<input type="password">'),
    "/{*any}": (request, response, next) => (isSignedIn(request) ? next() : response.redirect("/login")),
    "/away": (_, response) => response.redirect(`${other.origin}/picture`),
    "/": `${SHELL}<img src="/away"><img src="${other.origin}/direct">${links("/away", "/logout")}`,
  });
  t.after(site.close);
  t.after(other.close);
  const guest = await unbang(["audit", site.origin, "--no-walk"]);
  assert.deepEqual([guest.code, /sign-in page/.test(guest.out), /--cookie/.test(guest.err)], [2, true, true]);

  const file = join(scratch({}), "audit.json");
  const options = ["--header", "X-Token: hunter3", "--save", file, "--format", "json"];
  const run = await unbang(["audit", site.origin, ...options], {
    env: { UNBANG_COOKIES: "session=hunter2" },
  });
  assert.deepEqual(verdicts(JSON.parse(run.out).routes), { "/#/item": "pass" });
  assert.ok(other.requests.length > 0 && !site.requests.some(({ url }) => url === "/logout"));
  assert.doesNotMatch(JSON.stringify(other.requests) + run.out + run.err + readFileSync(file), /hunter/);
});

test("what fails is unknown with its reason, and a certificate must be trusted", async (t) => {
  const site = await serve(
    {
      "/": page(links("/cut", "/loop", "/packed")),
      "/cut": (_, response) =>
        response
          .type("html")
          .set("Content-Length", 999)
          .write("<p>", () => response.socket.end()),
      "/loop": (_, response) => response.redirect("/loop"),
      "/packed": (_, response) =>
        response
          .type("html")
          .set("Content-Encoding", "gzip")
          .send(gzipSync(links("#!"))),
      "/sitemap.xml": (_, response) => response.send(gzipSync(`${site.origin}/listed`)),
      "/listed": page("Listed"),
    },
    { tls: certificate() },
  );
  t.after(site.close);
  assert.match((await unbang(["audit", site.origin, "--no-walk"])).out, /certificate is not trusted/);
  const { pages } = JSON.parse((await unbang(["audit", site.origin, "--insecure", "--format", "json"])).out);
  const expected = {
    "/": "pass",
    "/cut": "unknown",
    "/listed": "pass",
    "/loop": "unknown",
    "/packed": "fail",
  };
  assert.deepEqual(verdicts(pages), expected);
  assert.match(pages.flatMap(({ notChecked }) => notChecked).join(), /cut its answer short.*loop/);
});

for (const signal of ["SIGINT", "SIGKILL"]) {
  test(`${signal} leaves no browser behind`, async (t) => {
    const site = await serve({ "/": app(() => fetch("/slow") && ""), "/slow": () => {} });
    t.after(site.close);
    const TMPDIR = scratch({});
    const isRunning = () => execFileSync("ps", ["-eo", "args"], { encoding: "utf8" }).includes(TMPDIR);
    const running = unbang(["audit", site.origin], { env: { TMPDIR } });
    await until(() => site.requests.some(({ url }) => url === "/slow"));
    assert.ok(isRunning());
    running.child.kill(signal);
    const { code, out } = await running;
    await until(() => !isRunning(), "the browser to end");
    if (signal === "SIGINT")
      assert.deepEqual([code, /not finished/.test(out), readdirSync(TMPDIR)], [2, true, []]);
  });
}
