// The extension ships the core in two files, with nothing in both. `popup.wasm` is the module with a
// trap in place of each function that a page's check cannot reach. `tabs.code` holds those functions.

import { type Bytes, concat, Module, number, Reader, run } from "./binary";

/** No locals, `unreachable`, `end`. */
export const TRAP: Bytes = Uint8Array.of(0, 0, 11);

/** Each function follows its place among the module's own. */
export function tabsCode(functions: { place: number; body: Bytes }[]): Bytes {
  return concat([
    number(functions.length),
    ...functions.flatMap(({ place, body }) => [number(place), ...run(body)]),
  ]);
}

export function joined(popupModule: Bytes, tabsCode: Bytes): Bytes {
  const [module, code] = [new Module(popupModule), new Reader(tabsCode)];
  for (const [place, body] of code.list(() => [code.number(), code.run()] as const))
    module.bodies[place] = body;
  return module.file();
}
