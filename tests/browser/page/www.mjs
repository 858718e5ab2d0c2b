// The web checker, from a folder of a static host.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { scratch } from "../../servers/support.mjs";
import { savedReport } from "../support/report.mjs";
import { serve } from "../support/site.mjs";

const site = await serve({ "/some/folder": { folder: "dist/www" } });
after(site.close);

async function openChecker(browser) {
  const tab = await browser.open(`${site.origin}/some/folder/`);
  await tab.waitForText(/Check HTML/);
  await tab.fill("[name=url]", "example.com/shop/");
  return tab;
}

async function paste(tab, html) {
  await tab.fill("[name=html]", html);
  await tab.press("Check");
}

export default function (browser) {
  test("pasted HTML gives findings, exports and corrected HTML, and never runs or loads", async () => {
    const tab = await openChecker(browser);
    const active = `<meta charset="iso-8859-1"><img src="/leak" onerror="window.ran = 1"><script>window.ran = 1</script>`;
    site.requests.length = 0;
    await paste(tab, `${active}<a href="#!/cart">Café</a>`);
    await tab.waitForText(/1 hash-bang link.*#!\/cart Café\s+→\s+\/shop\/cart/s);
    assert.equal(String(await browser.download(tab, "Save")), `${active}<a href="/shop/cart">Café</a>`);
    assert.equal((await savedReport(browser, tab)).pages[0].source.served, "pasted");
    for (const format of ["HTML", "CSV", "Markdown"])
      assert.match(String(await browser.download(tab, format)), /\/shop\/cart/);
    assert.deepEqual([await tab.evaluate(() => window.ran), site.requests], [null, []]);
    await tab.close();
  });

  test("a dropped file is checked, and one past the size limit is refused", async () => {
    const tab = await openChecker(browser);
    await tab.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(65 << 20)], "huge.html"));
      dataTransfer.items.add(new File(['<a href="#!/a">'], "small.html"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    });
    await tab.waitForText(/huge\.html\s+The page is larger than the limit.*small\.html.*\/shop\/a/s);
    await tab.close();
  });

  // The rest is the same in any browser, or needs the DevTools protocol.
  if (browser.name !== "chromium") return;

  test("files keep their encoding, and one that is not HTML is named", async () => {
    const tab = await openChecker(browser);
    const utf16 = (href) => Buffer.from(`\ufeff<a href="${href}">é</a>\r\n`, "utf16le");
    await tab.chooseFiles("[type=file]", { "a b.HTM": utf16("#!/a"), "logo.gif": "GIF89a\0" });
    await tab.waitForText(/logo\.gif\s+This is binary data/);
    assert.deepEqual(await browser.download(tab, "Save a b.HTM"), utf16("/shop/a"));
    await tab.close();
  });

  test("corrected HTML lists what it left and why, and why a file cannot be rewritten", async () => {
    const tab = await openChecker(browser);
    await tab.chooseFiles("[type=file]", {
      "a.html": '<a href="#!/a">A</a>\n<a href="#!">Menu</a>',
      "b.html": '<meta charset="iso-2022-jp"><a href="#!/b">\x1b$B$"\x1b(B</a>',
    });
    const text = await tab.waitForText(/b\.html/, ".corrected");
    assert.match(
      text,
      /a\.html.*1 link rewritten.*Line 2: #! This leads nowhere.*b\.html\s+Files in .* cannot be rewritten/s,
    );
    await tab.close();
  });

  test("what is not HTML is named and gets no pass, and an address goes to the converter", async () => {
    const tab = await openChecker(browser);
    await tab.chooseFiles("[type=file]", { "empty.html": "" });
    await tab.waitForText(/Unknown.*This is empty/s, ".results");
    await paste(tab, "Welcome to our shop");
    await tab.waitForText(/Unknown.*This is plain text/s, ".results");
    await paste(tab, "example.com/#%21/a");
    await tab.waitForText(/Unknown.*This is an address/s, ".results");
    await tab.press("Convert this address");
    await tab.waitForText(/was read as “#!”.*Real path\s+https:\/\/example\.com\/a\s/s, ".converter");
    await tab.close();
  });

  test("a bad address gets a message, and the pasted HTML stays", async () => {
    const tab = await openChecker(browser);
    await tab.fill("[name=url]", "my shop");
    await paste(tab, "<p>kept</p>");
    await tab.waitForText(/not a web address/);
    assert.equal(await tab.evaluate(() => document.querySelector("[name=html]").value), "<p>kept</p>");
    await tab.close();
  });

  test("converts an address, and links to the demo shop", async () => {
    const tab = await openChecker(browser);
    await tab.fill("[name=address]", "https://example.com/?_escaped_fragment_=%2Fa");
    await tab.waitForText(/Real path/);
    const forms = ["a", "#!/a", "?_escaped_fragment_=/a"].map((form) => `https://example.com/${form}`);
    assert.deepEqual(await tab.texts("dd code"), forms);
    await tab.click("a[href='demo/']");
    await tab.waitForText(/Stoneware/);
    await tab.close();
  });

  test("a dropped folder gives its HTML files their addresses, and the rest is passed over", async () => {
    const tab = await openChecker(browser);
    const files = {
      "index.html": '<a href="#!/a">A</a>',
      "admin/index.html": "",
      "admin/views/row.html": '<a href="#!/b">B</a>',
      "logo.png": "\0",
      "node_modules/demo.html": '<a href="#!/c">C</a>',
    };
    const data = { items: [], files: [scratch(files)], dragOperationsMask: 1 };
    const devTools = await tab.page.createCDPSession();
    for (const type of ["dragEnter", "dragOver", "drop"])
      await devTools.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
    await tab.waitForText(/2 hash-bang links in 2 of 3 pages/);
    const { pages } = await savedReport(browser, tab);
    assert.deepEqual(
      pages.map(({ file, links }) => [file, links[0]?.suggested]),
      [
        ["admin/index.html", undefined],
        ["admin/views/row.html", "https://example.com/shop/admin/b"],
        ["index.html", "https://example.com/shop/a"],
      ],
    );
    await tab.close();
  });

  test("fits a phone's width and has no axe-core violations", async () => {
    const tab = await openChecker(browser);
    await tab.page.setViewport({ width: 340, height: 700 });
    await paste(tab, `<a href="#!/${"long".repeat(40)}">A</a><a href="#/b">B</a>`);
    await tab.fill("[name=address]", `https://example.com/#!/${"long".repeat(40)}`);
    await tab.waitForText(/Corrected HTML/);
    assert.ok((await tab.evaluate(() => document.documentElement.scrollWidth)) <= 340);
    for (const dark of [false, true]) {
      await tab.setDark(dark);
      assert.deepEqual(await tab.accessibilityViolations(), []);
    }
    await tab.close();
  });
}
