// From a click on the pinned icon to painted links, against the same extension with an empty popup.

import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "../tests/browser/support/browsers.mjs";
import { serve } from "../tests/browser/support/site.mjs";
import { sleep } from "../tests/browser/support/wait.mjs";
import { htmlFiles, inTurns, linkList, ms, nearest, RUST_DOCS, size, times } from "./support.mjs";

/** Notes when the frame that first shows `selector` has been drawn. */
const stopwatch = (selector) => `new MutationObserver((_, observer) => {
  if (!document.querySelector("${selector}")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (window.shownAt = Date.now())));
}).observe(document, { childList: true, subtree: true });`;

/** A copy of the built extension whose popup starts a stopwatch. */
function timedCopy(selector, popup = readFileSync("dist/chromium/popup.html", "utf8")) {
  const folder = mkdtempSync(join(tmpdir(), "unbang-bench-"));
  cpSync("dist/chromium", folder, { recursive: true });
  writeFileSync(join(folder, "stopwatch.js"), stopwatch(selector));
  writeFileSync(
    join(folder, "popup.html"),
    popup.replace("</head>", `<script src="stopwatch.js"></script></head>`),
  );
  return folder;
}

export default async function () {
  const books = htmlFiles(RUST_DOCS).filter(({ name }) => !/^(src|core|alloc)\//.test(name));
  const pages = [200e3, 2e6].map((wanted) =>
    readFileSync(nearest(books, wanted).path, "utf8").replace("</body>", `${linkList(20)}</body>`),
  );
  const site = await serve(Object.fromEntries(pages.map((html, index) => [`/${index}`, html])));
  const folders = [timedCopy(".links li"), timedCopy("p", "<!doctype html><head></head><p>Empty</p>")];
  const browser = await launch("chromium", { extension: folders[0] });
  const ids = [browser.id, await browser.install(folders[1])];
  const extensions = await browser.puppeteer.extensions();
  const tab = await browser.open("about:blank");

  const rows = [];
  for (const [index, html] of pages.entries()) {
    const click = (id) => async () => {
      await tab.goto(`${site.origin}/${index}`);
      await sleep(400);
      const clickedAt = Date.now();
      await extensions.get(id).triggerAction(tab.page);
      // Attaching to the popup would slow it down, so that waits until it has drawn.
      await sleep(500);
      const popup = await browser.extensionPage("popup.html", id);
      const shownAt = await popup.waitFor(() => window.shownAt);
      await popup.close();
      return shownAt - clickedAt;
    };
    const [own, empty] = await inTurns(index === 0 ? 21 : 7, ids.map(click));
    rows.push({
      work: `Click to listed links, ${size(html.length)} page`,
      result: `${ms(own)}: ${times(own / empty)} an empty popup’s ${ms(empty)}`,
      target: index === 0 ? "1.3x" : "",
    });
  }
  await browser.close();
  site.close();
  for (const folder of folders) rmSync(folder, { recursive: true });
  return rows;
}
