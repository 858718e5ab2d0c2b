// The Rust core. Await `coreReady` before calling anything else from here.

import init from "./generated/unbang";

export * from "./generated/unbang";

export const coreReady: Promise<unknown> = init({ module_or_path: fetch("unbang.wasm") });
