// `migrate` on 10,000 source files, against ast-grep and ripgrep running the same searches.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { program, unbangProgram } from "../tests/browser/support/programs.mjs";
import { inTurns, ms, size, timed, times } from "./support.mjs";

const FILES = 10_000;
/** One file in this many has a hash address. */
const LINKED = 20;

const NAMES = [
  "HashRouter",
  "createHashRouter",
  "createHashHistory",
  "createWebHashHistory",
  "useHash",
].concat([
  "withHashLocation",
  "HashLocationStrategy",
  "html5Mode",
  "hashPrefix",
  "hashbang",
  "VueRouter",
  "Navigo",
]);
const TEXTS = ["#/", "#!", "hashchange"];

const rule = (language) => `id: hash-routing-${language}
language: ${language}
rule:
  any:
    - { kind: string_fragment, regex: "${TEXTS.join("|")}" }
    - { kind: identifier, regex: "^(${NAMES.join("|")})$" }
    - { kind: property_identifier, regex: "^(${NAMES.join("|")})$" }
    - { kind: member_expression, regex: "location[.]hash$" }`;

/** Other people's code, in the order of its names, so that no file is picked by hand. */
function* realSources() {
  for (const name of readdirSync("node_modules", { recursive: true }).sort()) {
    const path = join("node_modules", name);
    const stats = /(?<![.]d|min)[.](js|ts)$/.test(name) ? statSync(path) : undefined;
    if (!stats?.isFile() || stats.size < 1e3 || stats.size > 50e3) continue;
    const text = readFileSync(path, "utf8");
    // A router of their own would stop the move.
    const hasRouter = /hashchange|ngRoute|\$locationProvider|m[.]route/.test(text);
    // migrate would skip these, which the other two programs read.
    const isCopy = /licen[cs]e|copyright|sourceMappingURL|define[.]amd|__webpack/i.test(text);
    if (!hasRouter && !isCopy && text.length / text.split("\n").length < 200) yield [extname(name), text];
  }
}

function writeProject(folder, count) {
  const sources = [...realSources()];
  let bytes = 0;
  for (let index = 0; index < count; index++) {
    const [extension, code] = sources[index % sources.length];
    const text = index % LINKED ? code : `${code}\nwindow.open("#/items/${index}");\n`;
    mkdirSync(join(folder, `src/${index % 500}`), { recursive: true });
    writeFileSync(join(folder, `src/${index % 500}/${index}${extension}`), text);
    bytes += text.length;
  }
  writeFileSync(join(folder, "index.html"), '<html><head></head><div id="app"></div></html>\n');
  writeFileSync(join(folder, "src/router.js"), "new VueRouter({ routes });\n");
  return bytes;
}

export default async function () {
  const [unbang, astGrep, ripgrep] = [unbangProgram("release"), program("ast-grep"), program("rg")];
  const scratch = mkdtempSync(join(tmpdir(), "unbang-bench-"));
  const [whole, tenth] = [join(scratch, "whole"), join(scratch, "tenth")];
  const bytes = writeProject(whole, FILES);
  writeProject(tenth, FILES / 10);
  const migrate = (folder) => [
    unbang,
    "migrate",
    folder,
    "--url",
    "https://example.com/",
    "--format",
    "json",
  ];
  // The output is read, as ripgrep stops at its first match if it writes to nothing.
  const run = ([command, ...args]) => execFileSync(command, args, { stdio: "pipe", maxBuffer: 1 << 30 });
  const running = (line) => () => timed(() => run(line));
  const peakMemory = (line) => {
    spawnSync(program("time"), ["-q", "-f", "%M", "-o", join(scratch, "peak"), ...line], { stdio: "ignore" });
    return size(readFileSync(join(scratch, "peak"), "utf8") * 1024);
  };
  const version = (command) =>
    String(run([command, "--version"]))
      .split(/\s+/, 2)
      .join(" ");

  const changed = JSON.parse(run(migrate(whole))).edits.filter(({ kind }) => kind === "address").length;
  if (changed < (0.9 * FILES) / LINKED) throw new Error(`migrate changed only ${changed} addresses`);
  const rules = ["JavaScript", "TypeScript"].map(rule).join("\n---\n");
  const words = [...NAMES, ...TEXTS, "location.hash"].flatMap((word) => ["-e", word]);
  const [own, parsed, searched] = await inTurns(5, [
    running(migrate(whole)),
    running([astGrep, "scan", "--inline-rules", rules, "--json=stream", whole]),
    running([ripgrep, "--fixed-strings", "--line-number", ...words, whole]),
  ]);
  const work = `\`migrate\` on ${FILES.toLocaleString("en")} source files (${size(bytes)}), ${changed} addresses to change`;
  const rows = [
    { work, result: `${ms(own)}: ${times(parsed / own)} ${version(astGrep)}`, target: "3x" },
    {
      work: "The same, against a search that parses nothing",
      result: `${times(own / searched)} the time of ${version(ripgrep)} (${ms(searched)})`,
      target: "within 2x",
    },
    {
      work: "Peak memory, for 1,000 and then 10,000 files",
      result: `${peakMemory(migrate(tenth))}, then ${peakMemory(migrate(whole))}`,
    },
  ];
  rmSync(scratch, { recursive: true });
  return rows;
}
