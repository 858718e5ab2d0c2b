// The terminal's crawl beside linkinator and spider, six requests at once.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { program, unbangProgram } from "../tests/browser/support/programs.mjs";
import { linkinator, serveSite } from "./crawled-site.mjs";
import { inTurns, ms, timed, times } from "./support.mjs";

/** Gives the program's output. unbang exits 1, as the site has hash-bang links. */
const run = (file, args) =>
  promisify(execFile)(file, args, { maxBuffer: 2 ** 30 }).then(
    ({ stdout }) => stdout,
    ({ stdout }) => stdout,
  );

export default async function () {
  const rows = [];
  for (const [pages, rounds] of [
    [1000, 5],
    [10_000, 1],
  ]) {
    const site = await serveSite(pages);
    const checked = (file, args, count) => () =>
      timed(async () => {
        const found = count(await run(file, args));
        if (!(found >= pages)) throw new Error(`${file} found ${found} of ${pages} pages`);
      });
    const audit = [
      "audit",
      `${site.origin}/p/0`,
      "--no-walk",
      "--pages",
      String(pages),
      "--format",
      "markdown",
    ];
    const [own, spider, peer] = await inTurns(rounds, [
      checked(unbangProgram("release"), audit, (out) => Number(/reaches (\d+) of/.exec(out)?.[1])),
      checked(
        program("spider"),
        ["--url", `${site.origin}/`, "crawl", "--output-links"],
        (out) => out.split("/p/").length,
      ),
      () => linkinator(site),
    ]);
    site.close();
    rows.push({
      work: `\`unbang audit --no-walk\`, ${pages} pages`,
      result: `${ms(own)}: ${times(peer / own)} linkinator (${ms(peer)}), ${times(spider / own)} spider (${ms(spider)})`,
      target: "10x; over 1x",
    });
  }
  return rows;
}
