// The audit that shows the site before its move. The core chooses it.

import { type AuditHeader, BaselineChoice, type SiteAudit } from "../../core";
import * as store from "../audit/store";

export interface Baseline {
  header: AuditHeader;
  audit: SiteAudit;
  /** The script-free HTML of an address, from its path on. None is given of the user's own session. */
  snapshot(address: string): Promise<string | undefined>;
}

/** A private window saves nothing, so what it records lasts as long as this tab. The oldest is first. */
export const unsavedRecordings: Baseline[] = [];

export function baselineOf(audit: SiteAudit, snapshot: Baseline["snapshot"]): Baseline {
  const header = audit.header();
  return { header, audit, snapshot: header.walkedAsUser ? async () => undefined : snapshot };
}

/** Await `coreReady` first. */
export async function findBaseline(url: string, asUser = false): Promise<Baseline | undefined> {
  const choice = new BaselineChoice(asUser);
  let chosen: Baseline | undefined;
  try {
    if (chrome.extension.inIncognitoContext)
      return unsavedRecordings.filter(({ audit }) => choice.offer(audit)).at(-1);
    for (const saved of (await store.list()).filter((saved) => store.isOfSite(saved, url)).reverse()) {
      const audit = await store.load(saved);
      const isBetter = choice.offer(audit);
      (isBetter ? chosen?.audit : audit)?.free();
      if (isBetter) chosen = baselineOf(audit, (address) => store.savedSnapshot(saved.id, address));
    }
    return chosen;
  } finally {
    choice.free();
  }
}
