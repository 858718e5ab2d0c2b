import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { answersAsItShould, ROUTES, SHELL, siteFiles } from "./cases.mjs";
import { ask, makeKit, SERVERS, scratch, start, writeFiles } from "./support.mjs";

async function startWith(name, root, routes) {
  const site = scratch(siteFiles(root));
  const server = await start(name, { site, root, kit: makeKit(name, `https://example.com${root}`, routes) });
  return { ...server, site, ask: (path) => ask(server.origin, path) };
}

for (const name of SERVERS) {
  for (const root of ["/", "/shop/v1.2/"]) {
    describe(`${name}, with the app at ${root}`, () => {
      const server = {};
      before(async () => Object.assign(server, await startWith(name, root, ROUTES)));
      after(() => server.stop?.());
      answersAsItShould(server, root);

      test("a real folder still gets its slash", async () => {
        for (const folder of [`${root}manual`, root.slice(0, -1)].filter(Boolean)) {
          const { location } = await server.ask(folder);
          assert.equal(new URL(location, server.origin).href, `${server.origin}${folder}/`);
        }
      });

      test("an ugly address of the root with no slash gets one 301 too", async () => {
        const { location } = await server.ask(`${root.slice(0, -1) || "/"}?_escaped_fragment_=/cart`);
        assert.equal(new URL(location, server.origin).href, `${server.origin}${root}cart`);
      });

      test("a prerendered page is served at its path, with no redirect", async () => {
        writeFiles(server.site, { [`${root}a b/c/prerendered.html`]: "Prerendered" });
        assert.equal((await server.ask(`${root}a%20b/c`)).body, "Prerendered");
        assert.equal((await server.ask(`${root}a%20b`)).body, SHELL);
      });
    });
  }

  for (const home of ["", "home"]) {
    test(`${name} sends the empty route to /${home}, with no other rule`, async (t) => {
      const server = await startWith(name, "/", [["#!/", `/${home}`]]);
      t.after(server.stop);
      for (const [value, path] of Object.entries({ "/": `/${home}`, "": "/", "/a": "/a" })) {
        const { location } = await server.ask(`/?_escaped_fragment_=${value}`);
        assert.equal(new URL(location, server.origin).href, server.origin + path, value);
      }
    });
  }

  test(`${name} loads a kit that renames 10,000 routes`, async (t) => {
    const routes = Array.from({ length: 10_000 }, (_, n) => [
      `#!/item/${n}`,
      `product-${n}${n % 10 ? "" : ".js"}`,
    ]);
    const server = await startWith(name, "/", routes);
    t.after(server.stop);
    const { location } = await server.ask("/?_escaped_fragment_=%2Fitem%2F9999");
    assert.equal(new URL(location, server.origin).pathname, "/product-9999");
    assert.equal((await server.ask("/product-9990.js")).body, SHELL);
    assert.equal((await server.ask("/product-9991.js")).status, 404);
  });
}
