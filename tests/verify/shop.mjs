// A shop with a home-made router, for real browsers: before its move, after a sound one, or after a flawed one.

import { page, serve } from "../browser/support/site.mjs";

/** Runs in the page. */
async function app(mark, isFlawed) {
  const fromServer = (link) => /^\/(terms|auth)/.test(link.pathname);
  const link = (route, text) => `<a href="${mark}${route}">${text}</a>`;
  async function show() {
    const route = mark ? location.hash.slice(mark.length) || "/" : location.pathname;
    const section = mark || isFlawed ? "" : route;
    const screens = {
      "/": async () => "<h1>Welcome</h1><p>Kitchen things &lt;b>sold plainly&lt;/b></p>",
      "/products": async () => {
        const names = await fetch("/api/products").then((answer) => answer.json());
        return `<h1>Products</h1>${names.map((name) => `<p>${link(`/products/${name}`, name)}</p>`).join("")}`;
      },
      "/products/kettle": async () =>
        `<h1>Kettle</h1><img alt="" src="${isFlawed ? "img/" : "/"}kettle.png"><p>It boils in no time.</p>`,
      "/products/teapot": async () => `<link rel="stylesheet" href="/teapot.css"><h1>Teapot</h1>
        ${isFlawed ? "" : '<p>It pours without a drip.</p><input name="amount" type="number">'}
        <ul class="${isFlawed ? "hidden" : ""}">${["Red", "Round", "Light", "Glazed", "Small", "Cheap"].map((word) => `<li>${word}`).join("")}</ul>
        <style>
          .hidden :nth-child(1) { opacity: 0 } .hidden :nth-child(2) { color: transparent } .hidden :nth-child(3) { color: white }
          .hidden :nth-child(4) { font-size: 0 } .hidden :nth-child(5) { height: 0; overflow: hidden }
          .hidden :nth-child(6) { position: absolute; left: -999px }
          h1 { animation: ${mark ? "none" : "late 1s 99s backwards"} } @keyframes late { from { opacity: 0 } }
        </style>`,
      "/about": async () =>
        `<h1>About</h1><img alt="" src=""><p><a href="${section}#team">Our team</a></p><p id="team">Two cooks</p>`,
    };
    const screen = await (screens[route.split("?")[0]]?.() ?? "<h1>Page not found</h1>");
    document.querySelector("main").innerHTML = `
      <nav>${link("/", "Home")} ${link("/products", "All")} ${link("/about", "About")}</nav>${screen}
      <p>Tip ${Math.random().toString(36).replace(/[\d.]/g, "")}</p><p>It is ${new Date().toISOString()}</p>
      <a href="/terms.html">Terms</a> <a href="/auth/google">Google</a> <a href="/admin/" target="_blank">Staff</a>`;
  }
  if (!mark) {
    const [, route, query = ""] = location.hash.match(/^#!?(\/[^?]*)\??(.*)/) ?? [];
    if (route) history.replaceState(null, "", `${route}${location.search}&${query}`);
    addEventListener("click", (event) => {
      const link = event.target.closest("a");
      if (!link || link.target || (fromServer(link) && !isFlawed)) return;
      event.preventDefault();
      history.pushState(null, "", link.href);
      show();
    });
  }
  addEventListener("hashchange", show);
  fetch("/api/cart", { method: "DELETE" }).catch(() => {});
  show();
}

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** Set `stage` to "before", "sound" or "flawed". `first` holds handlers that come before the shop's own. */
export async function serveShop(t, mark, stage, first = {}) {
  const shell = () => {
    const [isMoved, isFlawed] = [shop.stage !== "before", shop.stage === "flawed"];
    const start = `(${app})(${JSON.stringify(isMoved ? "" : mark)}, ${isFlawed})`;
    return page(`${isMoved ? '<base href="/">' : ""}<main></main><script>${start}</script>`, "Shop");
  };
  const shop = await serve({
    ...first,
    "/api/products": (_request, response) => response.json(["kettle", "teapot"]),
    "/kettle.png": (_request, response) => response.type("png").send(Buffer.from(PIXEL, "base64")),
    "/teapot.css": (_request, response) =>
      response.type("css").send(shop.stage === "flawed" ? "" : "ul { margin: 0 } li { margin: 0 }"),
    "/terms.html": (_request, response) =>
      response.send(page(shop.stage === "flawed" ? "Soon." : "The terms of this shop are plain.", "Terms")),
    "/auth/google": (_request, response) => response.redirect("https://accounts.example.org/"),
    "/admin/": (_request, response, next) => (shop.stage === "flawed" ? next() : response.sendStatus(403)),
    "/{*any}": (request, response) => {
      if (shop.stage === "before" && request.path !== "/") return response.sendStatus(404);
      if (shop.stage === "flawed" && request.path === "/products") response.set("X-Robots-Tag", "noindex");
      response.send(shell());
    },
  });
  t.after(shop.close);
  return Object.assign(shop, { stage });
}

/** Each failure of the flawed move, by its address and its check. */
export const FLAWS = {
  "/about, Links lead on": /“Our team” \(#team\) leaves the screen for \/#team/,
  "/admin/, Answers as before": /200 with a page, where before it answered 403/,
  "/products, Open to crawlers": /X-Robots-Tag header says noindex/,
  "/products/kettle, Links lead on": /“Terms” \(\/terms.html\) never reaches the server.*“Google”/,
  "/products/kettle, Scripts load": /did not load: \/img\/kettle.png/,
  "/products/teapot, Own screen":
    /^1 passage gone: “It pours without a drip.”. 6 passages made invisible: “Red”.* 1 form field gone: “number amount”. 1 style sheet gone: \/teapot.css, with 0 of 2 rules left.$/,
  "/terms.html, Answers as before": /It said “The terms of this shop are plain.”, and says “Soon.”/,
};

export function failuresOf({ routes, addresses }) {
  const all = [
    ...routes.flatMap(({ path, checks }) => checks.map((check) => ({ address: path, check }))),
    ...addresses,
  ];
  const failed = all.filter(({ check }) => check.verdict === "fail");
  return Object.fromEntries(
    failed.map(({ address, check }) => [`${address}, ${check.name}`, check.evidence]).sort(),
  );
}
