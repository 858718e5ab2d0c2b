// Messages from the renderer to a tab that it renders pages in.

import type { Activity, Orders, RenderedPage } from "../core";

/** Starts the `window.name` of a page that unbang renders. The injected scripts ignore all others. */
export const NAME_PREFIX = "unbang-rendered-";

/** Where Firefox's stage starts. */
export const BLANK_TAB = "about:blank#unbang";

export interface Exchanges {
  /** To Firefox's blank tab. */
  begin: [{ url: string; sources: string }, true];
  /** To the stage. */
  show: [{ url: string; sources: string }, true];
  hasLoaded: [object, boolean];
  sharesSession: [object, boolean];
  /** To the rendered page. */
  look: [{ orders: Orders }, Activity];
  read: [{ forgets: boolean }, RenderedPage];
}

export type Message = {
  [Type in keyof Exchanges]: { type: Type; name: string } & Exchanges[Type][0];
}[keyof Exchanges];
