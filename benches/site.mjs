// The site audit through its real tab, beside a bare fetch loop in the same browser and linkinator.

import { openAudit, start } from "../tests/browser/site/support.mjs";
import { BROWSERS, launch } from "../tests/browser/support/browsers.mjs";
import { linkinator, serveSite } from "./crawled-site.mjs";
import { median } from "./support.mjs";

const [SMALL, LARGE] = [1000, 10_000];
const TURNS = 3;

/**
 * Runs in the tab. Presses a button, or else waits for a real click, and times it until `selector` is
 * shown. `stall` is the longest that the tab was busy.
 */
function startTimer(selector, label) {
  const time = async () => {
    const started = performance.now();
    let [stall, last] = [0, started];
    while (!document.querySelector(selector)) {
      await new Promise((wake) => setTimeout(wake, 20));
      [stall, last] = [Math.max(stall, performance.now() - last - 20), performance.now()];
    }
    document.body.dataset.time = JSON.stringify({ ms: performance.now() - started, stall });
  };
  delete document.body.dataset.time;
  document.addEventListener("click", time, { once: true, capture: true });
  [...document.querySelectorAll("button")].find((button) => button.textContent === label)?.click();
}

async function readTimer(tab) {
  const read = async () => {
    while (!document.body.dataset.time) await new Promise((wake) => setTimeout(wake, 200));
    return document.body.dataset.time;
  };
  return JSON.parse(await tab.evaluate(read));
}

async function timePress(tab, label, selector) {
  await tab.evaluate(startTimer, selector, label);
  return (await readTimer(tab)).ms;
}

async function clear(tab) {
  await tab.goto(await tab.evaluate(() => location.href.replace(/&audit=.*/, "")));
  await tab.waitFor(() => document.querySelector("#start"));
}

async function audit(tab, settings) {
  await clear(tab);
  await tab.evaluate(startTimer, "#results");
  await start(tab, settings);
  return readTimer(tab);
}

function fetchLoop(tab, site) {
  const loop = async (origin, pages) => {
    const started = performance.now();
    let next = 0;
    const work = async () => {
      while (next < pages)
        await (
          await fetch(`${origin}/p/${next++}`, { credentials: "omit", cache: "no-store" })
        ).arrayBuffer();
    };
    await Promise.all(Array.from({ length: 6 }, work));
    return performance.now() - started;
  };
  return tab.evaluate(loop, site.origin, site.pages);
}

const rate = (ms, pages = SMALL) => `${Math.round((pages / ms) * 1000)} pages/s`;
const both = (times) => times.map((ms) => `${Math.round(ms)} ms`).join(" and ");

/** Opens the newest audit from the history, and compares it with a second load of itself. */
async function timeSaved(tab) {
  await clear(tab);
  const open = await timePress(tab, "Open", "#results");
  await tab.fill(".compare select", "0");
  const compare = await timePress(tab, "Compare", "#changes");
  const graph = await tab.evaluate(() => {
    const started = performance.now();
    document.querySelector("#graph button").click();
    return performance.now() - started;
  });
  return { open, compare, graph };
}

async function measure(name, site) {
  // DevTools' record of each request would slow Chromium, and users have none.
  const browser = await launch(name, { networkEnabled: false });
  try {
    const tab = await openAudit(browser, `${site.origin}/p/0`);
    const crawl = async (pages) => {
      site.pages = pages;
      const time = await audit(tab, { pageLimit: pages, walk: false });
      await tab.waitForText(new RegExp(`${pages} of \\d+ screens`), ".verdict h2");
      return time;
    };
    const times = { unbang: [], loop: [], linkinator: [] };
    for (let turn = 0; turn < TURNS; turn++) {
      times.unbang.push((await crawl(SMALL)).ms);
      times.loop.push(await fetchLoop(tab, site));
      times.linkinator.push(await linkinator(site));
    }
    const [ours, loop, peer] = Object.values(times).map(median);
    const small = await timeSaved(tab);
    const large = await crawl(LARGE);
    const largeLoop = await fetchLoop(tab, site);
    const saved = [small, await timeSaved(tab)];

    const row = (work, result, target) => ({ work: `${work}, ${name}`, result, target });
    const sizes = "1,000 and 10,000 pages";
    return [
      row(
        "Site crawl of 1,000 pages beside a bare fetch loop",
        `${Math.round((loop / ours) * 100)}% (${rate(ours)}, ${rate(loop)})`,
        "68% or more",
      ),
      row(
        "The same at 10,000 pages",
        `${Math.round((largeLoop / large.ms) * 100)}% (${rate(large.ms, LARGE)}, ${rate(largeLoop, LARGE)})`,
        "",
      ),
      row(
        "Site crawl beside linkinator",
        `${(peer / ours).toFixed(1)}x (${rate(ours)}, ${rate(peer)})`,
        "1.5x",
      ),
      row(
        `Time for a page, at ${sizes}`,
        `${(ours / SMALL).toFixed(2)} ms and ${(large.ms / LARGE).toFixed(2)} ms`,
        "equal",
      ),
      row("Longest stall of the tab, at 10,000 pages", both([large.stall])),
      row(`Opening a saved audit and showing its graphs, ${sizes}`, both(saved.map(({ open }) => open))),
      row(`The link graph as CSV, ${sizes}`, both(saved.map(({ graph }) => graph))),
      row(`Comparing two saved audits, ${sizes}`, both(saved.map(({ compare }) => compare))),
    ];
  } finally {
    await browser.close();
  }
}

export default async function () {
  const site = await serveSite(SMALL);
  try {
    const rows = [];
    for (const name of BROWSERS) rows.push(...(await measure(name, site)));
    return rows;
  } finally {
    site.close();
  }
}
