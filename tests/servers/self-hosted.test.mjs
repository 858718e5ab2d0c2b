// Whatever a site answered before the kit was added, it answers the same after.

import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { freePort, program } from "../browser/support/programs.mjs";
import {
  assertGetApp,
  assertStatuses,
  commonRequests,
  MAPPED,
  ROUTES,
  record,
  redirectsEscapedFragments,
  SHELL,
  siteFiles,
  UNMAPPED,
} from "./cases.mjs";
import { ask, launch, makeKit, scratch, start } from "./support.mjs";

const INSECURE = "X-Forwarded-Proto http";
const STRANGER = "X-Stranger yes";

/** Each site sends plain HTTP to HTTPS, asks strangers to sign in, guards files, and has an API, a 404 page and a second app. */
const SITES = {
  nginx: (root) => ({
    server: `index index.html index.htm; autoindex on; error_page 404 /lost.html;
      set $realm off; if ($http_x_stranger) { set $realm Staff; }
      location ~ /\\.(?!well-known) { deny all; }
      location ${root}private/ { deny all; }
      location ${root}api/ { default_type application/json; return 404 "{}"; }
      location ${root}admin/ { try_files $uri ${root}admin/index.html; }
      location = ${root}health { return 200 ok; }`,
    location: `auth_basic $realm; auth_basic_user_file /dev/null; add_header X-Site kept always; expires 1d;
      if ($http_x_forwarded_proto = http) { return 301 https://example.com$request_uri; }
      rewrite ^${root}moved$ /other/ permanent;
      try_files $uri $uri.html $uri/ =404;`,
  }),
  apache: (root) => ({
    htaccess: `DirectoryIndex index.html index.htm
      ErrorDocument 404 /lost.html
      Header always set X-Site kept
      Header set Cache-Control max-age=86400
      Redirect 301 ${root}moved /other/
      RewriteEngine On
      RewriteCond %{HTTP:X-Forwarded-Proto} =http
      RewriteRule (.*) https://example.com/$1 [R=301,L]
      RewriteCond %{HTTP:X-Stranger} .
      RewriteRule ^ - [R=401]
      RewriteRule (^|/)(\\.(?!well-known)|private/) - [F]
      RewriteRule (^|/)api/ - [R=404]
      RewriteRule (^|/)health$ /other/index.html [L]`,
  }),
  caddy: (root) => ({
    site: `header X-Site kept
      header Cache-Control max-age=86400
      @insecure header X-Forwarded-Proto http
      redir @insecure https://example.com{uri} 301
      redir ${root}moved /other/ 301
      @stranger header X-Stranger yes
      respond @stranger 401
      @guarded path */.env */.git/* */private/*
      error @guarded 403
      respond ${root}api/* [] 404
      rewrite ${root}admin/* ${root}admin/
      respond ${root}health ok`,
    errors: "rewrite * /lost.html\nfile_server",
  }),
  express: (root) => ({
    first: `app.use((request, response, next) => {
        response.set("X-Site", "kept");
        if (request.get("X-Forwarded-Proto")) return response.redirect(301, "https://example.com" + request.url);
        request.get("X-Stranger") ? response.sendStatus(401) : next();
      });
      app.use(["${root}private", "${root}.env"], (_, response) => response.sendStatus(403));
      app.use("${root}api", (_, response) => response.status(404).json({}));
      app.get("${root}moved", (_, response) => response.redirect(301, "/other/"));
      app.use("${root}admin", (_, response) => response.sendFile(site + "${root}admin/index.html"));
      app.get("${root}health", (_, response) => response.send("ok"));
      app.use(express.static(site, { maxAge: "1d", dotfiles: "allow", index: ["index.html", "index.htm"] }));`,
    last: 'app.use((_, response) => response.status(404).sendFile(site + "/lost.html"));',
  }),
};

const CADDY_PAGE_RULES = `header {\nX-Site kept\n-Server\n}\nrespond @guest 403`;

