// `./build.sh bench [NAME…]` prints each benchmark as a Markdown table.

import { statSync } from "node:fs";
import { cpus } from "node:os";
import { size } from "./support.mjs";

const ALL = ["core", "click", "cli", "views", "site", "crawl", "walk", "fix", "migrate"];

console.log(`${cpus().length} cores, ${cpus()[0].model}, Node ${process.version}`);
for (const browser of ["chromium", "firefox"]) {
  console.log(
    `Store zip for ${browser}: ${size(statSync(`dist/unbang-${browser}.zip`).size)} (target: 1 MB)`,
  );
}
for (const name of process.argv.length > 2 ? process.argv.slice(2) : ALL) {
  const rows = await (await import(`./${name}.mjs`)).default();
  console.log(`\n## ${name}\n\n| work | result | target |\n|---|---|---|`);
  for (const { work, result, target = "" } of rows) console.log(`| ${work} | ${result} | ${target} |`);
}
