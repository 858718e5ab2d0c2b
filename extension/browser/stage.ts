// The background tab that pages are drawn in, and how each browser keeps it from the user's session.
//
// Chromium gives a `credentialless` frame empty cookies and storage, which end with its tab.
//
// Firefox has no such frame, but files a frame's cookies and storage under the tab's own site. A blank
// tab goes to a `blob:` address of its own making, which is a new site each time. (It cannot stay
// blank: requests under a blank tab carry the user's cookies.) No extension can script that page, so
// the stage is a frame in it: a page of the audited site, never parsed.

import { sitePatterns } from "./site-access";
import { BLANK_TAB, type Exchanges } from "./stage-protocol";
import { closeWithThisTab, removeStage } from "./stage-removal";

type Script = Omit<chrome.scripting.RegisteredContentScript, "id">;

export function sleep(milliseconds: number): Promise<undefined> {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}

/** Gives up quietly: whatever needed this then fails with its own reason. */
async function eventually(isDone: () => Promise<unknown>): Promise<void> {
  const deadline = performance.now() + 15_000;
  do await sleep(50);
  while (!(await isDone()) && performance.now() < deadline);
}

export class Stage {
  private constructor(
    readonly tabId: number,
    private readonly scriptIds: string[],
  ) {}

  private static async open(
    site: string,
    tab: chrome.tabs.CreateProperties,
    ...more: Script[]
  ): Promise<Stage> {
    const inPages = { matches: sitePatterns(site), allFrames: true, runAt: "document_start" } as const;
    const wanted: Script[] = [
      { ...inPages, js: ["drawn-page.js"] },
      { ...inPages, js: ["page-activity.js"], world: "MAIN" },
      ...more,
    ];
    const scripts = wanted.map((script) => ({
      ...script,
      id: crypto.randomUUID(),
      persistAcrossSessions: false,
    }));
    await chrome.scripting.registerContentScripts(scripts as chrome.scripting.RegisteredContentScript[]);
    // Not the window in front, which may not be private when this one is.
    const windowId = tab.windowId ?? (await chrome.windows.getCurrent()).id;
    const { id } = await chrome.tabs.create({ ...tab, windowId, active: false });
    const stage = new Stage(
      id as number,
      scripts.map((script) => script.id),
    );
    addEventListener("pagehide", () => stage.close(), { signal: stage.closed.signal });
    if (BROWSER === "firefox") await closeWithThisTab({ tabId: stage.tabId, scriptIds: stage.scriptIds });
    await chrome.tabs.update(id, { autoDiscardable: false, muted: true });
    return stage;
  }

  private readonly closed = new AbortController();

  /** A tab of another origin than the site's, so that a drawn page cannot reach into it. */
  static async apart(site: string, sources: string): Promise<Stage> {
    if (BROWSER === "chromium") return Stage.open(site, { url: "blank.html" });
    // Only a pattern for every site matches a blank tab. It gives no access to any of them.
    const matches = ["*://*/*"];
    const script: Script = {
      matches,
      matchOriginAsFallback: true,
      allFrames: true,
      runAt: "document_start",
      js: ["stage.js"],
    };
    const stage = await Stage.open(site, { url: BLANK_TAB }, script);
    blindfold(site, stage.tabId, stage.closed.signal);
    await eventually(() => stage.ask("begin", "", { url: site, sources }));
    return stage;
  }

  /**
   * For Chromium, where a site lets only its own pages frame it: an empty page of the site's origin,
   * made in one of its open tabs so that no request is sent.
   */
  static async onOrigin(url: string): Promise<Stage | undefined> {
    const [source] = await chrome.tabs.query({ url: `${new URL(url).origin}/*`, discarded: false });
    if (!source) return undefined;
    const [page] = await chrome.scripting.executeScript({
      target: { tabId: source.id as number },
      injectImmediately: true,
      func: () => URL.createObjectURL(new Blob(["<!doctype html>"], { type: "text/html" })),
    });
    const stage = await Stage.open(url, { url: page?.result });
    const target = { tabId: stage.tabId };
    await stage.loaded();
    await chrome.scripting.executeScript({ target, world: "MAIN", func: disarm });
    await chrome.scripting.executeScript({ target, files: ["stage.js"] });
    return stage;
  }

  /** An ordinary tab, with the user's cookies and storage. */
  static async inSession(site: string, windowId: number | undefined): Promise<Stage> {
    const stage = await Stage.open(site, { url: site, windowId });
    await stage.loaded();
    return stage;
  }

  private loaded(): Promise<void> {
    return eventually(async () => {
      const { status, url } = await chrome.tabs.get(this.tabId);
      // Firefox starts each tab on a blank page.
      return status === "complete" && url !== "about:blank";
    });
  }

  /** Gives nothing where no script answers. */
  ask<Type extends keyof Exchanges>(
    type: Type,
    name: string,
    details: Exchanges[Type][0] = {} as never,
  ): Promise<Exchanges[Type][1] | undefined> {
    return chrome.tabs.sendMessage(this.tabId, { type, name, ...details }).catch(() => undefined);
  }

  async close(): Promise<void> {
    this.closed.abort();
    await removeStage({ tabId: this.tabId, scriptIds: this.scriptIds });
  }
}

/**
 * Firefox's stage is loaded before anyone knows whether the user has turned the separation off. So it
 * sends no cookie, sets none, and is taken for plain text, which loads nothing more.
 */
function blindfold(site: string, tabId: number, until: AbortSignal): void {
  const { onBeforeSendHeaders, onHeadersReceived } = chrome.webRequest;
  const without = (names: RegExp, headers: chrome.webRequest.HttpHeader[] = []) =>
    headers.filter(({ name }) => !names.test(name));
  const send = ({ parentFrameId, requestHeaders }: chrome.webRequest.OnBeforeSendHeadersDetails) =>
    parentFrameId === 0 ? { requestHeaders: without(/^cookie$/i, requestHeaders) } : {};
  const receive = ({ parentFrameId, responseHeaders }: chrome.webRequest.OnHeadersReceivedDetails) => {
    const kept = without(/^(set-cookie|content-type|link|refresh|clear-site-data)$/i, responseHeaders);
    return parentFrameId === 0
      ? { responseHeaders: [...kept, { name: "Content-Type", value: "text/plain" }] }
      : {};
  };
  const frames = { urls: sitePatterns(site), tabId, types: ["sub_frame" as const] };
  onBeforeSendHeaders.addListener(send, frames, ["blocking", "requestHeaders"]);
  onHeadersReceived.addListener(receive, frames, ["blocking", "responseHeaders"]);
  until.addEventListener("abort", () => {
    onBeforeSendHeaders.removeListener(send);
    onHeadersReceived.removeListener(receive);
  });
}

/** A page of the same origin can reach `top`, whose cookies and storage are the user's. */
function disarm(): void {
  const doors: [object, string][] = [
    [window, "localStorage sessionStorage indexedDB caches cookieStore open"],
    [
      window,
      "fetch XMLHttpRequest WebSocket EventSource Image Worker SharedWorker BroadcastChannel navigator",
    ],
    [document, "cookie write writeln"],
  ];
  for (const [owner, names] of doors)
    for (const name of names.split(" ")) Object.defineProperty(owner, name, { value: undefined });
  const policy = {
    httpEquiv: "Content-Security-Policy",
    content: "default-src 'none'; frame-src *; form-action 'none'",
  };
  document.head.append(Object.assign(document.createElement("meta"), policy));
}
