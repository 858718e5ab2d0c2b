// The network of one of unbang's own tabs. Every rule here names that tab, and ends with it.

import type { OpenRequest, SiteScope } from "../core";
import { sitePatterns } from "./site-access";
import { SANDBOX } from "./stage-protocol";

type Rule = chrome.declarativeNetRequest.Rule;
type Loose<Part> = { [Key in keyof Part]?: unknown };

const HTTP_TYPES =
  "main_frame sub_frame object stylesheet script image font media xmlhttprequest other".split(" ");
const POLICY = "content-security-policy";

export class StageNetwork {
  /** No script in the page can tell of an `import()` or a style sheet that is under way. */
  private readonly loading = new Map<string, { url: string; started: number }>();
  private readonly released = new Set<string>();

  constructor(
    private readonly tabId: number,
    private readonly scope: SiteScope,
    private readonly until: AbortSignal,
  ) {
    const { onSendHeaders, onCompleted, onErrorOccurred } = chrome.webRequest;
    const filter = this.filter(["script", "stylesheet"]);
    const begin = ({ requestId, url }: { requestId: string; url: string }): undefined =>
      void this.loading.set(requestId, { url, started: performance.now() });
    const end = ({ requestId }: { requestId: string }): undefined => void this.loading.delete(requestId);
    onSendHeaders.addListener(begin, filter);
    for (const event of [onCompleted, onErrorOccurred]) event.addListener(end, filter);
    until.addEventListener("abort", () => {
      onSendHeaders.removeListener(begin);
      for (const event of [onCompleted, onErrorOccurred]) event.removeListener(end);
    });
  }

  private filter(types: `${chrome.webRequest.ResourceType}`[]): chrome.webRequest.RequestFilter {
    return { urls: sitePatterns(this.scope.origin), tabId: this.tabId, types };
  }

  openRequests(): OpenRequest[] {
    const now = performance.now();
    return [...this.loading.values()].map(({ url, started }) => ({ url, ageMs: now - started, repeats: 0 }));
  }

  forgetRequests(): void {
    this.loading.clear();
  }

  private add(
    rules: [action: Loose<Rule["action"]>, Loose<Rule["condition"]>, priority?: number][],
  ): Promise<void> {
    const addRules = rules.map(([action, condition, priority = 1]) => ({
      id: 1 + Math.floor(Math.random() * 2 ** 30),
      priority,
      action,
      condition: { ...condition, tabIds: [this.tabId] },
    }));
    return chrome.declarativeNetRequest.updateSessionRules({ addRules: addRules as Rule[] });
  }

  /**
   * The monitor holds back a page's writes. These rules catch its workers', which have no monitor. No rule
   * reaches a request to another site, so policies keep those from frames and workers.
   */
  guard(isInFrame: boolean): Promise<void> {
    const { origin, headers, policySources: site } = this.scope;
    const ownFrames = `frame-src ${site} blob: data:; object-src ${site}`;
    const forPages = isInFrame
      ? [
          { header: "x-frame-options", operation: "remove" },
          { header: POLICY, operation: "set", value: ownFrames },
        ]
      : [{ header: POLICY, operation: "append", value: `${ownFrames}; sandbox ${SANDBOX}` }];
    // Of all scripts, only a worker's heeds a policy.
    const forWorkers = [{ header: POLICY, operation: "set", value: `connect-src ${site} blob: data:` }];
    const requestHeaders = headers.map(([header, value]) => ({ header, value, operation: "set" }));
    // Headers are changed above a rule that allows a request, which would otherwise switch that off.
    const rules: Parameters<StageNetwork["add"]>[0] = [
      [{ type: "block" }, { excludedRequestMethods: ["get", "head", "options"], resourceTypes: HTTP_TYPES }],
      [{ type: "block" }, { resourceTypes: ["ping", "csp_report"] }],
      [
        { type: "modifyHeaders", responseHeaders: forPages },
        { resourceTypes: ["main_frame", "sub_frame"] },
        3,
      ],
      [{ type: "modifyHeaders", responseHeaders: forWorkers }, { resourceTypes: ["script"] }, 3],
    ];
    if (headers.length > 0)
      rules.push([
        { type: "modifyHeaders", requestHeaders },
        { urlFilter: `|${origin}/`, resourceTypes: HTTP_TYPES },
        3,
      ]);
    return this.add(rules);
  }

  /** Whatever robots.txt answers with, even the app's own page, is shown as text. */
  keepTabInert(): Promise<void> {
    const responseHeaders = [
      { header: "content-type", operation: "set", value: "text/plain" },
      { header: "location", operation: "remove" },
    ];
    const condition = { urlFilter: `|${this.scope.origin}/robots.txt|`, resourceTypes: ["main_frame"] };
    return this.add([[{ type: "modifyHeaders", responseHeaders }, condition, 3]]);
  }

  /** Lets POSTs out to addresses that the core has released one to. */
  async release(urls: string[]): Promise<void> {
    const fresh = [...new Set(urls.map((url) => url.split(/[?#]/)[0] as string))].filter(
      (url) => !this.released.has(url),
    );
    for (const url of fresh) this.released.add(url);
    if (fresh.length > 0)
      await this.add(
        fresh.map((url) => [{ type: "allow" }, { urlFilter: `|${url}^`, requestMethods: ["post"] }, 2]),
      );
  }

  /**
   * Firefox's stage is loaded before anyone knows whether the user has turned the separation off. So it
   * sends no cookie, sets none, and is taken for plain text, which loads nothing more.
   */
  keepStageInert(): void {
    const { onBeforeSendHeaders, onHeadersReceived } = chrome.webRequest;
    const without = (names: RegExp, headers: chrome.webRequest.HttpHeader[] = []) =>
      headers.filter(({ name }) => !names.test(name));
    const send = ({ parentFrameId, requestHeaders }: chrome.webRequest.OnBeforeSendHeadersDetails) =>
      parentFrameId === 0 ? { requestHeaders: without(/^cookie$/i, requestHeaders) } : {};
    const receive = ({ parentFrameId, responseHeaders }: chrome.webRequest.OnHeadersReceivedDetails) => {
      const unwanted = /^(set-cookie|content-type|link|refresh|clear-site-data|www-authenticate)$/i;
      const kept = without(unwanted, responseHeaders);
      return parentFrameId === 0
        ? { responseHeaders: [...kept, { name: "Content-Type", value: "text/plain" }] }
        : {};
    };
    onBeforeSendHeaders.addListener(send, this.filter(["sub_frame"]), ["blocking", "requestHeaders"]);
    onHeadersReceived.addListener(receive, this.filter(["sub_frame"]), ["blocking", "responseHeaders"]);
    this.until.addEventListener("abort", () => {
      onBeforeSendHeaders.removeListener(send);
      onHeadersReceived.removeListener(receive);
    });
  }
}
