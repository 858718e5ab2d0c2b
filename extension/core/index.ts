// The Rust core. Await `coreReady` before calling anything else from here.

import init from "./generated/unbang";
import { joined } from "./parts";

export * from "./generated/unbang";

async function read(file: string): Promise<Uint8Array<ArrayBuffer>> {
  return (await fetch(file)).bytes();
}

async function load(): Promise<Response | BufferSource> {
  if (BROWSER === "web") return fetch("unbang.wasm");
  if (/popup|background/.test(location.pathname)) return fetch("popup.wasm");
  return joined(...(await Promise.all([read("popup.wasm"), read("tabs.code")])));
}

export const coreReady: Promise<unknown> = init({ module_or_path: load() });
