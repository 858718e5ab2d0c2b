// Saved audits, in IndexedDB. Each change is one transaction, so a failure harms nothing saved before.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import {
  type AuditHeader,
  checkAuditSize,
  importAudit,
  type Page,
  type Screen,
  SiteAudit,
  type SiteRoute,
} from "../../core";
import { messageOf } from "../../views/errors";
import { scriptFree } from "./script-free";

export interface Saved {
  id: string;
  header: AuditHeader;
}

export interface Additions {
  /** Each a JSON array of records. A later record replaces an earlier one of the same address. */
  batches: string[];
  /** Each drawn address, from its path on, with its script-free HTML. */
  snapshots: [string, string][];
}

interface Schema extends DBSchema {
  audits: { key: string; value: Saved };
  batches: { key: number; value: { id: string; records: string }; indexes: { id: string } };
  snapshots: { key: [id: string, address: string]; value: [address: string, html: string] };
}

const STORES = ["audits", "batches", "snapshots"] as const;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    connection?.then((open) => open.close());
    connection = undefined;
  };
  connection ??= openDB<Schema>("audits", 1, {
    upgrade(created) {
      created.createObjectStore("audits", { keyPath: "id" });
      created.createObjectStore("batches", { autoIncrement: true }).createIndex("id", "id");
      created.createObjectStore("snapshots");
    },
    blocking: forget,
    terminated: forget,
  }).catch(explain);
  return connection;
}

function explain(error: unknown): never {
  const causes: Record<string, string> = {
    QuotaExceededError:
      "The disk is full. Free some space, or delete an old audit. What was saved is unharmed.",
    VersionError: "The saved audits belong to a newer version of unbang. Update unbang to open them.",
  };
  throw new Error(causes[(error as Error).name] ?? `The browser’s storage failed: ${messageOf(error)}`);
}

async function change(
  requests: (transaction: IDBPTransaction<Schema, typeof STORES, "readwrite">) => Promise<unknown>[],
): Promise<void> {
  const transaction = (await database()).transaction(STORES, "readwrite");
  await Promise.all([transaction.done, ...requests(transaction)]).catch(explain);
}

function snapshotsOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id], [id, []]);
}

export function save({ id, header }: Saved, { batches, snapshots }: Additions): Promise<void> {
  return change((all) => [
    all.objectStore("audits").put({ id, header }),
    ...batches.map((records) => all.objectStore("batches").add({ id, records })),
    ...snapshots.map((snapshot) => all.objectStore("snapshots").put(snapshot, [id, snapshot[0]])),
  ]);
}

export function remove(id: string): Promise<void> {
  return change((all) => {
    const batches = all.objectStore("batches");
    const keys = batches.index("id").getAllKeys(id);
    return [
      all.objectStore("audits").delete(id),
      all.objectStore("snapshots").delete(snapshotsOf(id)),
      keys.then((keys) => Promise.all(keys.map((key) => batches.delete(key)))),
    ];
  });
}

/** The newest first. */
export async function list(): Promise<Saved[]> {
  const all = await (await database()).getAll("audits");
  return all.sort((a, b) => b.header.started.localeCompare(a.header.started));
}

/** Takes any address on the site. `www.` and the scheme make no difference. */
export function isOfSite({ header }: Saved, url: string): boolean {
  const site = (address: string) => URL.parse(address)?.host.replace(/^www\./, "");
  return site(header.start) === site(url);
}

async function batchesOf(id: string): Promise<string[]> {
  return (await (await database()).getAllFromIndex("batches", "id", id)).map((batch) => batch.records);
}

/** The caller frees it. */
export async function load({ id, header }: Saved): Promise<SiteAudit> {
  const audit = SiteAudit.open(new TextEncoder().encode(JSON.stringify({ header })));
  for (const batch of await batchesOf(id)) {
    audit.restore(batch);
    await scheduler.yield();
  }
  return audit;
}

export async function savedSnapshot(id: string, address: string): Promise<string | undefined> {
  return (await (await database()).get("snapshots", [id, address]))?.[1];
}

export async function toFile({ id, header }: Saved): Promise<Blob> {
  const separated = (items: string[]) => items.flatMap((item, index) => (index ? [",\n", item] : [item]));
  const records = (await batchesOf(id)).map((batch) => batch.slice(1, -1));
  const snapshots = await (await database()).getAll("snapshots", snapshotsOf(id));
  return new Blob([
    `{"header":${JSON.stringify(header)},\n"records":[\n`,
    ...separated(records),
    '],\n"snapshots":[\n',
    ...separated(snapshots.map((snapshot) => JSON.stringify(snapshot))),
    "]}\n",
  ]);
}

/** Always adds an audit, and never replaces one. */
export async function fromFile(file: File): Promise<Saved> {
  checkAuditSize(file.size);
  const { header, batches, snapshots } = importAudit(await file.bytes());
  const saved = { id: crypto.randomUUID(), header };
  for (const snapshot of snapshots) snapshot[1] = scriptFree(snapshot[1], header.start);
  await save(saved, { batches, snapshots });
  return saved;
}

export interface WalkedRoute extends SiteRoute {
  /** Absent where the route was not drawn in full. */
  screen?: Screen;
}

export interface Walk {
  started: string;
  /** Those with links that need attention. Each holds the links of all the screens drawn from it. */
  pages: Page[];
  routes: WalkedRoute[];
  /** The script-free HTML of a route, by its `address`. */
  snapshot(address: string): Promise<string | undefined>;
}

/**
 * The newest saved audit of this site that found routes. Await `coreReady` first, and do not call it
 * for a private window. Screens drawn in the user's session are private, so those are left out.
 */
export async function latestWalk(origin: string): Promise<Walk | undefined> {
  for (const saved of (await list()).filter((saved) => isOfSite(saved, origin))) {
    const audit = await load(saved);
    const { pages, routes = [] } = audit.report();
    const { started, start, walkedAsUser } = saved.header;
    const path = (address: string): string => address.slice(new URL(start).origin.length);
    const walked = routes.map((route): WalkedRoute => {
      const screen = walkedAsUser || route.reason ? null : audit.sides(path(route.address)).rendered?.screen;
      return { ...route, screen: screen ?? undefined };
    });
    audit.free();
    if (walked.length === 0) continue;
    const drawn = new Set(walked.filter((route) => route.screen).map((route) => route.address));
    return {
      started,
      pages: pages.filter((page) => page.links.length > 0),
      routes: walked,
      snapshot: async (address) => (drawn.has(address) ? savedSnapshot(saved.id, path(address)) : undefined),
    };
  }
  return undefined;
}
