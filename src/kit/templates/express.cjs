// Real paths for a hash-bang app. Made by unbang. `site` is the folder that is served at "/":
//   app.use(require("./unbang-express.cjs")(site));
const { existsSync } = require("node:fs");
const { join, resolve } = require("node:path");
const { unescape: decode } = require("node:querystring");
const express = require("express");

__SHARED__;

module.exports = (site) => {
  const root = resolve(site);
  const router = express.Router();
  const fileAt = (path) => join(root, decode(path));
  const has = (path, name) => existsSync(join(fileAt(path), name));

  router.use((request, response, next) => {
    const url = new URL(`http://site${request.url.replace(/^[^/]/, "/$&")}`);
    const path = url.pathname;
    if (!["GET", "HEAD"].includes(request.method) || !isInApp(path)) return next("router");
    const real = realAddress(url);
    if (real) return response.redirect(301, real.pathname.replace(/^\/+/, "/") + real.search + real.hash);
    // A folder with no index may share its name with a route, so only one with an index is redirected.
    express.static(root, { redirect: has(path, "index.html") })(request, response, (error) => {
      if (error || isAsset(path)) return next(error);
      const page = has(path, "prerendered.html") ? `${path}/prerendered.html` : SHELL;
      response.sendFile(decode(page), { root });
    });
  });
  return router;
};
