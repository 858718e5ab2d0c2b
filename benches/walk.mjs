// The route walk, in the terminal and in the tab, beside Crawlee. WALK_URL names another app to walk too.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { openAudit, results, servePhones, start } from "../tests/browser/site/support.mjs";
import { BROWSERS, launch } from "../tests/browser/support/browsers.mjs";
import { unbangProgram } from "../tests/browser/support/programs.mjs";
import { offlineChromium, unbang } from "../tests/browser/support/terminal.mjs";
import { ms, size, timed, times } from "./support.mjs";

const run = promisify(execFile);

async function inTab(name, url) {
  const browser = await launch(name, {
    networkEnabled: false,
    targetFilter: (target) => !/blank\.html/.test(target.url()),
  });
  try {
    const tab = await openAudit(browser, url);
    return await timed(async () => {
      await start(tab);
      await tab.evaluate(async () => {
        while (!document.querySelector("#results")) await new Promise((wake) => setTimeout(wake, 50));
      });
      await results(tab);
    });
  } finally {
    await browser.close();
  }
}

async function compare(title, url) {
  let [routes, seen] = [0, 0];
  const terminal = await timed(async () => {
    routes = JSON.parse((await unbang(["audit", url, "--format", "json"], { profile: "release" })).out).routes
      .length;
  });
  const crawlee = await timed(async () => {
    seen = Number((await run(process.execPath, ["benches/crawlee.mjs", url, offlineChromium()])).stdout);
  });
  const walks = [["the terminal", terminal]];
  for (const name of BROWSERS) walks.push([`the tab in ${name}`, await inTab(name, url)]);
  return walks.map(([where, time]) => ({
    work: `${title}, ${routes} routes, in ${where}`,
    result: `${ms(time)}: ${times(crawlee / time)} Crawlee (${ms(crawlee)} for ${seen} addresses)`,
    target: "3x",
  }));
}

/** Of the program and of its largest browser process, whichever is more. */
async function peakMemory(phones) {
  const site = await servePhones({ phones });
  const audit = [
    unbangProgram("release"),
    "audit",
    `${site.origin}/app/`,
    "--routes",
    "2000",
    "--browser",
    offlineChromium(),
  ];
  const { stderr } = await run("/usr/bin/time", ["-f", "%M", ...audit], { maxBuffer: 2 ** 30 }).catch(
    (exit) => exit,
  );
  site.close();
  return size(Number(stderr.trim().split("\n").at(-1)) * 1024);
}

export default async function () {
  const site = await servePhones({ phones: 108 });
  const rows = await compare("AngularJS behind a 50 ms API", `${site.origin}/app/`).finally(site.close);
  for (const url of process.env.WALK_URL?.split(" ") ?? []) rows.push(...(await compare(url, url)));
  const memory = `${await peakMemory(50)} and ${await peakMemory(500)}`;
  return [
    ...rows,
    { work: "Peak memory of the terminal's walk, at 50 and 500 routes", result: memory, target: "flat" },
  ];
}
