// Walks an app's routes with Crawlee, six pages at once, and prints how many it saw.

import { Configuration, log, PuppeteerCrawler } from "@crawlee/puppeteer";
import puppeteer from "puppeteer-core";

const [start, executablePath] = process.argv.slice(2);
log.setLevel(log.LEVELS.OFF);
const screens = new Set();
const args = ["--disable-background-networking", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
const crawler = new PuppeteerCrawler(
  {
    minConcurrency: 6,
    maxConcurrency: 6,
    launchContext: { launcher: puppeteer, launchOptions: { executablePath, args } },
    browserPoolOptions: { useFingerprints: false },
    async requestHandler({ page, request }) {
      await page.waitForNetworkIdle({ idleTime: 30 });
      screens.add(request.url);
      const urls = await page.$$eval("a[href]", (links) => links.map((link) => link.href));
      const routes = urls.filter((url) => url.startsWith(start) && /#[!/]/.test(url));
      await crawler.addRequests(routes.map((url) => ({ url, keepUrlFragment: true })));
    },
  },
  new Configuration({ persistStorage: false }),
);
await crawler.run([start]);
console.log(screens.size);
