// From a click on the pinned icon to painted links, against a popup that judges nothing, and an empty one.

import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "../tests/browser/support/browsers.mjs";
import { serve } from "../tests/browser/support/site.mjs";
import { sleep } from "../tests/browser/support/wait.mjs";
import { htmlFiles, inTurns, linkList, ms, nearest, RUST_DOCS, size, times } from "./support.mjs";

/** Notes when the frame that first shows `selector` has been painted. */
const stopwatch = (selector) => `new MutationObserver((_, observer) => {
  if (!document.querySelector("${selector}")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (window.shownAt = Date.now())));
}).observe(document, { childList: true, subtree: true });`;

/** The least that any such popup does: it takes the page's HTML, judges nothing, and shows a ready list. */
const FLOOR = `<!doctype html><head><meta charset="utf-8"><link rel="stylesheet" href="popup.css"><script defer src="floor.js"></script></head><body>`;
const floorScript = (list) => `chrome.tabs.query({ active: true, currentWindow: true })
  .then(([{ id }]) => chrome.scripting.executeScript({ target: { tabId: id }, func: () => document.documentElement.outerHTML }))
  .then(() => (document.body.innerHTML = ${JSON.stringify(list)}));`;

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
  const folders = [
    timedCopy(".links li"),
    timedCopy("p", "<!doctype html><head></head><p>Empty</p>"),
    timedCopy(".links li", FLOOR),
  ];
  const browser = await launch("chromium", { extension: folders[0] });
  const ids = [browser.id, await browser.install(folders[1]), await browser.install(folders[2])];
  const tab = await browser.open(`${site.origin}/0`);
  const popup = await browser.check(tab);
  const list = await popup.evaluate(() => document.body.innerHTML);
  await popup.close();
  writeFileSync(join(folders[2], "floor.js"), floorScript(list));
  const extensions = await browser.puppeteer.extensions();

  const rows = [];
  for (const [index, isCold, rounds] of [
    [0, false, 15],
    [0, true, 15],
    [1, true, 7],
  ]) {
    const click = (id) => async () => {
      await tab.goto(`${site.origin}/${index}`);
      // A browser stops an idle extension's worker, and its process with it. DevTools would keep it running.
      if (isCold) await browser.stopWorker(id);
      await sleep(300);
      const clickedAt = Date.now();
      await extensions.get(id).triggerAction(tab.page);
      // Attaching to the popup would slow it down, so that waits until it has painted.
      await sleep(600);
      const popup = await browser.extensionPage("popup.html", id);
      const shownAt = await popup.evaluate(() => window.shownAt);
      if (!shownAt) throw new Error(`The popup showed no list: ${await popup.text()}`);
      await popup.close();
      return shownAt - clickedAt;
    };
    const [own, empty, floor] = await inTurns(rounds, ids.map(click));
    rows.push({
      work: `Click to listed links, ${size(pages[index].length)} page, extension ${isCold ? "idle" : "already running"}`,
      result: `${ms(own)}: ${times(own / floor)} the ${ms(floor)} of a popup that judges nothing; an empty one takes ${ms(empty)}`,
      target: "1.3x",
    });
  }
  await browser.close();
  site.close();
  for (const folder of folders) rmSync(folder, { recursive: true });
  return rows;
}
