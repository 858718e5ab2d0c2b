// Draws addresses of one site with none of the user's cookies or storage, and never clicks or submits.
//
//   const renderer = new Renderer(siteUrl);   // after `coreReady` and `askForSite`
//   const rendering = await renderer.render(address);
//   await renderer.close();

import { framingAt, type NotDrawn, type Rendering, type SiteScope, siteScope } from "../core";
import { hasSite } from "./site-access";
import { Stage, sleep } from "./stage";
import { NAME_PREFIX, type PageState } from "./stage-protocol";

export interface RendererOptions {
  /** Draws in an ordinary tab, with the user's session. Only ever on the user's explicit choice. */
  asUser?: boolean;
  /** The audited tab, whose window tells which session is the user's. */
  tab?: chrome.tabs.Tab;
}

const POLL_MS = 25;
const QUIET_MS = 150;
/** How long a page may stay blank or keep changing, not counting the time that it waits for requests. */
const RESTLESS_MS = 3000;

function isSettled(state: PageState, idleMs: number): boolean {
  return idleMs > RESTLESS_MS || (state.timers === 0 && state.quietMs > QUIET_MS && !state.blank);
}

/** Each renderer starts with an empty cache, cookie jar and storage. */
export class Renderer {
  private readonly scope: SiteScope;
  private stage?: Stage;
  private isOnOrigin = false;
  /** Holds for every address. */
  private obstacle?: NotDrawn;
  private isClosed = false;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly site: string,
    private readonly options: RendererOptions = {},
  ) {
    this.scope = siteScope(site);
  }

  /** Loads the address afresh and waits until it settles. Calls take turns, and never reject. */
  render(url: string): Promise<Rendering> {
    const rendering = this.turn
      .then(() => this.draw(url))
      .catch(async (): Promise<Rendering> => {
        await this.dropStage();
        return { notDrawn: "interrupted" };
      });
    this.turn = rendering;
    return rendering;
  }

  /** A rendering under way ends as interrupted. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.dropStage();
    await this.turn;
    await this.dropStage();
  }

  private async dropStage(): Promise<void> {
    const { stage } = this;
    this.stage = undefined;
    this.isOnOrigin = false;
    await stage?.close();
  }

  private async draw(url: string): Promise<Rendering> {
    if (this.isClosed || !(await hasSite(this.site))) throw new Error("No access");
    if (!this.scope.origins.includes(new URL(url).origin)) return { notDrawn: "not-loaded" };
    const rendering = this.options.asUser ? await this.drawInSession(url) : await this.drawApart(url);
    // A page stuck in a loop holds up its tab.
    if ("notDrawn" in rendering && rendering.notDrawn === "timed-out") await this.dropStage();
    return rendering;
  }

  private async drawApart(url: string): Promise<Rendering> {
    const stage = this.stage ?? (await this.openApart());
    if (typeof stage === "string") return { notDrawn: stage };
    const name = NAME_PREFIX + crypto.randomUUID();
    await stage.ask("show", name, { url, sources: this.scope.policySources });
    const rendering = await this.settle(stage, name);
    if (!("notDrawn" in rendering) || rendering.notDrawn !== "not-loaded") return rendering;

    const framing = await framingAt(url);
    if (framing === "anyone") return rendering;
    if (framing === "nobody" || BROWSER === "firefox" || this.isOnOrigin)
      return { notDrawn: "frames-forbidden" };
    await this.dropStage();
    this.stage = await Stage.onOrigin(url);
    if (!this.stage) return { notDrawn: "needs-open-tab" };
    this.isOnOrigin = true;
    return this.drawApart(url);
  }

  private async openApart(): Promise<Stage | NotDrawn> {
    if (BROWSER === "firefox" && !this.obstacle && (await framingAt(this.site)) !== "anyone")
      this.obstacle = "frames-forbidden";
    if (this.obstacle) return this.obstacle;
    const stage = await Stage.apart(this.site, this.scope.policySources);
    this.stage = stage;
    const sharesSession = await this.poll(
      stage,
      () => stage.ask("sharesSession", ""),
      () => true,
    );
    // Firefox's separation is a setting. Chromium's is the frame's own, whatever the stage says.
    if (sharesSession === true && BROWSER === "firefox") this.obstacle = "no-isolation";
    else if (typeof sharesSession === "boolean") return stage;
    await this.dropStage();
    return this.obstacle ?? "not-loaded";
  }

  private async drawInSession(url: string): Promise<Rendering> {
    this.stage ??= await Stage.inSession(this.site, this.options.tab?.windowId);
    const name = NAME_PREFIX + crypto.randomUUID();
    await chrome.scripting.executeScript({
      target: { tabId: this.stage.tabId },
      injectImmediately: true,
      args: [url, name],
      func: (url, name) => {
        window.name = name;
        // A change of fragment alone would load nothing.
        if (url.split("#")[0] !== location.href.split("#")[0]) return location.replace(url);
        history.replaceState(null, "", url);
        location.reload();
      },
    });
    const rendering = await this.settle(this.stage, name);
    if ("notDrawn" in rendering) await this.dropStage();
    return rendering;
  }

  private async settle(stage: Stage, name: string): Promise<Rendering> {
    let [idleMs, wasIdle, lastPoll] = [0, false, 0];
    const isDone = (state: PageState): boolean => {
      const isIdle = state.loaded && state.requests === 0;
      if (isIdle && wasIdle) idleMs += performance.now() - lastPoll;
      [wasIdle, lastPoll] = [isIdle, performance.now()];
      return isIdle && isSettled(state, idleMs);
    };
    const outcome = await this.poll(stage, () => stage.ask("state", name), isDone);
    if (outcome === "not-loaded") return { notDrawn: outcome };
    const page = await Promise.race([stage.ask("read", name), sleep(RESTLESS_MS)]);
    if (page && !this.scope.origins.includes(new URL(page.snapshot.url).origin))
      return { notDrawn: "not-loaded" };
    return page ? { drawn: { ...page, settled: outcome !== "timed-out" } } : { notDrawn: "timed-out" };
  }

  /** Throws if the tab closes. */
  private async poll<Reply>(
    stage: Stage,
    ask: () => Promise<Reply | undefined>,
    isDone: (reply: Reply) => boolean,
  ): Promise<Reply | "not-loaded" | "timed-out"> {
    const deadline = performance.now() + this.scope.renderSeconds * 1000;
    const expiry = sleep(deadline - performance.now());
    let silences = 0;
    while (performance.now() < deadline) {
      const reply = (await Promise.race([ask(), expiry])) ?? undefined;
      if (reply !== undefined && isDone(reply)) return reply;
      if (reply === undefined) await chrome.tabs.get(stage.tabId);
      // A frame that has loaded and stays silent shows the browser's error page.
      const isSilent = reply === undefined && (await Promise.race([stage.ask("hasLoaded", ""), expiry]));
      silences = isSilent ? silences + 1 : 0;
      if (silences > 8) return "not-loaded";
      await sleep(POLL_MS);
    }
    return "timed-out";
  }
}
