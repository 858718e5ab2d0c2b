// One run of an audit: gives the core a renderer, and saves as it goes.

import { Renderer } from "../../browser/renderer";
import { hasSite } from "../../browser/site-access";
import { sleep } from "../../browser/sleep";
import {
  type Access,
  type Additions,
  type AuditHeader,
  Driver,
  type PageWatch,
  type SiteAudit,
} from "../../core";
import { copyOf } from "../../in-page/script-free";
import { fromPath } from "../../views/address";
import { messageOf } from "../../views/errors";

export interface RunOptions {
  access: Access;
  tab?: chrome.tabs.Tab;
  /** Emptied as it is saved. What a failed save leaves in it goes with the next run. */
  unsaved: Additions;
  /** Called once no other tab can change the audit. */
  catchUp(): Promise<void>;
  save(header: AuditHeader, additions: Additions): Promise<void>;
  /** Told only of what has been saved. */
  onProgress(header: AuditHeader, activity: string): void;
}

const SAVE_EVERY_MS = 200;

/** Runs `action` unless another tab is at work on this site's audits. */
export function whileAlone<Result>(site: string, action: () => Promise<Result>): Promise<Result> {
  // Holding a lock also keeps the browser from freezing this tab in the background.
  return navigator.locks.request(`audit ${new URL(site).origin}`, { ifAvailable: true }, (lock) => {
    if (!lock) throw new Error("Another tab is auditing this site. Wait for it, or stop it there.");
    return action();
  });
}

export class Run {
  /** Empty if the audit finished or the user ended it, and otherwise why it could not go on. */
  readonly ended: Promise<string>;
  private readonly driver: Driver;
  private readonly renderer: Renderer;
  private readonly rendering = new Set<string>();
  private readonly over = Promise.withResolvers<true>();
  private trouble = "";

  constructor(
    private readonly audit: SiteAudit,
    private readonly options: RunOptions,
  ) {
    const { start } = audit.header();
    this.driver = new Driver(start, options.access);
    this.renderer = new Renderer(this.driver.scope(), { asUser: this.driver.asUser, tab: options.tab });
    this.ended = whileAlone(start, () => this.run(start)).finally(() => this.renderer.close());
  }

  halt(trouble = ""): void {
    this.trouble ||= trouble;
    this.driver.stop();
    this.renderer.close();
  }

  private async run(site: string): Promise<string> {
    const checkAccess = async (): Promise<void> => {
      if (!(await hasSite(site))) this.halt("unbang’s access to this site was withdrawn.");
    };
    await this.options.catchUp();
    chrome.permissions.onRemoved.addListener(checkAccess);
    const running = this.audit.run(this.driver, (url, watch) => this.render(url, watch));
    const saving = this.keepSaving();
    const reason = await running.finally(() => {
      this.over.resolve(true);
      chrome.permissions.onRemoved.removeListener(checkAccess);
    });
    await saving;
    return this.save(this.audit.header()).then(() => this.trouble || (reason ?? ""), messageOf);
  }

  private async render(url: string, watch: PageWatch): ReturnType<Renderer["render"]> {
    this.rendering.add(url);
    const page = await this.renderer.render(url, watch);
    this.rendering.delete(url);
    return typeof page === "string" ? page : { ...page, copy: copyOf(page) };
  }

  private async keepSaving(): Promise<void> {
    try {
      while (!(await Promise.race([this.over.promise, sleep(SAVE_EVERY_MS)])))
        await this.save(this.audit.progress());
    } catch (error) {
      this.halt(messageOf(error));
    }
  }

  private async save(header: AuditHeader): Promise<void> {
    const { unsaved, save, onProgress } = this.options;
    const { batches, snapshots } = this.audit.takeUnsaved(false);
    unsaved.batches.push(...batches);
    unsaved.snapshots.push(...snapshots);
    await save(header, unsaved);
    Object.assign(unsaved, { batches: [], snapshots: [] });
    const [[url], wait] = [this.rendering, this.driver.waitSeconds()];
    onProgress(
      header,
      url ? `Rendering ${fromPath(url)}` : wait > 0 ? `Waiting ${wait} s, to spare the server` : "",
    );
  }
}
