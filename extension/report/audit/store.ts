// Saved audits, in IndexedDB. Each change is one transaction, so a failure harms nothing saved before.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { type Additions, type AuditHeader, isSameSite, SiteAudit } from "../../core";
import { messageOf } from "../../views/errors";

export interface Saved {
  id: string;
  header: AuditHeader;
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

export function isOfSite({ header }: Saved, url: string): boolean {
  return isSameSite(header.start, url);
}

async function batchesOf(id: string): Promise<string[]> {
  return (await (await database()).getAllFromIndex("batches", "id", id)).map((batch) => batch.records);
}

/** The caller frees it. */
export async function load({ id, header }: Saved): Promise<SiteAudit> {
  const audit = SiteAudit.open(new TextEncoder().encode(JSON.stringify({ header })));
  await restore(id, audit);
  return audit;
}

/** Gives the audit every record that is stored for it, and says whether there was any. */
export async function restore(id: string, audit: SiteAudit): Promise<boolean> {
  const batches = await batchesOf(id);
  for (const batch of batches) {
    audit.restore(batch);
    await scheduler.yield();
  }
  return batches.length > 0;
}

export async function savedSnapshot(id: string, address: string): Promise<string | undefined> {
  return (await (await database()).get("snapshots", [id, address]))?.[1];
}

export async function savedSnapshots(id: string): Promise<[address: string, html: string][]> {
  return (await database()).getAll("snapshots", snapshotsOf(id));
}
