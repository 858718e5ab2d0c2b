// The scripts in this folder run in each page that unbang renders, for the extension and the terminal
// alike. They use no extension API, and decide nothing: the core's `Watch` does.
//
// The monitor runs in the page's own world, before its scripts. The reader runs in a world apart, which
// the page's scripts cannot disturb. The two talk in JSON, through events.

import type { Activity, DataRequest, Orders } from "../core";

export const ASK_EVENT = "unbang-ask";
export const ANSWER_EVENT = "unbang-answer";

export type Question = Partial<Pick<Orders, "release" | "refuse">> & {
  /** The page has been read, and is to do nothing more. */
  retire?: boolean;
};

export interface Monitored
  extends Pick<Activity, "requests" | "writes" | "timers" | "quietMs" | "hasUnseenWork"> {
  dataRequests: DataRequest[];
  failedScripts: string[];
  hasThrown: boolean;
  serviceWorker?: string;
}
