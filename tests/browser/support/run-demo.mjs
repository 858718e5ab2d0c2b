// `./build.sh run`: the demo shop in a browser that has the extension.

import { launch } from "./browsers.mjs";
import { serve } from "./site.mjs";

const hasDisplay =
  process.platform !== "linux" || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
const site = await serve({ "/": { folder: "dist/www/demo" }, "/checker": { folder: "dist/www" } });
const browser = await launch(
  "chromium",
  hasDisplay ? { headless: false, offline: false, downloads: undefined } : {},
);
const tab = await browser.open(`${site.origin}/`);

if (hasDisplay) {
  console.log(`The demo shop is at ${site.origin}/ and the web checker at ${site.origin}/checker/`);
  console.log("Click the unbang icon in the toolbar. Close the browser to stop.");
  await new Promise((closed) => browser.puppeteer.once("disconnected", closed));
} else {
  console.log("There is no display, so the demo shop is checked headless.\n");
  console.log(String(await browser.download(await browser.check(tab), "Markdown")));
}
await browser.close();
site.close();
