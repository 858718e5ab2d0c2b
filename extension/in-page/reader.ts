// Runs apart from a rendered page's scripts. It passes on the core's orders, and reads the page.

import { snapshot } from "../content/snapshot";
import { findTrees, type ShadowRootOf, type Trees } from "../content/trees";
import type { Activity, OpenRequest, Orders, RenderedPage } from "../core";
import { all, contentOf, visibleText } from "./content";
import { isEmptyMount, mainArea } from "./main-area";
import { ANSWER_EVENT, ASK_EVENT, type Monitored, type Question, REST_EVENT } from "./protocol";

/** Enough to tell a blank or a waiting screen. */
const GLANCE_CHARACTERS = 4000;

/** Throws where no monitor runs, as on the browser's error page. */
function ask(question: Question): Monitored {
  let json = "";
  const take = (event: Event): void => {
    json = (event as CustomEvent<string>).detail;
  };
  addEventListener(ANSWER_EVENT, take, { once: true });
  dispatchEvent(new CustomEvent(ASK_EVENT, { detail: JSON.stringify(question) }));
  return JSON.parse(json);
}

export class Reader {
  private readonly imagesFirstSeen = new WeakMap<Element, number>();
  private mounts: string[] = [];

  constructor(
    private readonly shadowRootOf: ShadowRootOf,
    private readonly byteLimit: number,
  ) {}

  private trees(): Trees[] {
    return findTrees(document, this.shadowRootOf).trees;
  }

  /** Ends when the page next comes to rest, or has something to send. */
  atRest(): Promise<unknown> {
    return new Promise((resolve) => addEventListener(REST_EVENT, resolve, { once: true }));
  }

  look({ release, refuse, skipMs, click, mounts, wantsText }: Orders): Activity {
    this.mounts = mounts;
    const link = click === null ? undefined : this.linkTo(click);
    link?.removeAttribute("ping");
    link?.click();
    const { requests, writes, timers, quietMs, hasUnseenWork } = ask({ release, refuse, skipMs });
    return {
      isLoaded: document.readyState === "complete",
      requests: [...requests, ...this.loadingImages()],
      writes,
      timers,
      quietMs: link ? 0 : quietMs,
      hasUnseenWork,
      text: wantsText ? visibleText(this.trees()).slice(0, GLANCE_CHARACTERS).toWellFormed() : null,
      hasEmptyMount: wantsText && requests.length > 0 && isEmptyMount(mainArea(mounts)),
      missedClick: click !== null && !link,
    };
  }

  private linkTo(href: string): HTMLElement | undefined {
    return all<HTMLElement>(this.trees(), "a[href]").find((link) => link.getAttribute("href") === href);
  }

  private loadingImages(): OpenRequest[] {
    const isAwaited = (image: HTMLImageElement): boolean =>
      !image.complete && image.loading !== "lazy" && image.src.startsWith(`${origin}/`);
    return [...document.images].filter(isAwaited).map((image) => {
      const firstSeen = this.imagesFirstSeen.get(image) ?? performance.now();
      this.imagesFirstSeen.set(image, firstSeen);
      return { url: image.src, ageMs: performance.now() - firstSeen, repeats: 0 };
    });
  }

  /** After this the page does nothing more. */
  read(): RenderedPage {
    const { dataRequests, failedScripts, hasThrown, serviceWorker } = ask({ retire: true });
    const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const { shadowRootOf, byteLimit } = this;
    const trees = this.trees();
    return {
      snapshot: snapshot(document, { shadowRootOf, byteLimit }),
      status: entry?.responseStatus ?? 0,
      title: document.title,
      text: visibleText(trees).slice(0, byteLimit),
      content: { ...contentOf(trees, failedScripts), serviceWorker },
      requests: dataRequests,
      main: mainArea(this.mounts),
      hasThrown,
      asksForPassword: all(trees, "input[type=password i]").some((field) => field.checkVisibility()),
    };
  }

  /** Otherwise the next route would be a change of fragment, which loads nothing. */
  stepAside(): void {
    history.replaceState(null, "", `${origin}/unbang-leaves`);
  }

  /** Loads an address afresh in the page's place, as if it had been typed. */
  leaveFor(url: string): void {
    const policy = Object.assign(document.createElement("meta"), {
      name: "referrer",
      content: "no-referrer",
    });
    (document.head ?? document.documentElement).append(policy);
    this.stepAside();
    ask({ leaveFor: url });
  }

  /** Empties the site's storage, so that the next page starts as a new visitor's. Never in the user's session. */
  async forget(): Promise<void> {
    localStorage.clear();
    sessionStorage.clear();
    for (const { name } of await indexedDB.databases()) if (name) indexedDB.deleteDatabase(name);
  }
}
