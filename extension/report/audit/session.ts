// The state of the audit tab, and everything that its buttons do.

import { askForSite } from "../../browser/site-access";
import {
  type Access,
  type Additions,
  type AuditHeader,
  type Comparison,
  type Overview,
  type Settings,
  SiteAudit,
} from "../../core";
import { download, fileStem } from "../../views/download";
import { messageOf } from "../../views/errors";
import { fromFile, toFile } from "./files";
import { Run, whileAlone } from "./run";
import * as store from "./store";

export type Phase =
  | { name: "ready" }
  | { name: "running"; activity: string }
  | { name: "paused" }
  | { name: "results"; overview: Overview };

export interface Compared {
  earlier: AuditHeader;
  later: AuditHeader;
  changes: Comparison;
}

export class Session {
  readonly isPrivate = chrome.extension.inIncognitoContext;
  phase: Phase = { name: "ready" };
  error = "";
  history: store.Saved[] = [];
  historyError = "";
  compared?: Compared;
  id: string = crypto.randomUUID();
  audit: SiteAudit;
  header: AuditHeader;
  /** What the user allowed for the latest run. It holds for this audit while this tab shows it, and is never saved. */
  access: Access = {};
  /** As last entered, even if the core refused them. */
  settings: Settings;
  private run?: Run;
  private unsaved: Additions = { batches: [], snapshots: [] };
  /** In place of the disk, for a private window. */
  private readonly snapshots = new Map<string, string>();
  private afterRun: "paused" | "results" = "results";

  static async start(update: (session: Session) => void): Promise<void> {
    const query = new URLSearchParams(location.search);
    // The audited tab may have closed.
    const tab = await chrome.tabs.get(Number(query.get("tab") ?? 0)).catch(() => undefined);
    const session = new Session(query, tab, update);
    await session.manage(async () => {});
    const saved = session.history.find(({ id }) => id === query.get("audit"));
    if (saved) await session.open(saved);
    else session.remember(undefined);
  }

  private constructor(
    private readonly query: URLSearchParams,
    private readonly tab: chrome.tabs.Tab | undefined,
    private readonly update: (session: Session) => void,
  ) {
    this.audit = this.blankAudit();
    this.header = this.audit.header();
    this.settings = this.header.settings;
  }

  get url(): string {
    return this.query.get("url") ?? "";
  }

  get fixPage(): string {
    const query = new URLSearchParams(this.query);
    query.delete("audit");
    return `fix.html?${query}`;
  }

  private blankAudit(): SiteAudit {
    return SiteAudit.create(this.url, this.query.get("root"), new Date().toISOString());
  }

  /** In the tab's address, so that a reload or a restart of the browser comes back to this audit. */
  private remember(id: string | undefined): void {
    if (id) this.query.set("audit", id);
    else this.query.delete("audit");
    history.replaceState(null, "", `?${this.query}`);
  }

  private show(phase: Phase, error = ""): void {
    Object.assign(this, { phase, error });
    this.update(this);
  }

  private adopt(id: string, audit: SiteAudit): void {
    this.audit.free();
    this.snapshots.clear();
    Object.assign(this, { id, audit, header: audit.header(), unsaved: { batches: [], snapshots: [] } });
    Object.assign(this, { access: {}, settings: this.header.settings });
  }

  startOver(): void {
    this.adopt(crypto.randomUUID(), this.blankAudit());
    this.remember(undefined);
    this.show({ name: "ready" });
  }

