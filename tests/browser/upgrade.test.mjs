// A profile in which the first release stored an audit and a map, after the extension is updated in place.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch } from "../servers/support.mjs";
import { reportOf } from "./site/support.mjs";
import { BROWSERS, launch } from "./support/browsers.mjs";
import { rowsOf } from "./support/fix-tab.mjs";

/** The browser's storage, exactly as that release left it. */
const STORED = JSON.parse(readFileSync("tests/fixtures/storage-v1.json", "utf8"));

/** Runs in a page of the extension. */
async function store({ local, audits, batches, snapshots }) {
  await (window.wrappedJSObject ?? window).chrome.storage.local.set(local);
  const opening = indexedDB.open("audits", 1);
  opening.onupgradeneeded = () => {
    const database = opening.result;
    const stores = [
      database.createObjectStore("audits", { keyPath: "id" }),
      database.createObjectStore("batches", { autoIncrement: true }),
      database.createObjectStore("snapshots"),
    ];
    stores[1].createIndex("id", "id");
    for (const audit of audits) stores[0].add(audit);
    for (const batch of batches) stores[1].add(batch);
    for (const snapshot of snapshots) stores[2].add(snapshot, [audits[0].id, snapshot[0]]);
  };
  await new Promise((done) => Object.assign(opening, { onsuccess: done }));
  opening.result.close();
}

for (const name of BROWSERS) {
  test(`an update in ${name} keeps the saved audit and the map`, async (t) => {
    const manifest = JSON.parse(readFileSync(`dist/${name}/manifest.json`, "utf8"));
    const extension = scratch({ "earlier.html": "<!doctype html>" });
    cpSync(`dist/${name}`, extension, { recursive: true });
    const earlier = { ...manifest, version: "0.0.1", permissions: ["activeTab", "scripting", "storage"] };
    writeFileSync(join(extension, "manifest.json"), JSON.stringify(earlier));
    const browser = await launch(name, { extension });
    t.after(browser.close);
    const earlierPage = await browser.open(browser.extensionUrl("earlier.html"));
    await earlierPage.evaluate(store, STORED);
    await earlierPage.close();

    writeFileSync(join(extension, "manifest.json"), JSON.stringify(manifest));
    if (name === "chromium") await browser.install(extension);
    else
      await browser.inChrome(
        "return AddonManager.installTemporaryAddon(new FileUtils.File(arguments[0])).then(() => {})",
        extension,
      );
    const query = new URLSearchParams({ url: STORED.audits[0].header.start });
    const tab = await browser.open(browser.extensionUrl(`audit.html?${query}`));
    await tab.press("Open");
    const report = await reportOf(browser, tab);
    const essence = ({ verdict, score, pages, routes, leftovers, graph }) => ({
      ...{ verdict, score, leftovers, graph, routes },
      pages: pages.map(({ url, verdict, links, counts }) => ({ url, verdict, links, counts })),
    });
    assert.deepEqual(essence(report), essence(STORED.report));
    await tab.press("Fail /app/#!/phones/1→");
    assert.match(String(await browser.download(tab, "Save the snapshot")), /Phone 1 in detail/);

    const fix = await browser.open(browser.extensionUrl(`fix.html?${query}`));
    await fix.waitFor(() => document.querySelector(".routes tbody tr"));
    assert.deepEqual(await rowsOf(fix), STORED.rows);
  });
}
