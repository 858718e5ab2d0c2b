import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import express from "express";
import { until } from "./wait.mjs";

/**
 * Serves a site on loopback. Each value of `routes` is a page's HTML, a `{ folder }`, or an Express
 * handler. `requests` records what was asked for, less the browser's own favicon request.
 */
export async function serve(routes, { host = "127.0.0.1", tls } = {}) {
  const app = express().disable("etag");
  const requests = [];
  app.use((request, _response, next) => {
    if (request.path !== "/favicon.ico")
      requests.push({ method: request.method, url: request.url, headers: request.headers });
    next();
  });
  for (const [path, route] of Object.entries(routes)) {
    if (route.folder) app.use(path, express.static(route.folder));
    else
      app.all(
        path,
        typeof route === "function" ? route : (_request, response) => response.type("html").send(route),
      );
  }
  const server = tls ? createSecureServer(tls, app) : createServer(app);
  await new Promise((done) => server.listen(0, host, done));
  return {
    origin: `${tls ? "https" : "http"}://${host}:${server.address().port}`,
    requests,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Holds answers back until the test lets them go, so that no test races a timer. */
export class Gate {
  #held = [];

  /** An Express handler that calls `answer(response)` once the gate opens. */
  hold(answer) {
    return (_request, response) => this.#held.push(() => answer(response));
  }

  /** Waits for a request, then answers each one that is held. */
  async open() {
    await until(() => this.#held.length > 0, "a request at the gate");
    for (const answer of this.#held.splice(0)) answer();
  }
}

export function page(body, title = "Test") {
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title}</title></head><body>${body}</body></html>`;
}
