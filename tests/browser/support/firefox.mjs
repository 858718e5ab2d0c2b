import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { program } from "./programs.mjs";
import { View } from "./view.mjs";
import { until } from "./wait.mjs";

const PREFERENCES = {
  // Only literal addresses can be reached, and tests name only loopback ones.
  "network.dns.disabled": true,
  "network.dns.localDomains": "shop.test,www.shop.test",
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "extensions.webextOptionalPermissionPrompts": false,
  "browser.download.folderList": 2,
  "browser.download.alwaysOpenPanel": false,
  "browser.download.always_ask_before_handling_new_types": false,
  // Work that no test sees.
  "dom.ipc.processPrelaunch.enabled": false,
  "browser.pagethumbnails.capturing_disabled": true,
  "places.history.enabled": false,
  "toolkit.storage.synchronous": 0,
};

const POPUP = `Services.wm.getMostRecentWindow("navigator:browser").document.querySelector("browser.webextension-popup-browser")`;

/** WebDriver's codes for the keys that are held down together. */
const KEYS = { Tab: ["\ue004"], Enter: ["\ue006"], Space: [" "], Paste: ["\ue009", "v"] };

function strokesOf(key) {
  return ["keyDown", "keyUp"].flatMap((type) => KEYS[key].map((value) => ({ type, value })));
}

export async function launchFirefox({ downloads, extension = "dist/firefox", preferences = {} }) {
  // The system picks each port as it is opened, so test files can run side by side.
  const ports = ["--port", "--websocket-port", "--marionette-port"].flatMap((option) => [option, "0"]);
  const driver = spawn(program("geckodriver"), [...ports, "--allow-system-access"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.once("exit", () => driver.kill());
  let port;
  driver.stdout.on("data", (log) => {
    port ??= /Listening on [\d.]+:(\d+)/.exec(log)?.[1];
  });
  let session = "";
  async function command(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${session}${path}`, {
      method,
      headers: { "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  const post = (path, body = {}) => command("POST", path, body);

  await until(() => port && command("GET", "/status"), "geckodriver");
  const prefs = { ...PREFERENCES, "browser.download.dir": downloads, ...preferences };
  const options = {
    binary: process.env.FIREFOX ?? program("firefox-esr"),
    args: ["-headless", "--width=1280", "--height=900"],
    prefs,
  };
  const capabilities = {
    acceptInsecureCerts: true,
    timeouts: { script: 120_000 },
    "moz:firefoxOptions": options,
  };
  session = `/session/${(await post("/session", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;
  const id = await post("/moz/addon/install", {
    path: resolve(extension),
    temporary: true,
    allowPrivateBrowsing: true,
  });
  const widget = id.toLowerCase().replace(/[^a-z0-9_-]/g, "_");
  const firstTab = await command("GET", "/window");

  let currentContext;
  async function inContext(context, action) {
    if (context !== currentContext) await post("/moz/context", { context });
    currentContext = context;
    return action();
  }
  const script = (source, ...args) => post("/execute/sync", { script: source, args });
  const inChrome = (source, ...args) => inContext("chrome", () => script(source, ...args));
  await inChrome(`CustomizableUI.addWidgetToArea("${widget}-browser-action", CustomizableUI.AREA_NAVBAR)`);
  const base = await inChrome(`return WebExtensionPolicy.getByID(arguments[0]).getURL("")`, id);

  let current = firstTab;
  const taken = new Set([firstTab]);
  async function select(handle) {
    await inContext("content", () => post("/window", { handle }));
    current = handle;
  }
  /** WebDriver brings a tab to the front to work in it. */
  async function inTab(handle, action) {
    if (current !== handle) await select(handle);
    return inContext("content", action);
  }
  function tabView(handle) {
    taken.add(handle);
    return new View({
      run: (source) => inTab(handle, () => script(`return ${source}`)),
      goto: (url) => inTab(handle, () => post("/url", { url })),
      activate: () => select(handle),
      /** A real click, for what needs a user's gesture. */
      click: (selector) =>
        inTab(handle, async () => {
          const element = await post("/element", { using: "css selector", value: selector });
          await post(`/element/${Object.values(element)[0]}/click`);
        }),
      screenshot: async (path) =>
        writeFileSync(path, await inTab(handle, () => command("GET", "/screenshot")), "base64"),
      picture: () => inTab(handle, () => command("GET", "/screenshot")),
      async close() {
        await inTab(handle, () => command("DELETE", "/window"));
        await select(firstTab);
      },
    });
  }

  /** The popup is no WebDriver window, so scripts reach it through Marionette's own actor. */
  const popup = new View({
    run: (source) =>
      inChrome(
        `return ${POPUP}.browsingContext.currentWindowGlobal.getActor("MarionetteCommands").executeScript(arguments[0], [], {})`,
        `return ${source}`,
      ),
    async keys(...keys) {
      // After WebDriver's click on the icon, the window's own focus is not in the popup.
      await inChrome(`${POPUP}.focus()`);
      await post("/actions", { actions: [{ type: "key", id: "keys", actions: keys.flatMap(strokesOf) }] });
    },
    async screenshot(path) {
      const draw = `return ${POPUP}.browsingContext.currentWindowGlobal.drawSnapshot(null, 1, "white").then((image) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
        canvas.getContext("2d").drawImage(image, 0, 0);
        return canvas.toDataURL().split(",")[1];
      })`;
      writeFileSync(path, await inChrome(draw), "base64");
    },
    async close() {
      await inChrome(`${POPUP}?.closest("panel").hidePopup()`);
      await until(() => inChrome(`return !${POPUP}`), "the popup to close");
    },
  });

  return {
    name: "firefox",
    inChrome,
    extensionUrl: (path) => base + path,
    async extensionPage(name) {
      const find = async () => {
        for (const handle of await inContext("content", () => command("GET", "/window/handles"))) {
          if (taken.has(handle)) continue;
          if ((await inTab(handle, () => command("GET", "/url"))).startsWith(base + name))
            return tabView(handle);
        }
      };
      return until(find, name);
    },
    async open(url) {
      const tab = tabView((await inContext("content", () => post("/window/new", { type: "tab" }))).handle);
      await tab.goto(url);
      return tab;
    },
    async openPrivate(url) {
      const handles = () => inContext("content", () => command("GET", "/window/handles"));
      const before = await handles();
      await inChrome("OpenBrowserWindow({ private: true })");
      const tab = tabView(
        await until(async () => (await handles()).find((handle) => !before.includes(handle))),
      );
      // The window loads its own first page a moment later, over any other.
      await tab.waitFor(
        () => location.href === "about:privatebrowsing" && document.readyState === "complete",
      );
      await tab.goto(url);
      return tab;
    },
    async clickIcon(tab) {
      await tab.activate();
      await inContext("chrome", async () => {
        const icon = await post("/element", { using: "css selector", value: `#${widget}-BAP` });
        await post(`/element/${Object.values(icon)[0]}/click`);
      });
      await until(() => inChrome(`return ${POPUP}?.closest("panel").state === "open"`), "the popup");
      await popup.waitFor(() => document.readyState === "complete");
      return popup;
    },
    /** The preferences already answer every permission prompt with yes. */
    async allowSite() {},
    async close() {
      await command("DELETE", "").finally(() => driver.kill());
    },
  };
}
