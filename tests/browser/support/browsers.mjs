import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe } from "node:test";
import { launchChromium } from "./chromium.mjs";
import { launchFirefox } from "./firefox.mjs";
import { until } from "./wait.mjs";

const LAUNCHERS = { chromium: launchChromium, firefox: launchFirefox };

/** BROWSERS=chromium narrows a run while working on something. */
export const BROWSERS = process.env.BROWSERS?.split(",") ?? Object.keys(LAUNCHERS);

/** A browser with the built extension installed and pinned. */
export async function launch(name, options = {}) {
  const downloads = mkdtempSync(join(tmpdir(), "unbang-downloads-"));
  const browser = await LAUNCHERS[name]({ downloads, ...options });
  return {
    ...browser,
    /** Clicks the icon and waits for the final result. */
    async check(tab) {
      const popup = await browser.clickIcon(tab);
      // Firefox's popup begins as an empty document.
      await popup.waitFor(
        () => document.querySelector("h1") && !document.querySelector(".working, [aria-busy=true]"),
      );
      return popup;
    },
    /** Presses a button, and gives the bytes of the file that it saves. */
    async download(view, label) {
      await view.press(label);
      const finished = () => {
        const [name, ...others] = readdirSync(downloads);
        const isWhole = name && others.length === 0 && !/^\.|\.(crdownload|part)$/.test(name);
        return isWhole && statSync(join(downloads, name)).size > 0 && join(downloads, name);
      };
      const path = await until(finished, `the ${label} download`);
      const bytes = readFileSync(path);
      rmSync(path);
      return bytes;
    },
    async close() {
      await browser.close();
      rmSync(downloads, { recursive: true, force: true });
    },
  };
}

/** Declares a suite once for each browser. `browser` is filled in before the first test runs. */
export function inEachBrowser(title, declare, names = BROWSERS) {
  for (const name of names) {
    describe(`${title} in ${name}`, () => {
      const browser = { name };
      before(async () => Object.assign(browser, await launch(name)));
      after(() => browser.close?.());
      declare(browser);
    });
  }
}
