// The web checker, from a folder of a static host.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { inEachBrowser } from "./support/browsers.mjs";
import { savedReport } from "./support/report.mjs";
import { serve } from "./support/site.mjs";

const site = await serve({ "/some/folder": { folder: "dist/www" } });
after(site.close);

async function openChecker(browser) {
  const tab = await browser.open(`${site.origin}/some/folder/`);
  await tab.waitForText(/Check HTML/);
  await tab.fill("[name=url]", "https://example.com/shop/");
  return tab;
}

async function paste(tab, html) {
  await tab.fill("[name=html]", html);
  await tab.press("Check");
}

inEachBrowser("the web checker", (browser) => {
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

  test("files keep their encoding, and one that is not HTML is named", async () => {
    const tab = await openChecker(browser);
    const utf16 = (href) => Buffer.from(`\ufeff<a href="${href}">é</a>\r\n`, "utf16le");
    await tab.chooseFiles("[type=file]", { "a b.HTM": utf16("#!/a"), "logo.gif": "GIF89a\0" });
    await tab.waitForText(/logo\.gif\s+This is binary data/);
    assert.deepEqual(await browser.download(tab, "Save a b.HTM"), utf16("/shop/a"));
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

  test("a bad address gets a message, and the pasted HTML stays", async () => {
    const tab = await openChecker(browser);
    await tab.fill("[name=url]", "example.com");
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
});

inEachBrowser(
  "the web checker on a phone",
  (browser) => {
    test("fits the width and has no axe-core violations", async () => {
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
  },
  ["chromium"],
);
