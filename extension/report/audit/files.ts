// Saved audits as files. The core reads and writes the format.

import { checkAuditSize, SiteAudit } from "../../core";
import { scriptFree } from "../../in-page/script-free";
import { load, type Saved, save, savedSnapshots } from "./store";

export async function toFile(saved: Saved): Promise<Uint8Array<ArrayBuffer>> {
  const [audit, snapshots] = await Promise.all([load(saved), savedSnapshots(saved.id)]);
  try {
    return audit.file(
      snapshots.map(([address]) => address),
      snapshots.map(([, html]) => html),
    ) as Uint8Array<ArrayBuffer>;
  } finally {
    audit.free();
  }
}

/** Always adds an audit, and never replaces one. */
export async function fromFile(file: File): Promise<Saved> {
  checkAuditSize(file.size);
  const audit = SiteAudit.open(await file.bytes());
  const [saved, all] = [{ id: crypto.randomUUID(), header: audit.header() }, audit.takeUnsaved(true)];
  audit.free();
  for (const snapshot of all.snapshots) snapshot[1] = scriptFree(snapshot[1], saved.header.start);
  await save(saved, all);
  return saved;
}
