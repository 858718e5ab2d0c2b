import parser from "./page/parser.mjs";
import served from "./page/served.mjs";
import { inEachBrowser } from "./support/browsers.mjs";

inEachBrowser("the served HTML and its parser", (browser) => {
  parser(browser);
  // Last, as it ends by changing the extension's settings.
  served(browser);
});
