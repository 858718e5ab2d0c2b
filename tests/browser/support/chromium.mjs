import { resolve } from "node:path";
import puppeteer from "puppeteer-core";
import { program } from "./programs.mjs";
import { View } from "./view.mjs";
import { until } from "./wait.mjs";

const ONLY_LOOPBACK =
  "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.*";

/** Parts of the browser's own window that cost more to start than most tests do to run. */
const UNSEEN = [
  "--disable-gpu",
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI",
];

function viewOf(page) {
  return new View({
    page,
    run: (source) => page.evaluate(source),
    goto: (url) => page.goto(url),
    activate: () => page.bringToFront(),
    click: (selector) => page.click(selector),
    async keys(...keys) {
      for (const key of keys)
        await (key === "Paste"
          ? page.keyboard.press("v", { commands: ["Paste"] })
          : page.keyboard.press(key));
    },
    screenshot: (path) => page.screenshot({ path }),
    picture: () => page.screenshot({ encoding: "base64" }),
    setDark: (dark) =>
      page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: dark ? "dark" : "light" }]),
    close: () => page.close(),
  });
}

/** `offline: false` is for a person at the demo; tests never reach past loopback. */
export async function launchChromium({
  downloads,
  extension = "dist/chromium",
  headless = true,
  offline = true,
  ...options
}) {
  const browser = await puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? program("chromium", "google-chrome"),
    headless,
    pipe: true,
    enableExtensions: true,
    defaultViewport: null,
    acceptInsecureCerts: offline,
    downloadBehavior: downloads && { policy: "allow", downloadPath: downloads },
    // Users' browsers slow background tabs down, so tests must too.
    ignoreDefaultArgs: [
      "--disable-background-timer-throttling",
      "--disable-backgrounding-occluded-windows",
      "--disable-renderer-backgrounding",
    ],
    args: [
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ...(offline ? [ONLY_LOOPBACK] : []),
      ...["--disable-background-networking", "--disable-component-update", "--disable-quic"],
      ...(headless ? UNSEEN : []),
      ...["--window-size=1280,900", "--screen-info={1400x1000}"],
    ],
    ...options,
  });

  async function onExtensionsPage(action, ...args) {
    const page = await browser.newPage();
    // Any file of that page has its API, and the page itself takes a second to start.
    await page.goto("chrome://extensions/strings.m.js");
    await page.evaluate(action, ...args);
    await page.close();
  }
  const configure = (extensionId, settings) =>
    onExtensionsPage((update) => chrome.developerPrivate.updateExtensionConfiguration(update), {
      extensionId,
      ...settings,
    });
  async function install(folder) {
    const id = await browser.installExtension(resolve(folder));
    await configure(id, { pinnedToToolbar: true });
    return id;
  }

  const id = await install(extension);
  /** For settings that unload the extension. */
  async function reconfigure(settings) {
    await onExtensionsPage(() =>
      chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true }),
    );
    const isWorker = (target) => target.url() === `chrome-extension://${id}/background.js`;
    const worker = await browser.waitForTarget(isWorker);
    await configure(id, settings);
    await browser.waitForTarget((target) => target !== worker && isWorker(target));
  }
  const taken = new WeakSet();
  async function extensionPage(name, extensionId = id) {
    const isNew = (target) =>
      !taken.has(target) && target.url().startsWith(`chrome-extension://${extensionId}/${name}`);
    const target = await browser.waitForTarget(isNew);
    taken.add(target);
    const view = viewOf(await target.asPage());
    await until(() =>
      view.evaluate(() => location.protocol === "chrome-extension:" && document.readyState === "complete"),
    );
    return view;
  }

  return {
    name: "chromium",
    puppeteer: browser,
    id,
    install,
    reconfigure,
    async stopWorker(extensionId = id) {
      const target = browser
        .targets()
        .find((target) => target.url() === `chrome-extension://${extensionId}/background.js`);
      if (!target) return;
      // Puppeteer's own way stops it while attached, which at times leaves it unable to wake.
      const [page] = await browser.pages();
      const session = await page.createCDPSession();
      await session.send("ServiceWorker.enable");
      await session.send("ServiceWorker.stopAllWorkers");
      await session.detach();
      await until(() => !browser.targets().includes(target), "the worker to stop");
    },
    extensionPage,
    extensionUrl: (path) => `chrome-extension://${id}/${path}`,
    async open(url) {
      const tab = viewOf(await browser.newPage());
      taken.add(tab.page.target());
      await tab.goto(url);
      return tab;
    },
    async openPrivate(url) {
      await reconfigure({ incognitoAccess: true });
      const opener = await this.open(this.extensionUrl("popup.html"));
      await opener.evaluate((url) => chrome.windows.create({ url, incognito: true }), url);
      const tab = viewOf(await (await browser.waitForTarget((target) => target.url() === url)).page());
      await tab.waitFor(() => document.readyState === "complete");
      return tab;
    },
    async clickIcon(tab, extensionId = id) {
      await tab.activate();
      await (await browser.extensions()).get(extensionId).triggerAction(tab.page);
      return extensionPage("popup.html", extensionId);
    },
    /** Makes the site's permission prompt answer yes. */
    allowSite: (pattern) =>
      onExtensionsPage((id, pattern) => chrome.developerPrivate.addHostPermission(id, pattern), id, pattern),
    close: () => browser.close(),
  };
}
