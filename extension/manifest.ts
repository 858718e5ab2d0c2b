export type Browser = "chromium" | "firefox";

const icons: Record<string, string> = Object.fromEntries(
  [16, 32, 48, 128].map((size) => [size, `icons/${size}.png`]),
);

const particular: Record<Browser, object> = {
  chromium: {
    background: { service_worker: "background.js" },
    // Otherwise a private window's audit opens in an ordinary one, and its address reaches the history.
    incognito: "split",
    optional_permissions: ["webRequest"],
    // Lets a page travel to the popup as bytes, not as JSON.
    message_serialization: "structured_clone",
    minimum_chrome_version: "148",
  },
  firefox: {
    background: { scripts: ["background.js"] },
    optional_permissions: ["webRequest", "webRequestBlocking"],
    browser_specific_settings: {
      gecko: {
        id: "unbang@unbang.invalid",
        strict_min_version: "153.0",
        data_collection_permissions: { required: ["none"] },
      },
    },
  },
};

export function manifest(browser: Browser, version: string): object {
  return {
    manifest_version: 3,
    name: "unbang",
    version,
    description:
      "Finds a site's hash-bang (#!) links, maps each to a real path, writes the fix and checks it.",
    icons,
    action: {
      default_title: "Check this page for #! links",
      default_icon: icons,
      default_popup: "popup.html",
    },
    commands: { _execute_action: { suggested_key: { default: "Alt+Shift+U" } } },
    // Network rules and `webRequest` are used only in the tabs that render a site's pages. See browser/stage-network.ts.
    permissions: ["activeTab", "scripting", "storage", "declarativeNetRequestWithHostAccess"],
    // Asked for one site at a time, when the user starts a site audit or Verify.
    optional_host_permissions: ["http://*/*", "https://*/*"],
    content_security_policy: { extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'" },
    ...particular[browser],
  };
}
