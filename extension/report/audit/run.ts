// One run of an audit: does what the core asks, and saves as it goes.

import { Renderer, type RendererOptions } from "../../browser/renderer";
import { hasSite } from "../../browser/site-access";
import { sleep } from "../../browser/stage";
import type { AuditHeader, SiteAudit } from "../../core";
import { messageOf } from "../../views/errors";
import { scriptFree } from "./script-free";
import type { Additions } from "./store";

export interface RunOptions extends RendererOptions {
  /** Emptied as it is saved. What a failed save leaves in it goes with the next run. */
  unsaved: Additions;
  save(header: AuditHeader, additions: Additions): Promise<void>;
  /** Told only of what has been saved. */
  onProgress(header: AuditHeader, activity: string): void;
}

const SAVE_EVERY_MS = 200;

export class Run {
  /** Empty if the audit finished or the user ended it, and otherwise why it could not go on. */
  readonly ended: Promise<string>;
  private readonly renderer: Renderer;
  private activity = "";
  private readonly over = Promise.withResolvers<void>();
  private wake = (): void => {};

  constructor(
    private readonly audit: SiteAudit,
    private readonly options: RunOptions,
  ) {
    const { start } = audit.header();
    this.renderer = new Renderer(start, options);
    // Holding a lock also keeps the browser from freezing this tab in the background.
    this.ended = navigator.locks.request(`audit ${new URL(start).origin}`, { ifAvailable: true }, (lock) =>
      lock ? this.run(start) : "Another tab is auditing this site. Wait for it, or stop it there.",
    );
  }

  halt(reason = ""): void {
    this.audit.halt(reason);
    this.renderer.close();
    this.wake();
  }

  private async run(site: string): Promise<string> {
    const checkAccess = async (): Promise<void> => {
      if (!(await hasSite(site))) this.halt("unbang’s access to this site was withdrawn.");
    };
    chrome.permissions.onRemoved.addListener(checkAccess);
    const saving = this.keepSaving();
    try {
      const reason = await this.follow();
      this.over.resolve();
      await saving;
      return await this.save().then(() => reason, messageOf);
    } finally {
      this.over.resolve();
      chrome.permissions.onRemoved.removeListener(checkAccess);
      await this.renderer.close();
    }
  }

  private async follow(): Promise<string> {
    const wake = (): void => this.wake();
    for (;;) {
      const woken = new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      const next = this.audit.advance(wake);
      this.activity = "";
      if (next.until === "never") return "";
      if (next.until === "resumed") return next.reason;
      if (next.until === "drawn") await this.draw(next.url, next.address);
      else if (next.until === "woken") await woken;
      else {
        this.activity = `Waiting ${Math.ceil(next.milliseconds / 1000)} s, as the site asks`;
        await Promise.race([woken, sleep(Math.min(next.milliseconds, 1000))]);
      }
    }
  }

  private async draw(url: string, address: string): Promise<void> {
    this.activity = `Drawing ${address}`;
    const rendering = await this.renderer.render(url);
    const page = "drawn" in rendering ? rendering.drawn.snapshot.documents[0] : undefined;
    if (page)
      this.options.unsaved.snapshots.push([
        address,
        scriptFree(new TextDecoder().decode(page.html), page.url),
      ]);
    this.audit.drawn(rendering);
  }

  private async keepSaving(): Promise<void> {
    try {
      const isOver = this.over.promise.then(() => true);
      do await this.save();
      while (!(await Promise.race([isOver, sleep(SAVE_EVERY_MS)])));
    } catch (error) {
      this.halt(messageOf(error));
    }
  }

  private async save(): Promise<void> {
    const { unsaved, save, onProgress } = this.options;
    const batch = this.audit.takeUnsaved();
    if (batch) unsaved.batches.push(batch);
    const header = this.audit.header();
    const additions = { batches: [...unsaved.batches], snapshots: [...unsaved.snapshots] };
    await save(header, additions);
    unsaved.batches.splice(0, additions.batches.length);
    unsaved.snapshots.splice(0, additions.snapshots.length);
    onProgress(header, this.activity);
  }
}
