// Highlighting, each export and the web checker, at a usual size and ten times that, in both browsers.

import { BROWSERS, launch } from "../tests/browser/support/browsers.mjs";
import { page, serve } from "../tests/browser/support/site.mjs";
import { sleep } from "../tests/browser/support/wait.mjs";
import { linkList, median, ms } from "./support.mjs";

const COUNTS = [500, 5000];
const FORMATS = ["HTML", "JSON", "CSV", "Markdown"];

/** From the press to the moment that the file is handed to the browser. */
async function timeExport(format) {
  const button = [...document.querySelectorAll("button")].find((button) => button.textContent === format);
  const handedOver = new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = () => resolve(performance.now());
  });
  const start = performance.now();
  button.click();
  return (await handedOver) - start;
}

/** Notes when the first frame with marks has been painted. */
function watchForMarks() {
  const look = () => {
    if (getComputedStyle(document.links[0]).outlineStyle !== "solid") return void setTimeout(look);
    requestAnimationFrame(() => setTimeout(() => Object.assign(window, { markedAt: Date.now() })));
  };
  look();
}

async function timeChecker(html) {
  document.querySelector("[name=html]").value = html;
  const start = performance.now();
  document.querySelector("[type=submit]").click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(".links"));
  return performance.now() - start;
}

export default async function () {
  const site = await serve({
    "/checker": { folder: "dist/www" },
    "/:count": (request, response) => response.send(page(linkList(Number(request.params.count) || 0))),
  });
  const results = new Map();
  for (const name of BROWSERS) {
    const browser = await launch(name);
    for (const count of COUNTS) {
      const samples = {};
      const note = (work, time) => {
        samples[work] = [...(samples[work] ?? []), time];
      };
      for (let round = 0; round < 3; round++) {
        const tab = await browser.open(`${site.origin}/${count}`);
        await tab.evaluate(watchForMarks);
        const popup = await browser.check(tab);
        const pressedAt = await popup.evaluate(
          () => [Date.now(), document.querySelector("[role=switch]").click()][0],
        );
        await sleep(500);
        for (const format of FORMATS) note(`${format} export`, await popup.evaluate(timeExport, format));
        await popup.close();
        note("Highlight", (await tab.waitFor(() => window.markedAt)) - pressedAt);
        await tab.goto(`${site.origin}/checker/`);
        await tab.waitForText(/Check HTML/);
        note("Web checker", await tab.evaluate(timeChecker, linkList(count)));
        await tab.close();
      }
      for (const [work, all] of Object.entries(samples)) {
        const row = results.get(work) ?? {};
        results.set(work, { ...row, [name]: [...(row[name] ?? []), ms(median(all))] });
      }
    }
    await browser.close();
  }
  site.close();
  return [...results].map(([work, row]) => ({
    work: `${work}, 500 then 5,000 links`,
    result: Object.entries(row)
      .map(([name, both]) => `${name} ${both.join(", then ")}`)
      .join("; "),
  }));
}