/** Sites whose header and guard are for the app's page alone, or that guard the folder but not the page. */
const PAGE_RULES = {
  nginx: {
    server: `set $realm off; if ($http_x_stranger) { set $realm Staff; }
      location ~ \\.html$ { add_header X-Site kept; if ($http_x_guest) { return 403; } }`,
    location: "auth_basic $realm; auth_basic_user_file /dev/null; try_files $uri $uri.htm $uri/ =404;",
    isAliased: true,
  },
  apache: {
    server: `<DirectoryMatch /shop/api>\nFallbackResource /shop/api/index.php\n</DirectoryMatch>`,
    htaccess: `<Files index.html>\nHeader set X-Site kept\n</Files>\nDirectoryIndex index.html default.html
      RewriteEngine On\nRewriteCond %{HTTP:X-Guest} .\nRewriteRule ^shop/(index.html)?$ - [F]`,
  },
  caddy: {
    site: `@guest {\nheader X-Guest yes\npath /shop/ /shop/index.html\n}\n${CADDY_PAGE_RULES}`,
    repeated: CADDY_PAGE_RULES,
  },
  express: {
    first: `app.get("/shop/", (request, response, next) => (request.get("X-Guest") ? response.sendStatus(403) : next()));
      app.use("/shop", express.static(site + "/shop", { setHeaders: (response) => response.set("X-Site", "kept") }));`,
  },
};

const CONTROLLER = `<?php header("X-Site: kept"); echo "$_SERVER[REQUEST_METHOD] $_SERVER[REQUEST_URI]";`;

/** Sites where one script answers every path that is no file. */
const FRONT_CONTROLLERS = {
  nginx: (php) => ({
    server: `location ~ \\.php$ { include /etc/nginx/fastcgi.conf; fastcgi_pass ${php}; }`,
    location: "add_header X-Site kept; try_files $uri $uri/ /main.php?$args;",
  }),
  apache: (php) => ({
    server: `ProxyFCGIBackendType GENERIC\n<Files *.php>\nSetHandler proxy:fcgi://${php}\n</Files>`,
    htaccess: `Header set X-Site kept\nRewriteEngine On
RewriteCond %{REQUEST_FILENAME} !-f\nRewriteCond %{REQUEST_FILENAME} !-d\nRewriteRule ^ index.php [L]`,
  }),
  caddy: (php) => ({ site: `header X-Site kept\nphp_fastcgi ${php}` }),
  express: () => ({
    first: 'app.use((_, response, next) => next(void response.set("X-Site", "kept")), express.static(site));',
    last: "app.use((request, response) => response.send(request.method + ' ' + request.url));",
  }),
};

async function serve(name, { files, ...options }) {
  const server = await start(name, { site: scratch({ ...siteFiles(options.root), ...files }), ...options });
  return { ...server, ask: (path, request) => ask(server.origin, path, request) };
}

async function recordWithoutKit(name, options, requests) {
  const server = await serve(name, options);
  return record(server, requests).finally(server.stop);
}

const kitFor = (name, root, routes = ROUTES) => makeKit(name, `https://example.com${root}`, routes);

