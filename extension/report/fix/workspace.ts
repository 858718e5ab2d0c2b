// One site's route map: made from the page, changed by the user, and kept in the browser.

import { connect, type PageReading } from "../../browser/page-connection";
import {
  type Access,
  checkTab,
  Driver,
  type ForecastView,
  fixChoices,
  MapEditor,
  type MapView,
} from "../../core";
import { messageOf } from "../../views/errors";
import { type Baseline, findBaseline } from "./baseline";
import { runningRouters } from "./router-probe";

function readPage(tab: { id: number; url?: string }): Promise<PageReading | undefined> {
  return new Promise((resolve) => {
    connect(tab, (state) => {
      if (!("reading" in state)) resolve(undefined);
      else if (state.reading.served.outcome !== "pending") resolve(state.reading);
    });
  });
}

/** What went wrong, as sentences. */
type Troubles = Partial<Record<"page" | "audit" | "storage", string>>;

const ROWS_PER_MS = 50;

function keyOf(url: string): string {
  return `map ${new URL(url).origin}`;
}

export class Workspace {
  view: MapView;
  forecast: ForecastView;
  /** What the user allowed for this site, while this tab is open. */
  access: Access = {};
  /** The line of the GETs that are under way. */
  asking?: Driver;
  onChange = (): void => {};
  /** Off while a stored map that cannot be read would be lost. */
  private mayStore = true;
  private stored?: string;
  private keeping?: ReturnType<typeof setTimeout>;
  private forecasting?: ReturnType<typeof setTimeout>;
  private readonly key: string;
  /** Those that work on the same map, and would otherwise undo each other's changes. */
  private readonly otherTabs: BroadcastChannel;

  static async open(url: string, tabId: number, root: string | undefined): Promise<Workspace> {
    const { origin } = new URL(url);
    const tab = await chrome.tabs.get(tabId).catch(() => undefined);
    const read = tab && (await readPage({ id: tabId, url: tab.url }));
    const reading = read && URL.parse(read.snapshot.url)?.origin === origin ? read : undefined;
    const page = reading && checkTab(reading.snapshot, reading.served).pages[0];
    const running = reading ? await runningRouters(tabId, fixChoices().mapBytes) : "";
    const troubles: Troubles = {};
    if (!page) troubles.page = "The page’s tab could not be read, so only routes from earlier are here.";
    else if (!page.source.rendered) troubles.page = page.notChecked.join(" ");

    // A tab that has gone may have been private, unless its site's map is on disk already.
    const isOnDisk = async () => (await chrome.storage.local.getKeys()).includes(keyOf(url));
    const isInPrivateWindow = chrome.extension.inIncognitoContext || Boolean(tab?.incognito);
    const isPrivate = isInPrivateWindow || (!tab && !(await isOnDisk()));
    const editor = new MapEditor({ url, root, page, running });
    let baseline: Baseline | undefined;
    try {
      baseline = await findBaseline(url);
      if (baseline) editor.setAudit(baseline.audit);
    } catch (error) {
      troubles.audit = `The site audit’s routes could not be read. ${messageOf(error)}`;
    }
    const workspace = new Workspace(url, editor, isPrivate, troubles, tab, baseline);
    await workspace.takeUpStored();
    return workspace;
  }

  private constructor(
    readonly url: string,
    readonly editor: MapEditor,
    readonly isPrivate: boolean,
    readonly troubles: Troubles,
    readonly tab?: chrome.tabs.Tab,
    /** The site audit from before the move. */
    public baseline?: Baseline,
  ) {
    this.key = keyOf(url);
    this.otherTabs = new BroadcastChannel(`${this.key} ${isPrivate}`);
    this.view = editor.view();
    this.forecast = editor.forecast();
  }

  private get area(): chrome.storage.StorageArea {
    return this.isPrivate ? chrome.storage.session : chrome.storage.local;
  }

  private async takeUpStored(): Promise<void> {
    this.stored = (await this.area.get<Record<string, string>>(this.key))[this.key];
    try {
      if (this.stored) this.editor.restore(this.stored);
      this.change((editor) => editor.fill());
    } catch (error) {
      this.mayStore = false;
      this.troubles.storage = `${messageOf(error)} Any earlier map of this site is unharmed, and changes are not kept until you load a map or start over.`;
      this.show();
    }
    addEventListener("pagehide", () => this.keeping && this.store());
    this.otherTabs.onmessage = ({ data }: MessageEvent<string>) => {
      this.editor.restore(data);
      this.stored = data;
      this.show();
    };
  }

  /** Takes up a recording that the user has just made. */
  adoptBaseline(baseline: Baseline): void {
    this.baseline = baseline;
    this.troubles.audit = undefined;
    this.editor.setAudit(baseline.audit);
    try {
      this.change((editor) => editor.fill());
    } catch (error) {
      this.troubles.audit = `The recording’s routes could not be added. ${messageOf(error)}`;
    }
    if (this.view.used > 0) void this.askSite();
  }

  /** Sends the few GETs of “Before you switch”. It needs access to the site. */
  async askSite(): Promise<void> {
    this.asking?.stop();
    const driver = new Driver(this.url, this.access);
    this.asking = driver;
    this.show();
    await this.editor.askSite(driver);
    if (this.asking === driver) this.asking = undefined;
    this.show();
  }

  /** Throws the core's message, with the map unchanged, if the core refuses. */
  change(edit: (editor: MapEditor) => void): void {
    edit(this.editor);
    this.show();
    this.keep();
  }

  /** Keeps what stands in a field that the user has not left yet. */
  type(edit: (editor: MapEditor) => void): void {
    edit(this.editor);
    this.keep();
  }

  private keep(): void {
    clearTimeout(this.keeping);
    this.keeping = setTimeout(() => this.store(), this.pause);
  }

  /** The wait before work that grows with the map, so that a long one keeps up with the keys. */
  private get pause(): number {
    return this.view.used / ROWS_PER_MS;
  }

  /** A change of the whole map. */
  replace(edit: (editor: MapEditor) => void): void {
    this.change((editor) => {
      edit(editor);
      this.mayStore = true;
    });
  }

  private show(): void {
    this.view = this.editor.view();
    this.onChange();
    clearTimeout(this.forecasting);
    this.forecasting = setTimeout(() => {
      this.forecast = this.editor.forecast();
      this.onChange();
    }, this.pause);
  }

  private async store(): Promise<void> {
    this.keeping = undefined;
    const draft = this.editor.draft();
    if (!this.mayStore || !draft || draft === this.stored) return;
    const before = this.troubles.storage;
    try {
      this.stored = draft;
      this.otherTabs.postMessage(draft);
      await this.area.set({ [this.key]: draft });
      this.troubles.storage = undefined;
    } catch (error) {
      this.troubles.storage = `The browser could not keep this map, so save it as a file: ${messageOf(error)}`;
    }
    if (before !== this.troubles.storage) this.onChange();
  }
}