  /** Starts or resumes. Call it straight from a click. */
  async begin(settings: Settings, access: Access): Promise<void> {
    const { phase } = this;
    if (phase.name === "running") return;
    const granted = askForSite(this.header.start);
    if (phase.name === "ready") this.adopt(this.id, this.blankAudit());
    Object.assign(this, { settings, access });
    this.show({ name: "running", activity: "Waiting for access to the site" });
    try {
      if (!(await granted))
        throw new Error("The audit needs access to this one site. Try again, and allow it.");
      this.audit.setSettings(settings);
    } catch (error) {
      return this.show(phase, messageOf(error));
    }
    this.afterRun = "results";
    this.remember(this.id);
    this.run = new Run(this.audit, {
      access,
      catchUp: () => this.catchUp(),
      tab: this.tab,
      unsaved: this.unsaved,
      save: (header, additions) => this.save(header, additions),
      onProgress: (header, activity) => {
        this.header = header;
        this.show({ name: "running", activity });
      },
    });
    const error = await this.run.ended.catch(messageOf);
    this.run = undefined;
    this.header = this.audit.header();
    await this.manage(async () => {});
    this.settle(error);
  }

  /** Another tab may have added to this audit, or deleted it. */
  private async catchUp(): Promise<void> {
    if (this.isPrivate) return;
    const isStored = await store.restore(this.id, this.audit);
    if (isStored) for (const batch of this.unsaved.batches) this.audit.restore(batch);
    else this.unsaved.batches = this.audit.takeUnsaved(true).batches;
  }

  private settle(error = ""): void {
    if (this.afterRun === "paused" && !this.header.isFinished) this.show({ name: "paused" }, error);
    else this.show({ name: "results", overview: this.audit.overview() }, error);
  }

  /** Either way the audit can be resumed. */
  end(after: "paused" | "results"): void {
    this.afterRun = after;
    if (this.run) this.run.halt();
    else if (this.phase.name === "paused") this.settle();
  }

  private async save(header: AuditHeader, additions: Additions): Promise<void> {
    if (!this.isPrivate) return store.save({ id: this.id, header }, additions);
    for (const [address, html] of additions.snapshots) this.snapshots.set(address, html);
  }

  async saveSnapshot(address: string): Promise<void> {
    const html = this.isPrivate ? this.snapshots.get(address) : await store.savedSnapshot(this.id, address);
    if (!html) throw new Error("This audit holds no snapshot of that screen.");
    const name = address.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80);
    download(`${fileStem(this.url)}${name}.html`, html, "text/html");
  }

  /** Does something with the saved audits, then lists them again. */
  private async manage(action: () => Promise<void>): Promise<void> {
    try {
      await action();
      this.history = this.isPrivate ? [] : await store.list();
      this.historyError = "";
    } catch (error) {
      this.historyError = messageOf(error);
    }
    this.update(this);
  }

  open(saved: store.Saved): Promise<void> {
    return this.manage(async () => {
      // A page can send requests to only one site in its life.
      if (new URL(saved.header.start).origin !== new URL(this.url).origin) {
        location.search = `${new URLSearchParams({ url: saved.header.start, audit: saved.id })}`;
        return;
      }
      // The list may be older than what another tab has saved since.
      const audit = await store.load((await store.list()).find(({ id }) => id === saved.id) ?? saved);
      if (this.phase.name === "running") return audit.free();
      this.adopt(saved.id, audit);
      this.remember(saved.id);
      this.show({ name: "results", overview: audit.overview() });
      scrollTo(0, 0);
    });
  }

  compare(earlier: store.Saved, later: store.Saved): Promise<void> {
    return this.manage(async () => {
      const [before, after] = await Promise.all([store.load(earlier), store.load(later)]);
      this.compared = { earlier: earlier.header, later: later.header, changes: after.changesSince(before) };
      before.free();
      after.free();
    });
  }

  exportAudit(saved: store.Saved): Promise<void> {
    return this.manage(async () =>
      download(`${fileStem(saved.header.start)}.audit.json`, await toFile(saved), "application/json"),
    );
  }

  importAudit(file: File): Promise<void> {
    return this.manage(async () => void (await fromFile(file)));
  }

  remove(saved: store.Saved): Promise<void> {
    return this.manage(async () => {
      await whileAlone(saved.header.start, () => store.remove(saved.id));
      this.compared = undefined;
      if (saved.id === this.id) this.startOver();
    });
  }
}
