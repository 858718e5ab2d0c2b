// What outlives one injection, in the extension's own view of the page.

import type { Served } from "../core";
import { Marks } from "./marks";

interface Memory {
  marks: Marks;
  line?: Promise<chrome.runtime.Port>;
  served?: Served;
  /** The address that the badge is about, until the badge is cleared. */
  checkedAddress?: string;
  watch?: AbortController;
}

const scope = globalThis as { unbang?: Memory };
scope.unbang ??= { marks: new Marks() };

export const memory: Memory = scope.unbang;
