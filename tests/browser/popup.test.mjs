// Starting a browser costs as much as many tests, so these share one.

import highlighting from "./page/highlight.mjs";
import popup from "./page/popup.mjs";
import webChecker from "./page/www.mjs";
import { inEachBrowser } from "./support/browsers.mjs";

inEachBrowser("the popup, Highlight and the web checker", (browser) => {
  for (const declare of [popup, highlighting, webChecker]) declare(browser);
});
