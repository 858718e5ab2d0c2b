// A site of plain pages for the crawl benchmarks, and linkinator's time on it.

import { execFile } from "node:child_process";
import { createServer } from "node:http";
import { promisify } from "node:util";

const PARAGRAPH = `<p class="text">${"A kettle from the kiln, <em>glazed</em> by hand and fired twice over. ".repeat(15)}</p>`;
const MENU = Array.from(
  { length: 60 },
  (_, to) => `<li class="item"><a href="/p/${to}">Shelf ${to}</a></li>`,
).join("");

/** About 45 kB and 80 links. One page in ten has hash-bang links. */
function article(number, pages) {
  const related = Array.from(
    { length: 20 },
    (_, step) => `<a href="/p/${(number * 20 + step) % pages}">Related</a>`,
  );
  const old = number % 10 ? "" : '<a href="/p/0#!/cart">Cart</a> <a href="#!">Menu</a>';
  return `<!doctype html><title>Page ${number}</title><script defer src="/s.js"></script><ul>${MENU}</ul>${PARAGRAPH.repeat(38)}${related.join("")}${old}`;
}

export async function serveSite(pages) {
  const site = { pages };
  const server = createServer((request, response) => {
    // linkinator follows only links under the address that it starts from.
    const url = request.url === "/" ? "/p/0" : request.url;
    const body = url.startsWith("/p/") && article(Number.parseInt(url.slice(3), 10), site.pages);
    response.writeHead(body ? 200 : 404, { "Content-Type": "text/html; charset=utf-8" }).end(body || "");
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  return Object.assign(site, {
    origin: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close(),
  });
}

export async function linkinator(site) {
  const script = `import { check } from "linkinator";
    const started = performance.now();
    const { links } = await check({ path: "${site.origin}/", recurse: true, concurrency: 6 });
    console.log(links.length >= ${site.pages} ? performance.now() - started : NaN);`;
  return Number((await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script])).stdout);
}
