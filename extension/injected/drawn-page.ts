// Runs in a page that unbang draws, and reads it for the renderer.

import {
  ACTIVITY_EVENT,
  type Activity,
  type Exchanges,
  type Message,
  NAME_PREFIX,
  type PageState,
  TICK_EVENT,
} from "../browser/stage-protocol";
import { shadowRootOf } from "../content/shadow-root";
import { snapshot } from "../content/snapshot";
import { findTrees } from "../content/trees";

function activity(): Activity {
  let json = "";
  const take = (event: Event): void => {
    json = (event as CustomEvent<string>).detail;
  };
  addEventListener(ACTIVITY_EVENT, take, { once: true });
  dispatchEvent(new Event(TICK_EVENT));
  return JSON.parse(json);
}

function visibleText(): string {
  const parts = findTrees(document, shadowRootOf).trees.flatMap(({ document, shadowRoots }) => [
    document.body,
    ...shadowRoots.flatMap((root) => [...root.children].filter((child) => child.checkVisibility())),
  ]);
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text is no part of a screen
  return parts.map((part) => (part as HTMLElement | null)?.innerText ?? "").join("\n");
}

function state(): PageState {
  const now = activity();
  const loaded = document.readyState === "complete";
  return { ...now, loaded, blank: loaded && !visibleText().trim() };
}

function read(): Exchanges["read"][1] {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return {
    snapshot: snapshot(document, { shadowRootOf, byteLimit: PAGE_BYTE_LIMIT }),
    status: entry?.responseStatus ?? 0,
    title: document.title,
    text: visibleText().slice(0, PAGE_BYTE_LIMIT),
    failedScripts: activity().failedScripts,
    failedRequests: (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(
        ({ responseStatus, initiatorType }) =>
          responseStatus >= 400 && !["script", "other"].includes(initiatorType),
      )
      .map(({ name, responseStatus, initiatorType }) => ({
        url: name,
        status: responseStatus,
        isData: ["fetch", "xmlhttprequest"].includes(initiatorType),
      })),
  };
}

// Kept, as the page may rename its window.
const ownName = window.name;
if (ownName.startsWith(NAME_PREFIX)) {
  chrome.runtime.onMessage.addListener((message: Message, _sender, answer) => {
    if (message.name !== ownName) return;
    if (message.type === "state") answer(state());
    else if (message.type === "read") answer(read());
  });
}
