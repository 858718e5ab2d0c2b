// How an extension reaches a shadow root, even a closed one.

import type { ShadowRootOf } from "./trees";

export const shadowRootOf: ShadowRootOf = (element) =>
  BROWSER === "firefox"
    ? (element as HTMLElement & { openOrClosedShadowRoot: ShadowRoot | null }).openOrClosedShadowRoot
    : chrome.dom.openOrClosedShadowRoot(element);
