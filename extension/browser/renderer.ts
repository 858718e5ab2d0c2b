// Renders addresses of one site, a few at once, each in a stage of its own.
//
//   const renderer = new Renderer(run.scope());   // after `askForSite`
//   await run.drive((url, watch) => renderer.render(url, watch));
//   await renderer.close();

import type { Activity, NotRendered, PageWatch, RenderedPage, SiteScope } from "../core";
import type { PageLine } from "./page-line";
import { hasSite, sitePatterns } from "./site-access";
import { sleep } from "./sleep";
import { Stage } from "./stage";
import { closeWithThisTab, removeStages } from "./stage-removal";

export interface RendererOptions {
  /** Renders in ordinary tabs, with the user's session. Only ever on the user's explicit choice. */
  asUser?: boolean;
  /** The audited tab, whose window tells which session is the user's. */
  tab?: chrome.tabs.Tab;
}

export type Rendering = RenderedPage | NotRendered;

/** After this many looks with no answer, the stage is asked what it shows. */
const SHORT_SILENCE = 3;
/** A frame that has loaded and leaves this many more unanswered shows the browser's error page. */
const SILENCES = 8;
const READ_MS = 5000;

/** Each renderer starts with an empty cache, cookie jar and storage. */
export class Renderer {
  private readonly stages = new Set<Stage>();
  private readonly idle: Stage[] = [];
  private readonly underWay = new Set<Promise<Rendering>>();
  private readonly closed = new AbortController();
  private scripts?: Promise<void>;
  private readonly scriptIds: string[] = [];
  /** Holds for every address. */
  private obstacle?: NotRendered;

  constructor(
    private readonly scope: SiteScope,
    private readonly options: RendererOptions = {},
  ) {
    addEventListener("pagehide", () => this.removeAll(), { signal: this.closed.signal });
  }

  /** Never rejects. */
  render(url: string, watch: PageWatch): Promise<Rendering> {
    const rendering = this.renderOnStage(url, watch).catch((): Rendering => "interrupted");
    this.underWay.add(rendering);
    return rendering.finally(() => this.underWay.delete(rendering));
  }

  /** Renderings under way end as interrupted. */
  async close(): Promise<void> {
    this.closed.abort();
    await this.removeAll();
    await Promise.all(this.underWay);
    await this.removeAll();
  }

  private async removeAll(): Promise<void> {
    const closings = [...this.stages].map((stage) => stage.close());
    await Promise.all([...closings, removeStages({ tabIds: [], scriptIds: this.scriptIds })]);
  }

  private async renderOnStage(url: string, watch: PageWatch): Promise<Rendering> {
    this.closed.signal.throwIfAborted();
    const stage = this.obstacle ?? this.idle.pop() ?? (await this.openStage(url));
    if (typeof stage === "string") return stage;
    const rendering = await this.follow(stage, await stage.show(url), watch);
    // A page stuck in a loop holds up its tab, and only a page that was read has left its storage empty.
    if (typeof rendering !== "string") {
      this.idle.push(stage);
      return rendering;
    }
    await this.drop(stage);
    return (await hasSite(this.scope.origin)) ? rendering : "interrupted";
  }

  private async follow(stage: Stage, line: PageLine, watch: PageWatch): Promise<Rendering> {
    let activity: Activity | undefined;
    let [heardAt, unanswered, silences] = [Date.now(), 0, 0];
    const late = sleep(this.scope.renderSeconds * 1000 + READ_MS);
    for (;;) {
      this.closed.signal.throwIfAborted();
      const move = watch.next(activity, line.documents);
      if (move.do === "give-up") return move.why;
      if (move.do === "read") {
        const page = await Promise.race([line.ask("read", { forgets: !stage.asUser }), sleep(READ_MS)]);
        return page ?? "timed-out";
      }
      const { afterMs, orders } = move;
      await stage.network.release(orders.postsTo);
      if (afterMs > 0) await Promise.race([sleep(afterMs), line.atRest()]);
      // A script that arrives during the look has not run yet.
      const [askedAt, loading] = [Date.now(), stage.network.openRequests()];
      activity = await Promise.race([line.ask("look", { orders }), late]);
      activity?.requests.push(...loading, ...stage.network.openRequests());
      if (activity) [heardAt, unanswered, silences] = [askedAt, 0, 0];
      else if (++unanswered > SHORT_SILENCE)
        silences = (await Promise.race([stage.hasLoaded(heardAt), late])) ? silences + 1 : 0;
      if (silences > SILENCES) return "not-loaded";
    }
  }

  private async openStage(url: string): Promise<Stage | NotRendered> {
    if (!(await hasSite(this.scope.origin))) return "interrupted";
    this.scripts ??= this.registerScripts();
    await this.scripts;
    const { asUser = false, tab } = this.options;
    // Not the window in front, which may not be private when this one is.
    const windowId = (asUser && tab?.windowId) || (await chrome.windows.getCurrent()).id;
    const { id } = await chrome.tabs.create({ url: Stage.firstAddress(asUser), windowId, active: false });
    const stage = new Stage(id as number, this.scope, asUser);
    this.stages.add(stage);
    await closeWithThisTab({ tabIds: [...this.stages].map(({ tabId }) => tabId), scriptIds: this.scriptIds });
    this.closed.signal.throwIfAborted();
    const obstacle = await stage.prepare(url);
    if (obstacle === "no-isolation") this.obstacle = obstacle;
    if (obstacle) await this.drop(stage);
    return obstacle ?? stage;
  }

  private async drop(stage: Stage): Promise<void> {
    this.stages.delete(stage);
    await stage.close();
  }

  private registerScripts(): Promise<void> {
    const everywhere = { allFrames: true, runAt: "document_start", persistAcrossSessions: false } as const;
    const inPages = { ...everywhere, matches: sitePatterns(this.scope.origin) };
    const scripts: Omit<chrome.scripting.RegisteredContentScript, "id">[] = [
      { ...inPages, js: ["page-reader.js"] },
      { ...inPages, js: ["page-monitor.js"], world: "MAIN", matchOriginAsFallback: true },
    ];
    // Only a pattern for every site matches a blank tab. It gives no access to any of them.
    if (BROWSER === "firefox")
      scripts.push({ ...everywhere, matches: ["*://*/*"], matchOriginAsFallback: true, js: ["stage.js"] });
    const named = scripts.map((script) => ({ ...script, id: crypto.randomUUID() }));
    this.scriptIds.push(...named.map(({ id }) => id));
    return chrome.scripting.registerContentScripts(named as chrome.scripting.RegisteredContentScript[]);
  }
}
