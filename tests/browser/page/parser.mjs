// The extractor against each browser's own parser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { AWKWARD, generated, numbered } from "../support/markup.mjs";
import { unbangProgram } from "../support/programs.mjs";
import { checkedAddress, checkedPage, sides } from "../support/report.mjs";
import { page, serve } from "../support/site.mjs";

const bytes = (type, body) => (_request, response) => response.setHeader("Content-Type", type).end(body);
const site = await serve({
  "/": page(""),
  "/latin": bytes(
    "text/html; charset=iso-8859-1",
    Buffer.from(`<a href="?q=\xe9#!/caf\xe9">Caf\xe9</a>`, "latin1"),
  ),
  "/sjis": bytes(
    "text/html",
    Buffer.from(`<meta charset=shift_jis><a href="?q=\x95\x5c#!/\x95\x5c">\x83\x5c</a>`, "latin1"),
  ),
  "/utf16": bytes("text/html", Buffer.from(`\ufeff<a href="?q=é#!/café">Café</a>`, "utf16le")),
  "/xhtml": bytes(
    "application/xhtml+xml",
    `<html xmlns="http://www.w3.org/1999/xhtml"><script/><body><a href="#!/a">A</a></body></html>`,
  ),
  "/scripted": page(`<script>
    const add = (name, text) => Object.assign(document.body.appendChild(document.createElement(name)), text);
    add("script", { type: "application/json", textContent: '"<\\/script><a href=#!/false>"' });
    document.body.append(document.createComment("--><a href=#!/false>"));
    add("a", { href: "#!/a&amp;b" });
  </script>`),
});
after(site.close);

/** The addresses of each document's `#!` links, from `unbang check`, as if it were at `/`. */
function extracted(documents) {
  const folder = mkdtempSync(join(tmpdir(), "unbang-"));
  const names = documents.map((_, index) => `${index}.html`);
  for (const [index, name] of names.entries()) writeFileSync(join(folder, name), documents[index]);
  const { stdout } = spawnSync(
    unbangProgram(),
    ["check", ...names, "--url", site.origin, "--format", "json"],
    { cwd: folder, maxBuffer: 1 << 28 },
  );
  rmSync(folder, { recursive: true });
  return JSON.parse(stdout).pages.map(({ file, links }) =>
    links.flatMap((link) => Array(link.served).fill(link.address.replace(`/${file}`, "/"))).sort(),
  );
}

/** The same from the browser. Its clones of an unclosed `<a>` were written once, so they count once. */
function parsed(documents) {
  return documents.map((markup) => {
    const parsed = Document.parseHTMLUnsafe(markup);
    const base = new URL(
      parsed.querySelector("base[href]:not(svg *)")?.getAttribute("href") ?? "",
      location.href,
    );
    // In a file, a template's links count too.
    const inside = (element) =>
      element.shadowRoot ?? (element instanceof HTMLTemplateElement ? element.content : []);
    const rootsOf = (root) => [root, ...[...root.querySelectorAll("*")].flatMap(inside).flatMap(rootsOf)];
    const links = rootsOf(parsed)
      .flatMap((root) => [...root.querySelectorAll("a, area")])
      .filter((link) => link.href !== undefined);
    const hrefs = links.map((link) => link.href.baseVal ?? link.getAttribute("href")).filter(Boolean);
    return [...new Set(hrefs)]
      .map((href) => new URL(href, base).href)
      .filter((url) => url.includes("#!"))
      .sort();
  });
}

export default function (browser) {
  for (const [name, documents] of Object.entries({
    awkward: AWKWARD.map(numbered),
    generated: Array.from({ length: 3000 }, (_, seed) => numbered(generated(seed))),
  })) {
    test(`finds the browser's links in ${name} markup`, async () => {
      const tab = await browser.open(site.origin);
      const [expected, actual] = [await tab.evaluate(parsed, documents), extracted(documents)];
      const differing = documents.flatMap((markup, index) =>
        String(expected[index]) === String(actual[index])
          ? []
          : [`${markup} has ${expected[index]}, not ${actual[index]}`.replaceAll(`${site.origin}/`, "")],
      );
      assert.deepEqual(
        differing.sort((a, b) => a.length - b.length).slice(0, 12),
        [],
        `${differing.length} differ: ${differing.slice(0, 12).join("\n")}`,
      );
      assert.ok(expected.flat().length > documents.length / 2);
      await tab.close();
    });
  }

  for (const path of ["/latin", "/sjis", "/utf16"]) {
    test(`reads ${path} as the browser does`, async () => {
      const tab = await browser.open(site.origin + path);
      const expected = await tab.evaluate(() => [document.links[0].href, document.links[0].text]);
      const { links } = await checkedPage(browser, tab);
      await tab.close();
      assert.deepEqual(
        links.map((link) => [link.address, link.text, link.served, link.rendered]),
        [[...expected, 1, 1]],
      );
    });
  }

  test("a DOM that does not survive being written as HTML still gives its own links", async () => {
    assert.deepEqual(sides(await checkedAddress(browser, `${site.origin}/scripted`)), {
      "#!/a&amp;b": [0, 1],
    });
    assert.equal((await checkedAddress(browser, `${site.origin}/xhtml`)).links[0].rendered, 1);
  });
}
