// Messages on the port between the content script and an extension page.

import type { Served, Snapshot } from "../core";

/** A link, as the content script finds it: by its attribute's value, in the page or in a frame. */
export interface LinkRef {
  value: string;
  frame?: string;
}

export type Reveal = "shown" | "hidden" | "gone";

export type FromPage =
  | { type: "not-html"; contentType: string }
  | { type: "snapshot"; snapshot: Snapshot; marked: boolean }
  | { type: "served"; served: Served }
  /** A sandboxed page cannot fetch its own address, so the extension page must. */
  | { type: "sandboxed"; url: string; loadedSize: number }
  | { type: "revealed"; result: Reveal };

export type ToPage = { type: "mark"; links: LinkRef[] } | { type: "reveal"; link: LinkRef };
