// What the Fix tab does on the live site: it records it, and verifies it. One of the two runs at a time.

import { Renderer } from "../../browser/renderer";
import { askForSite } from "../../browser/site-access";
import {
  type Additions,
  type AuditHeader,
  baselineView,
  Driver,
  type Render,
  recordUnlinked,
  SiteAudit,
  Verifier,
  type VerifyOutput,
} from "../../core";
import { Run, type RunOptions } from "../audit/run";
import * as store from "../audit/store";
import { baselineOf, findBaseline, unsavedRecordings } from "./baseline";
import type { Workspace } from "./workspace";

export interface Work {
  /** The section that started it, and shows it. */
  section: "record" | "verify";
  label: string;
  done?: number;
  total?: number;
  stop?(): void;
}

export interface Verified extends VerifyOutput {
  /** Of the map that was verified. */
  digest: string;
}

const TICK_MS = 100;

export class SiteWork {
  private static readonly all = new WeakMap<Workspace, SiteWork>();
  work?: Work;
  verified?: Verified;

  static of(workspace: Workspace): SiteWork {
    const work = SiteWork.all.get(workspace) ?? new SiteWork(workspace);
    SiteWork.all.set(workspace, work);
    return work;
  }

  private constructor(private readonly workspace: Workspace) {}

  /** Call it straight from a click. Gives a sentence for the user. */
  record(): Promise<string> {
    return this.withSite("record", () => this.recordSite());
  }

  /** Call it straight from a click. Gives a sentence for the user. */
  verify(): Promise<string> {
    return this.withSite("verify", async () => {
      const { url, editor, access, view } = this.workspace;
      this.verified = undefined;
      // Another tab may have recorded or imported an audit since this one opened.
      const baseline = await findBaseline(url, access.asUser);
      const output = await this.drive((driver, render) => {
        const verifier = baseline
          ? Verifier.against(url, editor, driver, baseline.audit)
          : Verifier.withNoBaseline(url, editor, driver);
        const ticker = setInterval(() => {
          const [done, total] = verifier.progress();
          this.show({ label: "Verifying", done, total });
        }, TICK_MS);
        return verifier.run(driver, render).finally(() => {
          clearInterval(ticker);
          verifier.free();
        });
      });
      const isRecorded = baseline && baselineView(baseline.audit, editor).gaps.length === 0;
      if (baseline && !unsavedRecordings.includes(baseline)) baseline.audit.free();
      const verified = { ...output, digest: view.digest };
      this.verified = verified;
      if (!output.shown.isUnmoved || isRecorded || output.halt) return output.halt ?? "";
      // That the site has not moved holds for the routes that the recording adds, too.
      return this.recordSite().finally(() => {
        verified.digest = this.workspace.view.digest;
      });
    });
  }

  private async withSite(section: Work["section"], action: () => Promise<string>): Promise<string> {
    const granted = askForSite(this.workspace.url);
    this.work = { section, label: "Starting" };
    this.workspace.onChange();
    try {
      if (!(await granted)) throw new Error("This needs access to the site, to load its pages.");
      return await action();
    } finally {
      this.work = undefined;
      this.workspace.onChange();
    }
  }

  private show(change: Partial<Work>): void {
    if (this.work) Object.assign(this.work, change);
    this.workspace.onChange();
  }

  private async drive<Result>(run: (driver: Driver, render: Render) => Promise<Result>): Promise<Result> {
    const { url, access, tab } = this.workspace;
    const driver = new Driver(url, access);
    const renderer = new Renderer(driver.scope(), { asUser: driver.asUser, tab });
    const stop = (): void => {
      driver.stop();
      renderer.close();
    };
    this.show({ stop });
    try {
      return await run(driver, (address, watch) => renderer.render(address, watch));
    } finally {
      await renderer.close();
    }
  }

  /** Gives why it could not go on, or nothing. */
  private runAudit(audit: SiteAudit, save: RunOptions["save"]): Promise<string> {
    const { access, tab } = this.workspace;
    const run = new Run(audit, {
      access,
      tab,
      save,
      unsaved: { batches: [], snapshots: [] },
      catchUp: async () => {},
      onProgress: ({ progress: { pages, pagesLeft, screens, screensLeft } }) => {
        const done = pages + screens;
        this.show({ done, total: done + pagesLeft + screensLeft });
      },
    });
    this.show({ label: "Recording", done: undefined, total: undefined, stop: () => run.halt() });
    return run.ended;
  }

  /** A site audit, which History lists like any other. */
  private async recordSite(): Promise<string> {
    const { url, access, editor, view } = this.workspace;
    const isPrivate = chrome.extension.inIncognitoContext;
    const audit = SiteAudit.create(new URL(url).href, view.root, new Date().toISOString());
    const latest = isPrivate ? undefined : (await store.list()).find((saved) => store.isOfSite(saved, url));
    if (latest) audit.setSettings({ ...latest.header.settings, walk: true });
    const [id, snapshots] = [crypto.randomUUID(), new Map<string, string>()];
    const save = async (header: AuditHeader, additions: Additions): Promise<void> => {
      if (!isPrivate) return store.save({ id, header }, additions);
      for (const [address, html] of additions.snapshots) snapshots.set(address, html);
    };
    let trouble = await this.runAudit(audit, save);
    // A second run renders only what the first did not see, which on a busy machine may be a sound route.
    if (!trouble && audit.header().isFinished && audit.overview().routes.some((route) => route.reason))
      trouble = await this.runAudit(audit, save);
    const { started, isFinished } = audit.header();
    if (isFinished) {
      const batch = await this.drive((driver, render) => recordUnlinked(audit, editor, driver, render));
      audit.restore(batch);
      await save(audit.header(), { batches: [batch], snapshots: [] });
    }
    if (isPrivate) unsavedRecordings.push(baselineOf(audit, async (address) => snapshots.get(address)));
    else audit.free();

    const baseline = await findBaseline(url, access.asUser);
    if (baseline) this.workspace.adoptBaseline(baseline);
    if (trouble) throw new Error(trouble);
    if (!isFinished) return "The recording was stopped.";
    if (baseline?.header.started === started)
      return "The site is recorded as it is. Verify will compare with that.";
    throw new Error(
      baseline
        ? "The site has begun to move, or was not seen in full, so the earlier recording stays."
        : "No route behind a “#” was seen: the site has moved already, or needs a sign-in. If you have an audit from before the move, import it under the site audit’s History.",
    );
  }
}
