// A stage: a background tab that pages are rendered in, one after another. This is how each browser
// keeps it from the user's session.
//
// Chromium gives a `credentialless` frame empty cookies and storage, which end with its tab.
//
// Firefox has no such frame, but files a frame's cookies and storage under the tab's own site. A blank
// tab goes to a `blob:` address of its own making, which is a new site each time. (It cannot stay
// blank: requests under a blank tab carry the user's cookies.) No extension can script that page, so
// the stage is a frame in it: a page of the audited site, never parsed.

import type { NotRendered, SiteScope } from "../core";
import { PageLine } from "./page-line";
import { sleep } from "./sleep";
import { StageNetwork } from "./stage-network";
import { BLANK_TAB, type Exchanges } from "./stage-protocol";
import { removeStages } from "./stage-removal";

const PATIENCE_MS = 15_000;

export class Stage {
  readonly network: StageNetwork;
  private line?: PageLine;
  private readonly closed = new AbortController();

  constructor(
    readonly tabId: number,
    private readonly scope: SiteScope,
    readonly asUser: boolean,
  ) {
    this.network = new StageNetwork(tabId, scope, this.closed.signal);
  }

  /** Where the tab of a stage is to open. */
  static firstAddress(asUser: boolean): string {
    return asUser ? "about:blank" : BROWSER === "firefox" ? BLANK_TAB : "blank.html";
  }

  /** Gives the reason if pages cannot be rendered here. */
  async prepare(url: string): Promise<NotRendered | undefined> {
    await Promise.all([
      this.network.guard(!this.asUser),
      chrome.tabs.update(this.tabId, { autoDiscardable: false, muted: true }),
    ]);
    if (this.asUser) return this.enterSite();
    if (BROWSER === "firefox") {
      this.network.keepStageInert();
      await this.eventually(() => this.ask("begin", "", { url, sources: this.scope.policySources }));
    }
    const sharesSession = await this.eventually(() => this.ask("sharesSession", "", {}));
    if (sharesSession === undefined) return "not-loaded";
    // Firefox's separation is a setting. Chromium's is the frame's own, whatever the stage says.
    return sharesSession && BROWSER === "firefox" ? "no-isolation" : undefined;
  }

  /** A window's name does not follow it to another site. So the tab first goes to an address that runs no app. */
  private async enterSite(): Promise<NotRendered | undefined> {
    await this.network.keepTabInert();
    await chrome.tabs.update(this.tabId, { url: `${this.scope.origin}/robots.txt` });
    return (await this.eventually(async () => {
      const { status, url } = await chrome.tabs.get(this.tabId);
      return (status === "complete" && url?.startsWith("http")) || undefined;
    }))
      ? undefined
      : "not-loaded";
  }

  /** Loads the address afresh. */
  async show(url: string): Promise<PageLine> {
    const [earlier, line] = [this.line, new PageLine()];
    this.line = line;
    earlier?.close();
    this.network.forgetRequests();
    // A frame costs more to make than to send elsewhere.
    if (!earlier?.leaveFor(url, line.name)) await this.showFirst(url, line.name);
    return line;
  }

  private async showFirst(url: string, name: string): Promise<void> {
    if (!this.asUser) return void (await this.ask("show", name, { url, sources: this.scope.policySources }));
    await chrome.scripting.executeScript({
      target: { tabId: this.tabId },
      injectImmediately: true,
      args: [url, name],
      func: (url, name) => {
        window.name = name;
        // A change of fragment alone would load nothing.
        history.replaceState(null, "", `${origin}/unbang-leaves`);
        location.replace(url);
      },
    });
  }

  /** Whether the browser has finished loading something in the stage since then. Throws if the tab has closed. */
  async hasLoaded(since: number): Promise<boolean> {
    const { status } = await chrome.tabs.get(this.tabId);
    return this.asUser ? status === "complete" : ((await this.ask("loadedAt", "", {})) ?? 0) >= since;
  }

  /** Gives nothing where no script answers. */
  ask<Type extends keyof Exchanges>(
    type: Type,
    name: string,
    details: Exchanges[Type][0],
  ): Promise<Exchanges[Type][1] | undefined> {
    const reply = chrome.tabs.sendMessage(this.tabId, { type, name, ...details });
    return reply.then((reply) => reply ?? undefined).catch(() => undefined);
  }

  /** Asks until there is a reply. Throws if the tab closes. */
  private async eventually<Reply>(ask: () => Promise<Reply | undefined>): Promise<Reply | undefined> {
    for (const deadline = performance.now() + PATIENCE_MS; performance.now() < deadline; await sleep(20)) {
      const reply = await ask();
      if (reply !== undefined) return reply;
      await chrome.tabs.get(this.tabId);
    }
  }

  async close(): Promise<void> {
    this.closed.abort();
    this.line?.close();
    await removeStages({ tabIds: [this.tabId], scriptIds: [] });
  }
}
