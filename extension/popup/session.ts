// One opening of the popup: reads the tab, has the core judge it, and keeps the badge and marks in step.

import type { Obstacle, PageConnection, PageReading, TabState } from "../browser/page-connection";
import type { LinkRef, Reveal } from "../content/protocol";
import { type Advised, adviseOnTab, coreReady, type Link, type Page, type Report, type Tone } from "../core";
import { messageOf } from "../views/errors";

export interface Results extends Advised {
  name: "results";
  page: Page;
  /** The served HTML is still being read. */
  pending: boolean;
  highlighted: boolean;
  root?: string;
  session: Session;
}

export type PopupState =
  Results | { name: "unreadable"; obstacle: Obstacle } | { name: "broken"; message: string };

/** What was asked for as soon as the popup opened. */
export interface Call {
  tab: chrome.tabs.Tab & { id: number };
  connection: PageConnection;
  savedRoot: Promise<string | undefined>;
  saveRoot(root: string | undefined): void;
}

const BADGE_COLORS: Record<Tone, string> = { green: "#17703a", amber: "#7a5200", red: "#b3124f" };

function refOf({ href, value, frame, indexes }: Link): LinkRef {
  return { value: value ?? href, frame, indexes };
}

export class Session {
  private readonly ready: Promise<unknown>;
  private latest?: TabState;
  private results?: Results;
  private root?: string;
  private highlighted?: boolean;
  private readonly awaitingWhole: ((report: Report) => void)[] = [];

  constructor(
    private readonly call: Call,
    private readonly show: (state: PopupState) => void,
  ) {
    const rootRead = call.savedRoot.then((root) => {
      this.root = root;
    });
    this.ready = Promise.all([coreReady, rootRead]);
  }

  /** Whether the page has yet to answer. */
  get isWaiting(): boolean {
    return !this.latest;
  }

  /** Settles once the state has been painted. */
  async receive(state: TabState): Promise<void> {
    this.latest = state;
    try {
      await this.ready;
      if (state !== this.latest) return;
      if ("reading" in state) {
        this.judge(state.reading, this.root);
        return await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      }
      this.show({ name: "unreadable", obstacle: state.obstacle });
      this.setBadge("");
    } catch (error) {
      this.show({ name: "broken", message: messageOf(error) });
    }
  }

  private judge({ snapshot, served, marked }: PageReading, root: string | undefined): void {
    if (!/^(https?|file):/.test(snapshot.url)) {
      this.show({ name: "unreadable", obstacle: "browser-page" });
      return;
    }
    const { report, advice } = adviseOnTab(snapshot, served, root);
    const page = report.pages[0] as Page;
    const pending = served.outcome === "pending";
    this.root = root;
    this.highlighted ??= marked;
    const { highlighted } = this;
    this.results = { name: "results", report, advice, page, pending, highlighted, root, session: this };
    this.show(this.results);
    if (!pending || advice.situation !== "unknown") this.setBadge(advice.badge, BADGE_COLORS[advice.tone]);
    if (!pending) for (const give of this.awaitingWhole.splice(0)) give(report);
  }

  /** Waits for the served HTML, if that is still being read. */
  wholeReport(): Report | Promise<Report> {
    if (this.results && !this.results.pending) return this.results.report;
    return new Promise((resolve) => this.awaitingWhole.push(resolve));
  }

  private setBadge(text: string, color?: string): void {
    const tabId = this.call.tab.id;
    const changes = [chrome.action.setBadgeText({ tabId, text })];
    if (color) changes.push(chrome.action.setBadgeBackgroundColor({ tabId, color }));
    // The tab may have closed.
    Promise.allSettled(changes);
  }

  highlight(highlighted: boolean): void {
    if (!this.results) return;
    if (highlighted) this.call.connection.mark(this.results.page.links.map(refOf));
    else this.call.connection.unmark();
    this.highlighted = highlighted;
    this.show({ ...this.results, highlighted });
  }

  reveal(link: Link): Promise<Reveal> {
    return this.call.connection.reveal(refOf(link));
  }

  /** Throws the core's message if `root` is not a folder on this site. */
  setRoot(root: string | undefined): void {
    if (!this.latest || !("reading" in this.latest)) return;
    this.judge(this.latest.reading, root);
    this.call.saveRoot(root);
  }

  /** Opens one of the extension's full pages beside this tab, and tells it what was checked. */
  async openPage(name: "fix" | "audit"): Promise<void> {
    const query = new URLSearchParams({ tab: String(this.call.tab.id), url: this.results?.page.url ?? "" });
    if (this.root) query.set("root", this.root);
    await chrome.tabs.create({
      url: `${name}.html?${query}`,
      index: this.call.tab.index + 1,
      windowId: this.call.tab.windowId,
    });
    window.close();
  }
}
