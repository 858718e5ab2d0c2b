// The whole page check in wasm, against two parsers that only extract and resolve the links.

import { build } from "esbuild";
import { launch } from "../tests/browser/support/browsers.mjs";
import { serve } from "../tests/browser/support/site.mjs";
import { htmlFiles, inTurns, linkList, ms, nearest, RUST_DOCS, size, times } from "./support.mjs";

const SIZES = [20e3, 60e3, 200e3, 600e3, 2e6, 5e6];

/** All three start from the page's bytes, and give its number of links. */
const IN_PAGE = `
import { Parser } from "htmlparser2";
import init, { checkTab } from "./extension/core/generated/unbang.js";
const { memory } = await init({ module_or_path: "unbang.wasm" });
const url = "https://example.com/docs/page.html";
const contenders = {
  unbang(html) {
    const served = { outcome: "cached", answer: { url, status: 200, loadedSize: html.length, html } };
    const { counts } = checkTab({ url, documents: [], foreignFrames: 0, tooLarge: false }, served).pages[0];
    return Object.values(counts).reduce((sum, count) => sum + count, 0);
  },
  htmlparser2(html) {
    const links = [];
    const onopentag = (name, attributes) => {
      const href = name === "a" || name === "area" ? (attributes.href ?? attributes["xlink:href"]) : undefined;
      if (href !== undefined) links.push(URL.parse(href, url));
    };
    new Parser({ onopentag }).end(new TextDecoder().decode(html));
    return links.length;
  },
  DOMParser(html) {
    const links = new DOMParser().parseFromString(new TextDecoder().decode(html), "text/html").querySelectorAll("a[*|href], area[href]");
    return Array.from(links, (link) => URL.parse(link.getAttribute("href") ?? link.href.baseVal, url)).length;
  },
};
let html;
window.load = async (path, more) => {
  html = new TextEncoder().encode(await (await fetch(path)).text() + more);
  return Object.values(contenders).map((contender) => contender(html));
};
window.time = (name) => {
  const start = performance.now();
  let runs = 0;
  for (; performance.now() - start < 60; runs++) contenders[name](html);
  return (performance.now() - start) / runs;
};
window.wasmBytes = () => memory.buffer.byteLength;`;

export default async function () {
  const { outputFiles } = await build({
    stdin: { contents: IN_PAGE, resolveDir: "." },
    bundle: true,
    format: "esm",
    write: false,
  });
  const site = await serve({
    "/": `<script type="module" src="bench.js"></script>`,
    "/bench.js": (_request, response) => response.type("js").send(outputFiles[0].text),
    "/docs": { folder: RUST_DOCS },
    "/unbang.wasm": (_request, response) => response.sendFile("dist/www/unbang.wasm", { root: "." }),
  });
  const browser = await launch("chromium");
  const tab = await browser.open(site.origin);
  await tab.waitFor(() => Boolean(window.load));

  // The books and the API reference are written by different generators.
  const all = htmlFiles(RUST_DOCS).filter(({ name }) => !name.startsWith("src/"));
  const api = all.filter(({ name }) => /^(std|core|alloc)\//.test(name));
  const books = all.filter((file) => !/^(std|core|alloc|proc_macro|test)\//.test(file.name));
  const rows = [];
  const files = [...new Set(SIZES.flatMap((wanted) => [nearest(books, wanted), nearest(api, wanted)]))].sort(
    (a, b) => a.size - b.size,
  );
  for (const file of files) {
    const contenders = ["unbang", "htmlparser2", "DOMParser"].map(
      (name) => () => tab.evaluate((name) => time(name), name),
    );
    const results = [];
    // The real pages have no `#!` links, so each is timed again with some added.
    for (const more of ["", linkList(20)]) {
      const counts = await tab.evaluate((path, more) => load(path, more), `/docs/${file.name}`, more);
      if (new Set(counts).size > 1) throw new Error(`The contenders count ${counts} links in ${file.name}`);
      const [own, parser, dom] = await inTurns(5, contenders);
      results.push(`${ms(own)}, ${times(parser / own)}, ${times(dom / own)}`);
    }
    rows.push({
      work: `\`${file.name}\`, ${size(file.size)}`,
      result: results.join("; with 20 `#!` links: "),
      target: "3x htmlparser2",
    });
  }
  rows.push({
    work: "Wasm memory after the largest page",
    result: size(await tab.evaluate(() => wasmBytes())),
  });
  await browser.close();
  site.close();
  return rows;
}
