// Chromium's permission prompt is a native dialog, so this takes a real window and a real key.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { start } from "./site/support.mjs";
import { launch } from "./support/browsers.mjs";
import { program } from "./support/programs.mjs";
import { page, serve } from "./support/site.mjs";
import { until } from "./support/wait.mjs";

test("refusing the site's permission prompt in Chromium sends nothing, and says how to go on", async (t) => {
  const display = spawn(program("Xvfb"), ["-displayfd", "1", "-screen", "0", "1280x900x24"]);
  const number = String(await once(display.stdout, "data")).trim();
  const env = { ...process.env, DISPLAY: `:${number}`, XDG_SESSION_TYPE: "x11" };
  const site = await serve({ "/": page("Home") });
  const launched = launch("chromium", { headless: false, env });
  t.after(async () => {
    site.close();
    await launched.then((browser) => browser.close()).finally(() => display.kill());
  });
  const browser = await launched;
  const tab = await browser.open(browser.extensionUrl(`audit.html?url=${site.origin}`));
  await tab.waitFor(() => document.querySelector("#start"));
  await start(tab);
  await until(() => {
    execFileSync(program("xdotool"), ["key", "Escape"], { env });
    return tab.text(".error");
  }, "the prompt to close");
  assert.match(await tab.text(".error"), /needs access to this one site/);
  assert.deepEqual([site.requests, await tab.text("#start")], [[], "Start"]);
});
