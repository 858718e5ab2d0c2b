// The `unbang` program, with a browser that reaches only loopback.

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { program, unbangProgram } from "./programs.mjs";

let wrapper;

/** A program to give as `--browser` or `UNBANG_BROWSER`. */
export function offlineChromium() {
  if (wrapper) return wrapper;
  const folder = mkdtempSync(join(tmpdir(), "unbang-offline-"));
  process.once("exit", () => rmSync(folder, { recursive: true }));
  const browser = process.env.CHROMIUM ?? program("chromium", "google-chrome");
  const rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.*";
  wrapper = join(folder, "chromium");
  writeFileSync(wrapper, `#!/bin/sh\nexec '${browser}' '${rules}' --disable-quic "$@"\n`, { mode: 0o755 });
  return wrapper;
}

/** Gives `{ code, out, err }`. The promise has the process as `child`. */
export function unbang(args, { env, cwd, profile } = {}) {
  const child = spawn(unbangProgram(profile), args, {
    cwd,
    env: { ...process.env, UNBANG_BROWSER: offlineChromium(), ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exit = new Promise((done) => child.on("close", done));
  const ended = Promise.all([exit, text(child.stdout), text(child.stderr)]);
  return Object.assign(
    ended.then(([code, out, err]) => ({ code, out, err })),
    { child },
  );
}