for (const name of Object.keys(SITES)) {
  for (const root of ["/", "/shop/v1.2/"]) {
    describe(`${name}, with the app at ${root}`, () => {
      const statuses = {
        [`GET ${root}.env`]: 403,
        [`GET ${root}private/plan.txt`]: 403,
        [`GET ${root}private/gone`]: 403,
        [`GET ${root}app.js ${INSECURE}`]: 301,
        [`GET ${root}cart ${INSECURE}`]: 301,
        [`GET ${root}phones/ ${INSECURE}`]: 301,
        [`GET ${root}app.js ${STRANGER}`]: 401,
        [`GET ${root}cart ${STRANGER}`]: 401,
        [`GET ${root}moved`]: 301,
        [`GET ${root}health`]: 200,
        [`GET ${root}legacy/`]: 200,
        [`GET ${root}admin/users/7`]: 200,
        [`GET ${root}api/users/9`]: 404,
        [`GET ${root}gone.md`]: 404,
        ...(name === "nginx" && { [`GET ${root}phones/`]: 200 }),
      };
      const requests = [...commonRequests(root), ...Object.keys(statuses)];
      const site = {
        root,
        own: SITES[name](root),
        files: {
          "lost.html": "Our own 404",
          [`${root}legacy/index.htm`]: "An older folder",
          [`${root}admin/index.html`]: "An app inside",
          [`${root}admin/.htaccess`]: `FallbackResource ${root}admin/index.html`,
        },
      };
      const server = {};
      before(async () =>
        Object.assign(server, await serve(name, { ...site, kit: kitFor(name, root), escaped: true })),
      );
      after(() => server.stop?.());

      test("whatever answered before answers the same", async () => {
        const answers = await recordWithoutKit(name, site, requests);
        assertStatuses(answers, statuses);
        assert.deepEqual(await record(server, requests), answers);
      });

      test("routes get the app, with a dot or a folder's name too", () =>
        assertGetApp(server, root, [
          ...MAPPED,
          ...UNMAPPED,
          ...({ nginx: ["phones"], caddy: ["phones", "phones/"] }[name] ?? ["phones/"]),
        ]));

      redirectsEscapedFragments(server, root);
    });

    test(`${name} beside a front controller gives up only the map's routes under ${root}`, async (t) => {
      const port = await freePort();
      const isListening = async () => {
        const socket = connect(port, "127.0.0.1");
        await once(socket, "connect");
        return socket.destroy();
      };
      t.after((await launch([program("php-cgi"), "-n", "-b", `127.0.0.1:${port}`], isListening)).stop);
      const own = { ...FRONT_CONTROLLERS[name](`127.0.0.1:${port}`), hasFrontController: true };
      const site = { root, own, files: { [name === "nginx" ? "main.php" : "index.php"]: CONTROLLER } };
      const api = [`GET ${root}api/users`, `POST ${root}api/users`, `GET ${root}never/seen`];
      const requests = [...commonRequests(root), ...api];
      const answers = await recordWithoutKit(name, site, requests);
      for (const line of api) assert.ok(answers[line].endsWith(`| ${line}`), answers[line]);

      const server = await serve(name, { ...site, kit: kitFor(name, root) });
      t.after(server.stop);
      assert.deepEqual(await record(server, requests), answers);
      await assertGetApp(server, root, MAPPED);
    });
  }

  test(`${name} gives routes the guard and the headers of the app's page`, async (t) => {
    const root = "/shop/";
    const files = {
      "shop/legal.htm": "Terms",
      "shop/api/index.php": "API",
      "shop/phones/default.html": "Index",
    };
    const site = { root, own: PAGE_RULES[name], files };
    const statuses = {
      "GET /shop/ X-Guest yes": 403,
      ...(name === "nginx" && { [`GET /shop/cart ${STRANGER}`]: 401, "GET /shop/legal": 200 }),
      ...(name === "apache" && { "GET /shop/api/users": 200, "GET /shop/phones/": 200 }),
    };
    const answers = await recordWithoutKit(name, site, Object.keys(statuses));
    assertStatuses(answers, statuses);
    const server = await serve(name, { ...site, kit: kitFor(name, root) });
    t.after(server.stop);
    assert.deepEqual(await record(server, Object.keys(statuses)), answers);
    await assertGetApp(server, root, [...MAPPED, ...UNMAPPED]);
    assert.notEqual((await server.ask("/shop/cart", { headers: { "X-Guest": "yes" } })).body, SHELL);
  });

  test(`${name} loads a kit that renames 10,000 routes, the empty one too`, async (t) => {
    const routes = Array.from({ length: 9_999 }, (_, n) => [
      `#!/item/${n}`,
      `item-${n}${n % 10 ? "" : ".js"}`,
    ]);
    const kit = kitFor(name, "/", [["#!/", "/home"], ...routes]);
    const server = await serve(name, { root: "/", kit, escaped: true });
    t.after(server.stop);
    for (const [value, path] of Object.entries({ "%2Fitem%2F9998": "/item-9998", "/": "/home", "": "/" })) {
      const { location } = await server.ask(`/?_escaped_fragment_=${value}`);
      assert.equal(new URL(location, server.origin).href, server.origin + path, value);
    }
    assert.equal((await server.ask("/item-9990.js")).body, SHELL);
    assert.equal((await server.ask("/item-9991.js")).status, 404);
  });
}

test("a static host answers as before, and answers 200 at each address of the sitemap", async (t) => {
  const root = "/shop/";
  const requests = commonRequests(root).filter((line) => line.startsWith("GET"));
  const answers = await recordWithoutKit("express", { root }, requests);
  const kit = kitFor("static", root);
  const site = scratch(siteFiles(root));
  cpSync(join(kit, "pages"), join(site, root), { recursive: true, force: false });
  const { origin, stop } = await start("express", { site });
  t.after(stop);
  assert.deepEqual(await record({ ask: (path, request) => ask(origin, path, request) }, requests), answers);

  const paths = readFileSync(join(kit, "sitemap.xml"), "utf8").match(/(?<=example\.com)[^<]+/g);
  assert.ok(paths.length > 8);
  for (const path of paths) assert.equal((await ask(origin, path)).status, 200, path);
});
