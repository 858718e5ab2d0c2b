import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";

const isReport = new Ajv({ validateFormats: false }).compile(
  JSON.parse(readFileSync("docs/report.schema.json")),
);

/** Parses a report and holds it to the published schema. */
export function validReport(json) {
  const report = JSON.parse(json);
  assert.ok(isReport(report), JSON.stringify(isReport.errors));
  return report;
}

export async function savedReport(browser, view) {
  return validReport(await browser.download(view, "JSON"));
}

/** Clicks the icon, and gives the page's entry in the JSON report. */
export async function checkedPage(browser, tab) {
  const popup = await browser.check(tab);
  const { pages } = await savedReport(browser, popup);
  await popup.close();
  return pages[0];
}

/** Opens an address, checks it and closes it. */
export async function checkedAddress(browser, url) {
  const tab = await browser.open(url);
  const page = await checkedPage(browser, tab);
  await tab.close();
  return page;
}

/** `{ href: [served, rendered] }` */
export function sides(page) {
  return Object.fromEntries(page.links.map((link) => [link.href, [link.served, link.rendered]]));
}
