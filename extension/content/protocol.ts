// Messages between the content script and the rest of the extension.

import type { Served, Snapshot } from "../core";

/** A link, as the content script finds it: by its attribute's value, in the page or in a frame. */
export interface LinkRef {
  value: string;
  frame?: string;
  /** Which of the elements with that value, where it is not all of them. */
  indexes?: number[];
}

export interface Reveal {
  /** How many the page has, hidden ones included. */
  copies: number;
  /** The one that is now in view, counted from 0. Absent if none can be. */
  shown?: number;
}

export type FromPage =
  | { type: "not-html"; contentType: string }
  | { type: "snapshot"; snapshot: Snapshot; marked: boolean }
  | { type: "served"; served: Served }
  /** A sandboxed page cannot fetch its own address, so the extension page must. */
  | { type: "sandboxed"; url: string; loadedSize: number }
  | { type: "revealed"; result: Reveal };

export type ToPage =
  /** The first snapshot has been shown. Until then, more work would only delay it. */
  | { type: "go-on"; follow: boolean }
  | { type: "mark"; links: LinkRef[] }
  | { type: "unmark" }
  | { type: "reveal"; link: LinkRef };

export type ToBackground =
  | { type: "address-changed" }
  /** The app is reloading itself while Highlight is on. */
  | { type: "reloading" }
  /** Answered with those of the hrefs that are to be marked. */
  | { type: "which-to-mark"; page: string; base: string; hrefs: string[] };
