// The command line, against lychee and against the cost of starting a process and reading the files.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { program, unbangProgram } from "../tests/browser/support/programs.mjs";
import { htmlFiles, inTurns, linkList, ms, nearest, RUST_DOCS, size, timed, times } from "./support.mjs";

const URL = ["--url", "https://example.com/"];

const running =
  (command, ...args) =>
  () =>
    timed(() => {
      const { status } = spawnSync(command, args, { stdio: "ignore" });
      if (status !== 0 && status !== 1) throw new Error(`${command} ${args.join(" ")} ended with ${status}`);
    });

export default async function () {
  const [unbang, lychee] = [unbangProgram("release"), program("lychee")];
  const folder = mkdtempSync(join(tmpdir(), "unbang-bench-"));
  const peakMemory = (...args) => {
    spawnSync(program("time"), ["-q", "-f", "%M", "-o", join(folder, "peak"), unbang, ...args], {
      stdio: "ignore",
    });
    return size(readFileSync(join(folder, "peak"), "utf8") * 1024);
  };
  const rows = [];

  const std = join(RUST_DOCS, "std");
  const files = htmlFiles(std);
  const [own, peer, floor] = await inTurns(5, [
    running(unbang, "check", std, ...URL),
    running(lychee, "--offline", "--dump", "--no-progress", std),
    running("find", std, "-name", "*.html", "-exec", "cat", "{}", "+"),
  ]);
  rows.push({
    work: `\`check\` on the \`std\` docs (${files.length} files, ${size(files.reduce((sum, file) => sum + file.size, 0))})`,
    result: `${ms(own)}: ${times(peer / own)} ${String(execFileSync(lychee, ["--version"])).trim()}; \`cat\` takes ${ms(floor)}; peak ${peakMemory("check", std, ...URL)}`,
    target: "10x",
  });

  const [small, start] = await inTurns(101, [
    running(unbang, "check", nearest(files, 20e3).path, ...URL),
    running(unbang, "--version"),
  ]);
  rows.push({ work: "`check` on one 20 kB file", result: `${ms(small)}; \`--version\` takes ${ms(start)}` });

  for (const command of [["check"], ["check", "--format", "json"], ["fix"]]) {
    const calls = [10_000, 100_000].map((count) => {
      writeFileSync(join(folder, `${count}.html`), linkList(count));
      return [...command, join(folder, `${count}.html`), ...URL];
    });
    const results = await inTurns(
      3,
      calls.map((args) => running(unbang, ...args)),
    );
    rows.push({
      work: `\`${command.join(" ")}\`, 10,000 then 100,000 distinct \`#!\` links`,
      result: results.map((time, index) => `${ms(time)} and ${peakMemory(...calls[index])}`).join(", then "),
    });
  }
  rmSync(folder, { recursive: true });
  return rows;
}
