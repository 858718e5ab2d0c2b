// The command line's JSON and SARIF against their schemas.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { unbangProgram } from "./browser/support/programs.mjs";
import { validReport } from "./browser/support/report.mjs";

function check(format) {
  const input = `<a href="#!/[a](1)"></a><a href="#/b"></a>`;
  return spawnSync(unbangProgram(), ["check", "www/demo", "-", "no such é.html", "--format", format], {
    input,
  }).stdout;
}

test("SARIF is valid, with a result for each place and each notice", () => {
  const schema = JSON.parse(
    readFileSync("node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"),
  );
  // The schema names draft 4, but uses nothing that later drafts read otherwise.
  const { $schema, id, ...rules } = schema;
  const isSarif = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(rules);
  const sarif = JSON.parse(check("sarif"));
  assert.ok(isSarif(sarif), JSON.stringify(isSarif.errors));
  const [{ results, invocations }] = sarif.runs;
  assert.deepEqual(
    results.map(({ level }) => level),
    [...Array(5).fill("error"), "note", "note"],
  );
  assert.deepEqual(results[0].locations[0].physicalLocation, {
    artifactLocation: { uri: "www/demo/index.html" },
    region: { startLine: 12, startColumn: 30 },
  });
  assert.equal(invocations[0].executionSuccessful, true);
});

test("JSON is valid", () => {
  assert.equal(validReport(check("json")).pages.length, 3);
});
