// One app with everything that makes a real site hard to walk.

import { createHash } from "node:crypto";
import express from "express";
import { page, serve } from "../support/site.mjs";

/** Runs in the page. */
async function start(other) {
  const main = document.querySelector("main");
  const post = (url, body) => fetch(url, { method: "POST", body: JSON.stringify(body) });
  const send = (method, url, isAsync) => {
    const request = new XMLHttpRequest();
    request.open(method, url, isAsync);
    request.send("x");
  };
  const screens = {
    "": () => "Home",
    acts() {
      fetch("/api/items/7", { method: "DELETE" }).catch(() => {});
      send("PUT", "/api/items/8", true);
      try {
        send("PATCH", "/api/items/9", false);
      } catch {}
      post("/graphql", { query: "mutation { buy }" }).catch(() => {});
      new Worker("/worker.js");
      new SharedWorker("/worker.js");
      document.body.insertAdjacentHTML(
        "beforeend",
        '<form method="post" action="/api/form" target="_blank"></form>',
      );
      document.forms[0].submit();
      new Image().src = `${other}/collect.gif?page=acts`;
      const [foreign, blank] = [0, 1].map(() => document.createElement("iframe"));
      foreign.src = `${other}/frame`;
      document.body.append(foreign, blank);
      blank.contentWindow.fetch(`${other}/from-blank`, { method: "POST", mode: "no-cors" }).catch(() => {});
      return "This screen acts as it loads, and still has a good deal to say to anyone who comes to read it";
    },
    async graphql() {
      main.textContent = "Not yet greeted";
      const ask = (turn) => post("/graphql", { query: "{ greeting }", variables: { turn } });
      for (const turn of [1, 2, 3]) await ask(turn);
      return (await ask(4)).text();
    },
    search: () =>
      post("/api/search", {}).then(
        (found) => found.text(),
        () => "",
      ),
    socket() {
      const socket = new WebSocket(`ws://${location.host}/live`);
      socket.onopen = () => socket.send("delete 7");
      return "";
    },
    async timer() {
      const started = new Date();
      await new Promise((wake) => setTimeout(wake, 2000));
      return Date.now() - started >= 1990 ? "On time" : "Early";
    },
    lazy: async () => (await import("/lazy.js")).default,
    poll: () => fetch("/api/poll") && "Waits for news",
    download() {
      location.href = "/export";
      return "Your file is on its way";
    },
    leaves() {
      location.href = `${other}/left`;
      return "Leaving";
    },
  };
  const visits = ["a", "b", "c", "d", "e"].map((name) => `visit-${name}`);
  for (const name of visits) {
    screens[name] = () => {
      const seen = [
        document.referrer.match(/unbang-leaves/),
        window.seen,
        localStorage.seen,
        sessionStorage.seen,
        document.cookie,
      ].filter(Boolean);
      window.seen = localStorage.seen = sessionStorage.seen = name;
      // biome-ignore lint/suspicious/noDocumentCookie: as sites do
      document.cookie = `seen=${name}`;
      return `${name} after ${seen.join() || "nothing"}`;
    };
  }
  const route = location.hash.slice(2);
  navigator.sendBeacon("/api/visit", route);
  navigator.sendBeacon(`${other}/visit`, route);
  fetch(`${other}/collect`, { method: "POST", mode: "no-cors" }).catch(() => {});
  fetch(`${other}/weather`, { mode: "no-cors" });
  const routes = [...Object.keys(screens).slice(1), "retired"];
  document.querySelector("nav").innerHTML = routes.map((to) => `<a href="#/${to}">${to}</a>`).join(" ");
  document.title = main.textContent = await (screens[route] ?? (() => "Page not found"))();
}

export const AUTH = ["staging", "open sesame"];

/** It forbids frames and asks for a password. `other` is another host, which its pages use. */
export async function serveHardSite(t) {
  const other = await serve(
    { "/frame": page('<script>fetch("/from-frame", { method: "POST" })</script>'), "/{*any}": "other" },
    { host: "127.0.0.2" },
  );
  const script = (code) => (_, response) =>
    response.type("js").set("Cache-Control", "max-age=999").send(code);
  const site = await serve({
    "/{*any}": (request, response, next) => {
      response.set({ "X-Frame-Options": "DENY", "Content-Security-Policy": "frame-ancestors 'none'" });
      if (request.path === "/live" || request.headers.authorization === `Basic ${btoa(AUTH.join(":"))}`)
        next();
      else response.set("WWW-Authenticate", 'Basic realm="staging"').sendStatus(401);
    },
    "/": page('<nav></nav><main></main><a href="/gone">Old</a><script src="/app.js"></script>'),
    "/app.js": script(`(${start})("${other.origin}")`),
    "/worker.js": script(`fetch("/api/items/10", { method: "DELETE" }); fetch("/files/a", { method: "MOVE" });
      fetch("${other.origin}/from-worker", { method: "POST", mode: "no-cors" })`),
    "/live": ({ socket, headers }) => {
      const key = `${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
      const accept = createHash("sha1").update(key).digest("base64");
      // The first byte of a text message.
      socket.prependListener("data", ([first]) => {
        if (first !== 0x81) return;
        site.requests.push({ method: "SEND", url: "/live" });
        socket.end();
      });
      socket.write(
        `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
      );
    },
    "/lazy.js": (...request) => setTimeout(script('export default "Loaded late"'), 300, ...request),
    "/graphql": (request, response) =>
      express.text()(request, response, () => {
        site.queries.push(JSON.parse(request.body).query);
        setTimeout(() => response.send("Hello from GraphQL"), 80);
      }),
    "/api/search": "Three results",
    "/api/poll": () => {},
    "/export": (_, response) => response.attachment("all.csv").send("a,b"),
  });
  t.after(site.close);
  t.after(other.close);
  const writes = ({ requests }) => requests.filter(({ method }) => !["GET", "HEAD"].includes(method));
  return Object.assign(site, {
    other,
    queries: [],
    writes: () =>
      [...new Set([...writes(site), ...writes(other)].map(({ method, url }) => `${method} ${url}`))].sort(),
  });
}

const visits = [..."abcde"].map((name) => [`visit-${name}`, `pass visit-${name} after nothing`]);

/** By route: its verdict and its title. */
export const EXPECTED = {
  acts: "pass This screen acts",
  download: "pass Your file is on its way",
  graphql: "pass Hello from GraphQL",
  lazy: "pass Loaded late",
  leaves: "unknown ",
  poll: "pass Waits for news",
  retired: "pass Page not found",
  search: "unknown ",
  socket: "unknown ",
  timer: "pass On time",
  ...Object.fromEntries(visits),
};

export function routesIn({ routes }) {
  const entry = ({ address, verdict, title }) => [
    address.split("#/")[1],
    `${verdict} ${title.split(" as it")[0]}`,
  ];
  return Object.fromEntries(routes.map(entry));
}
