// The scripts in this folder run in each page that unbang renders, for the extension and the terminal
// alike. They use no extension API, and decide nothing: the core's `Watch` does.
//
// The monitor runs in the page's own world, before its scripts. The reader runs in a world apart, which
// the page's scripts cannot disturb. The two talk in JSON, through events.

import type { Activity, DataRequest, Orders } from "../core";

export const ASK_EVENT = "unbang-ask";
export const ANSWER_EVENT = "unbang-answer";
/** The page may have come to rest, or waits for leave to send something. */
export const REST_EVENT = "unbang-rest";

export type Question = Partial<Pick<Orders, "release" | "refuse" | "skipMs">> & {
  /** The page has been read, and is to do nothing more. */
  retire?: boolean;
  /** An address to load in the page's place. */
  leaveFor?: string;
};

export interface Monitored
  extends Pick<Activity, "requests" | "writes" | "timers" | "quietMs" | "hasUnseenWork"> {
  dataRequests: DataRequest[];
  failedScripts: string[];
  hasThrown: boolean;
  serviceWorker?: string;
}
