// Access to one site. Await `coreReady` first.

import { siteScope } from "../core";

/** Firefox grants a pattern with a port, but then does not honour it. */
export function sitePatterns(url: string): string[] {
  const { origins } = siteScope(url);
  return origins.map((origin) => `${BROWSER === "firefox" ? origin.replace(/:\d+$/, "") : origin}/*`);
}

function needs(url: string): chrome.permissions.Permissions {
  const permissions = chrome.runtime.getManifest().optional_permissions ?? [];
  return { origins: sitePatterns(url), permissions: permissions as chrome.runtime.ManifestPermission[] };
}

/** Call it straight from a click in a tab, before any `await`: Firefox refuses it later. */
export function askForSite(url: string): Promise<boolean> {
  return chrome.permissions.request(needs(url));
}

export function hasSite(url: string): Promise<boolean> {
  return chrome.permissions.contains(needs(url));
}
