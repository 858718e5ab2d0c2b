import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export const RUST_DOCS = join(
  execFileSync("rustc", ["--print", "sysroot"], { encoding: "utf8" }).trim(),
  "share/doc/rust/html",
);

export function htmlFiles(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".html"));
  return names
    .sort()
    .map((name) => ({ name, path: join(folder, name), size: statSync(join(folder, name)).size }));
}

/** The page in `files` whose size is nearest to `size`, so that no page is picked by hand. */
export function nearest(files, size) {
  return files.reduce((best, file) =>
    Math.abs(file.size - size) < Math.abs(best.size - size) ? file : best,
  );
}

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

/** Runs the contenders in turns after a warm-up round. Each gives its own time; this gives the medians. */
export async function inTurns(rounds, contenders) {
  const times = contenders.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, contender] of contenders.entries()) times[index].push(await contender());
  }
  return times.map((all) => median(all.slice(1)));
}

export async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export const ms = (time) => `${time < 100 ? time.toPrecision(time < 1 ? 2 : 3) : Math.round(time)} ms`;
export const times = (ratio) => `${ratio.toFixed(ratio < 2 ? 2 : 1)}x`;
export const size = (bytes) =>
  bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
export const linkList = (count) =>
  Array.from({ length: count }, (_, n) => `<p><a href="#!/items/${n}">Item ${n}</a></p>\n`).join("");
