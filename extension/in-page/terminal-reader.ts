// The reader, as the terminal program embeds it. Each answer is JSON text.

import type { Orders } from "../core";
import { Reader } from "./reader";
import { copyOf } from "./script-free";

/** Half of a surrogate pair is not text that JSON can carry. */
function json(value: unknown): string {
  return JSON.stringify(value, (_key, item) => {
    if (item instanceof Uint8Array) return new TextDecoder().decode(item);
    return typeof item === "string" ? item.toWellFormed() : item;
  });
}

export function start(byteLimit: number) {
  const reader = new Reader((element) => element.shadowRoot, byteLimit);
  return {
    look: (orders: Orders): string => json(reader.look(orders)),
    async read(keepsCopy: boolean): Promise<string> {
      const page = reader.read();
      if (keepsCopy) page.copy = copyOf(page);
      // Otherwise the next route would be a change of fragment, which loads nothing.
      history.replaceState(null, "", `${origin}/unbang-leaves`);
      await reader.forget();
      return json(page);
    },
  };
}
