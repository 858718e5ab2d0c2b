// Messages from the renderer to a tab that it renders pages in.

import type { Activity, Orders, RenderedPage } from "../core";

/** Starts the `window.name` of a page that unbang renders. The injected scripts ignore all others. */
export const NAME_PREFIX = "unbang-rendered-";

/** Ends that name in a frame that was just made, until its first document has seen it. */
export const NEW_FRAME = "-new";

/** Where Firefox's stage starts. */
export const BLANK_TAB = "about:blank#unbang";

/** No forms, dialogs, downloads or new windows, and no way to steer the tab from a frame. */
export const SANDBOX = "allow-same-origin allow-scripts";

export interface Exchanges {
  /** To Firefox's blank tab. */
  begin: [{ url: string; sources: string }, true];
  /** To the stage. */
  show: [{ url: string; sources: string }, true];
  /** When its frame last finished loading, as `Date.now()`. */
  loadedAt: [object, number];
  sharesSession: [object, boolean];
}

export type Message = {
  [Type in keyof Exchanges]: { type: Type; name: string } & Exchanges[Type][0];
}[keyof Exchanges];

/** With the rendered page, through a port that has the name of its window. */
export interface PageExchanges {
  look: [{ orders: Orders }, Activity];
  read: [{ forgets: boolean }, RenderedPage];
}

export type ToRendered =
  | { [Type in keyof PageExchanges]: { type: Type } & PageExchanges[Type][0] }[keyof PageExchanges]
  | { type: "leave"; url: string; name: string };

export type FromRendered = "at-rest" | { reply: Activity | RenderedPage };
