// Steps in the Fix tab that several tests take.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../../servers/support.mjs";
import { program } from "./programs.mjs";

/** From the toolbar click on `tab` to the finished map. */
export async function openFix(browser, tab) {
  const popup = await browser.check(tab);
  // The popup closes itself, which may cut the answer off.
  await popup.evaluate(() => void setTimeout(() => document.querySelector("footer [name=fix]").click(), 50));
  const fix = await browser.extensionPage("fix.html");
  await fix.waitFor(() => !document.querySelector(".working"));
  return fix;
}

/** Each row's real path, or null if it is left out, by its old address. */
export function rowsOf(fix) {
  return fix.evaluate(() => {
    const cells = (row) => [
      row.querySelector("code").textContent,
      row.querySelector(".path:enabled")?.value ?? null,
    ];
    return Object.fromEntries([...document.querySelectorAll(".routes tbody tr")].map(cells));
  });
}

export const pathField = (old) => `[aria-label="Real path for ${old}"]`;

/** Gives the folder that the kit was unzipped into. With no `server`, the tab's choice stands. */
export async function downloadKit(browser, fix, server) {
  if (server) await fix.fill("[name=server]", server);
  const folder = scratch({ "kit.zip": await browser.download(fix, "Download the kit") });
  execFileSync(program("unzip"), ["-q", "kit.zip", "-d", "kit"], { cwd: folder });
  return join(folder, "kit");
}

/** The first block of code in a kit's guide that holds `text`. */
export function fromGuide(kit, text) {
  const blocks = readFileSync(join(kit, "GUIDE.md"), "utf8").matchAll(/^```\w*\n(.*?)^```$/gms);
  return [...blocks].find(([, code]) => code.includes(text))[1];
}

/** The tabs whose site is allowed already, which in Chromium takes a page of its own. */
const allowed = new WeakSet();

async function start(browser, fix, origin, button) {
  if (!allowed.has(fix)) await browser.allowSite(`${origin}/*`);
  allowed.add(fix);
  await fix.activate();
  await fix.evaluate(() => document.querySelector(".conclusion")?.setAttribute("data-old", ""));
  await fix.click(button);
}

/** Gives what the tab says of the recording. */
export async function record(browser, fix, origin, timeout = 120_000) {
  await start(browser, fix, origin, "#start-record");
  return fix.waitForText(/./, "#record:has(#start-record:enabled) .outcome", timeout);
}

export function startVerify(browser, fix, origin) {
  return start(browser, fix, origin, "#start-verify");
}

/** Waits for Verify to end, and gives its JSON export. */
export async function verdictOf(browser, fix, timeout = 120_000) {
  await fix.waitForText(/route/, "#verify:has(#start-verify:enabled) .conclusion:not([data-old])", timeout);
  return JSON.parse(await browser.download(fix, "Export JSON"));
}

export async function verify(browser, fix, origin) {
  await startVerify(browser, fix, origin);
  return verdictOf(browser, fix);
}

/** The steps that the failures name. */
export function blamed({ routes }) {
  return [...new Set(routes.flatMap(({ checks }) => checks.flatMap(({ step }) => step ?? [])))].sort();
}
