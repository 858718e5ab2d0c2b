// Messages from the renderer to the tab that it draws pages in.

import type { Drawn } from "../core";

/** Starts the `window.name` of a page that unbang draws. The injected scripts ignore all others. */
export const NAME_PREFIX = "unbang-drawn-";

/** Where Firefox's stage starts. */
export const BLANK_TAB = "about:blank#unbang";

/** Between the two scripts in a drawn page: the extension's, and the one in the page's own world. */
export const TICK_EVENT = "unbang-tick";
export const ACTIVITY_EVENT = "unbang-activity";

export interface Activity {
  /** Requests and scripts under way. */
  requests: number;
  /** Timers that will fire soon. */
  timers: number;
  /** Since the last change to the DOM, or the end of a request or timer. */
  quietMs: number;
  failedScripts: string[];
}

export interface PageState extends Activity {
  loaded: boolean;
  blank: boolean;
}

export interface Exchanges {
  /** To Firefox's blank tab. */
  begin: [{ url: string; sources: string }, true];
  /** To the stage. */
  show: [{ url: string; sources: string }, true];
  hasLoaded: [object, boolean];
  sharesSession: [object, boolean];
  /** To the drawn page. */
  state: [object, PageState];
  read: [object, Omit<Drawn, "settled">];
}

export type Message = {
  [Type in keyof Exchanges]: { type: Type; name: string } & Exchanges[Type][0];
}[keyof Exchanges];
