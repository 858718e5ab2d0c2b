// The kit, the map's editor and Verify, each at two sizes.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BROWSERS, launch } from "../tests/browser/support/browsers.mjs";
import { openFix, record, startVerify, verdictOf } from "../tests/browser/support/fix-tab.mjs";
import { page, serve } from "../tests/browser/support/site.mjs";
import { makeKit, mapJson, scratch, unbang } from "../tests/servers/support.mjs";
import { inTurns, linkList, median, ms, timed, times } from "./support.mjs";

const SIZES = [1000, 10_000];
const VERIFY_SIZES = [10, 100];

const scaling = ([small, large]) => `${ms(small)} and ${ms(large)}: ${times(large / small)}`;

async function throughTheCommand(server) {
  const profile = "release";
  const contenders = SIZES.map((size) => {
    const check = ["check", "-", "--url", "https://example.com/", "--format", "json"];
    const renamed = Array.from({ length: size }, (_, n) => [`#!/items/${n}`, `/products/${n}`]);
    const report = unbang(check, { input: linkList(size), profile });
    const folder = scratch({ report, map: mapJson("/", renamed) });
    const kit = ["kit", join(folder, "report"), "--map", join(folder, "map"), "--server", server, "--out"];
    return () => timed(() => unbang([...kit, scratch()], { profile }));
  });
  const work = `\`unbang kit --server ${server}\`, 1,000 and 10,000 renamed routes`;
  return { work, result: scaling(await inTurns(3, contenders)) };
}

/** Runs in the tab: from one keystroke, or one finished change, until it is shown. */
async function timeEdits(type) {
  const field = document.querySelector(".routes .path");
  const all = [];
  for (let round = 0; round < 9; round++) {
    await new Promise((rested) => setTimeout(rested, 100));
    const start = performance.now();
    field.value = `/renamed-${type}-${round}`;
    field.dispatchEvent(new Event(type, { bubbles: true }));
    await new Promise((shown) => queueMicrotask(shown));
    document.body.getBoundingClientRect();
    all.push(performance.now() - start);
  }
  return all;
}

/** Runs in the tab: from the click until the zip is handed to the browser. */
function timeKit() {
  return new Promise((saved) => {
    const start = performance.now();
    HTMLAnchorElement.prototype.click = () => saved(performance.now() - start);
    document.querySelector("#kit .primary").click();
  });
}

async function inTheTab(browser, size) {
  const site = await serve({ "/": page(linkList(size)) });
  const fix = await openFix(browser, await browser.open(`${site.origin}/`));
  const keystroke = median(await fix.evaluate(timeEdits, "input"));
  const change = median(await fix.evaluate(timeEdits, "change"));
  await fix.fill("[name=server]", "static");
  const [kit] = await inTurns(3, [() => fix.evaluate(timeKit)]);
  await fix.close();
  site.close();
  return { keystroke, change, kit };
}

async function timeVerify(browser, size) {
  const redirect = readFileSync(
    join(makeKit("static", "https://example.com/", [["#!/", "."]], "release"), "redirect.js"),
  );
  const app = (route, links) =>
    `<script>document.write(${route}.startsWith("/items/") ? "An item at " + ${route} : ${JSON.stringify(links)})</script>`;
  let shell = page(app("location.hash.slice(2)", linkList(size)));
  const site = await serve({ "/{*any}": (_request, response) => response.send(shell) });
  const fix = await openFix(browser, await browser.open(`${site.origin}/`));
  await record(browser, fix, site.origin);
  shell = page(
    `<script>${redirect}</script>${app("location.pathname", linkList(size).replaceAll("#!", ""))}`,
  );
  await startVerify(browser, fix, site.origin);
  const time = await timed(() => fix.waitForText(/route/, ".conclusion", 600_000));
  const { verdict, summary } = await verdictOf(browser, fix);
  if (verdict !== "pass") throw new Error(`Verify should pass here: ${summary}`);
  await fix.close();
  site.close();
  return time;
}

export default async function () {
  const rows = [await throughTheCommand("nginx"), await throughTheCommand("static")];
  for (const name of BROWSERS) {
    const browser = await launch(name);
    try {
      const tabs = [await inTheTab(browser, SIZES[0]), await inTheTab(browser, SIZES[1])];
      const works = {
        kit: "Kit with a file for each route",
        keystroke: "A keystroke in the map",
        change: "A finished change to the map",
      };
      for (const [key, work] of Object.entries(works))
        rows.push({
          work: `${work}, 1,000 and 10,000 routes, ${name}`,
          result: scaling(tabs.map((tab) => tab[key])),
        });
      const verified = [
        await timeVerify(browser, VERIFY_SIZES[0]),
        await timeVerify(browser, VERIFY_SIZES[1]),
      ];
      rows.push({
        work: `Verify, ${VERIFY_SIZES.join(" and ")} routes, ${name}`,
        result: `${scaling(verified)}; ${ms(verified[1] / VERIFY_SIZES[1])} a route`,
      });
    } finally {
      await browser.close();
    }
  }
  return rows;
}
