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
  let atRest = document.readyState === "complete" ? undefined : reader.atRest();
  return {
    async look(afterMs: number, orders: Orders): Promise<string> {
      if (afterMs > 0) await Promise.race([atRest, new Promise((wake) => setTimeout(wake, afterMs))]);
      atRest = reader.atRest();
      return json(reader.look(orders));
    },
    async read(keepsCopy: boolean): Promise<string> {
      const page = reader.read();
      if (keepsCopy) page.copy = copyOf(page);
      reader.stepAside();
      await reader.forget();
      return json(page);
    },
  };
}
