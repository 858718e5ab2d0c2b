// An extension page's line to the content script in a tab.

import type { FromPage, LinkRef, Reveal, ToPage } from "../content/protocol";
import { requestServed } from "../content/served";
import type { Served, Snapshot } from "../core";

export type Obstacle = "browser-page" | "store" | "file-access" | "pdf" | "not-html" | "no-answer" | "left";

export interface PageReading {
  snapshot: Snapshot;
  served: Served;
  /** Whether highlighting was already on. */
  marked: boolean;
}

export type TabState = { reading: PageReading } | { obstacle: Obstacle };

export interface PageConnection {
  /** Marks these links, and those like them that the page adds later. */
  mark(links: LinkRef[]): void;
  unmark(): void;
  reveal(link: LinkRef): Promise<Reveal>;
}

/** A page busy in a script, or behind a dialog, never runs the content script. */
const SILENCE_MS = 15_000;

const STORES =
  /^https:\/\/(chromewebstore\.google\.com|chrome\.google\.com\/webstore|addons\.mozilla\.org)\//;

/** Where Chromium refuses, it also hides the address, and only its error tells the cases apart. */
function obstacleAt(url = "", error = ""): Obstacle {
  if (/\.pdf($|[?#])/i.test(url)) return "pdf";
  if (url.startsWith("file:") || (!url && error.includes("Cannot access contents"))) return "file-access";
  return STORES.test(url) || error.includes("gallery") ? "store" : "browser-page";
}

/**
 * Calls `update` with the live document and, once that call has settled, with its shadow roots and
 * frames, with the served HTML, and if the tab leaves the page.
 * With `follow`, it is also called whenever the page's links or address change.
 */
export function connect(
  tab: { id: number; url?: string },
  update: (state: TabState) => unknown,
  { follow = false } = {},
): PageConnection {
  let port: chrome.runtime.Port | undefined;
  let reading: PageReading | undefined;
  const awaitedReveals: ((result: Reveal) => void)[] = [];
  const silence = setTimeout(() => update({ obstacle: "no-answer" }), SILENCE_MS);

  const send = (message: ToPage): void => port?.postMessage(message);
  const stop = (obstacle: Obstacle): void => {
    clearTimeout(silence);
    port = undefined;
    update({ obstacle });
  };
  const addServed = (served: Served): void => {
    if (!reading || !port) return;
    reading = { ...reading, served };
    update({ reading });
  };
  const receive = (message: FromPage): void => {
    clearTimeout(silence);
    if (message.type === "snapshot") {
      const isFirst = !reading;
      reading = { ...message, served: reading?.served ?? { outcome: "pending" } };
      const shown = Promise.resolve(update({ reading }));
      if (isFirst) shown.then(() => send({ type: "go-on", follow }));
    } else if (message.type === "served") addServed(message.served);
    else if (message.type === "sandboxed") requestServed(message.url, message.loadedSize).then(addServed);
    else if (message.type === "revealed") awaitedReveals.shift()?.(message.result);
    else stop(message.contentType === "application/pdf" ? "pdf" : "not-html");
  };
  function call(): void {
    port = chrome.tabs.connect(tab.id, { frameId: 0 });
    port.onMessage.addListener(receive);
    port.onDisconnect.addListener(() => {
      // Read so that the browser does not log a page's move into its back-forward cache as an error.
      void chrome.runtime.lastError;
      stop("left");
    });
  }

  function inject(isFirstTry: boolean): void {
    const refused = (error?: Error): void => {
      // Some apps reload themselves as they start.
      if (!error?.message.includes("was removed")) stop(obstacleAt(tab.url, error?.message));
      else if (isFirstTry) inject(false);
      else stop("left");
    };
    chrome.scripting
      .executeScript({ target: { tabId: tab.id }, files: ["content.js"], injectImmediately: true })
      // Firefox does not reject on its own pages: it resolves with no result.
      .then(([result]) => (!result || "error" in result ? refused() : call()), refused);
  }
  inject(true);

  return {
    mark: (links) => send({ type: "mark", links }),
    unmark: () => send({ type: "unmark" }),
    reveal: (link) =>
      new Promise((resolve) => {
        awaitedReveals.push(resolve);
        send({ type: "reveal", link });
      }),
  };
}
