// The routes of the latest site audit.

import type { Fingerprint, SiteAudit, SiteRoute } from "../../core";
import { isOfSite, list, load, savedSnapshot } from "../audit/store";

export interface WalkedRoute extends SiteRoute {
  /** Absent where the route was not drawn in full. */
  screen?: Fingerprint;
}

export interface Walk {
  started: string;
  routes: WalkedRoute[];
  /** The script-free HTML of a route, by its `address`. */
  snapshot(address: string): Promise<string | undefined>;
}

/**
 * The newest saved audit of this site that found routes. Await `coreReady` first, and do not call it
 * for a private window. Screens drawn in the user's session are private, so those are left out.
 */
export async function latestWalk(origin: string, use: (audit: SiteAudit) => void): Promise<Walk | undefined> {
  for (const saved of (await list()).filter((saved) => isOfSite(saved, origin))) {
    const audit = await load(saved);
    const { routes = [] } = audit.report();
    const { started, start, walkedAsUser } = saved.header;
    const path = (address: string): string => address.slice(new URL(start).origin.length);
    const walked = routes
      .filter((route) => !route.dead)
      .map((route): WalkedRoute => {
        const screen =
          walkedAsUser || route.reason ? null : audit.sides(path(route.address)).rendered?.screen;
        return { ...route, screen: screen ?? undefined };
      });
    if (walked.length > 0) use(audit);
    audit.free();
    if (walked.length === 0) continue;
    const drawn = new Set(walked.filter((route) => route.screen).map((route) => route.address));
    return {
      started,
      routes: walked,
      snapshot: async (address) => (drawn.has(address) ? savedSnapshot(saved.id, path(address)) : undefined),
    };
  }
  return undefined;
}
