import assert from "node:assert/strict";
import { after, test } from "node:test";
import { savedReport, sides } from "../support/report.mjs";
import { page, serve } from "../support/site.mjs";
import { until } from "../support/wait.mjs";

const otherSite = await serve({ "/": page(`<a href="#!/foreign">Foreign</a>`) }, { host: "127.0.0.2" });
const site = await serve({
  "/": (_request, response) =>
    response.set("Content-Security-Policy", "style-src 'self'").send(
      page(`<link rel="stylesheet" href="/style.css">
        <a href="#!/top">Top</a> <a href="/real">Real</a> <a href="#!/hidden" hidden>Hidden</a>
        <a href='#!/a"b\\c'>Odd</a> <noscript><a href="#!/served">Served</a></noscript>
        <svg height="20"><a xlink:href="#!/svg"><text y="15">SVG</text></a></svg>
        <img usemap="#m" width="20" height="20" alt="Map"><map name="m"><area href="#!/area" alt="Area"></map>
        <iframe src="/frame"></iframe><iframe src="${otherSite.origin}"></iframe>
        <div class="tall"></div><a href="#!/far">Far</a>
        <script>
          window.roots = [document];
          window.addHost = (mode, parent) => {
            const root = parent.appendChild(document.createElement("x-host")).attachShadow({ mode });
            root.innerHTML = '<a href="#!/' + mode + '">Shadow</a>';
            return roots[roots.push(root) - 1];
          };
          addHost("closed", addHost("open", document.body));
          onload = () => roots.push(frames[0].document);
        </script>`),
    ),
  "/style.css": (_request, response) =>
    response.type("css").send("html body a { outline: none !important } .tall { height: 4000px }"),
  "/many": page(
    Array.from(
      { length: 600 },
      (_, n) => `<a href="${n % 3 ? "#!" : ""}/${["é", "😀", "😁", "a"][n % 4]}/${n >> 1}">x</a>`,
    ).join(""),
  ),
  "/app": page(`<main></main><script>
    const SCREENS = { "": '<a href="#/one">One</a>', "#/one": "No links", "#/two": \`<a href="#/three">Three</a>
      <a href="/#!/four">Four</a> <a href="#top">Top</a> <a href="//other.test/#!/five">Five</a>\` };
    (onhashchange = () => (document.querySelector("main").innerHTML = SCREENS[location.hash]))();
    window.roots = [document];
  </script>`),
  "/card": page(`<style>body { margin: 40px } div { width: 80px; height: 80px; overflow: hidden }
    a, img { display: block; position: relative; width: 80px; height: 80px; background: gray }</style>
    <div><a href="#!/card"><img src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"></a></div>`),
  "/copies": page(`<style>body { margin: 0; overflow-x: hidden } p { margin: 3000px 0 }</style>
    <nav style="position: fixed; translate: -100%"><a href="#!/a">A</a> <a href="#!/drawer">Drawer</a></nav>
    <nav style="position: absolute; left: 100%"><a href="#!/a">A</a></nav>
    <nav style="height: 0; overflow: hidden"><a href="#!/a">A</a> <a href="#!/menu">Menu</a></nav>
    <p><a id="first" href="#!/a">A</a></p><p><a id="second" href="#!/a">A</a></p>
    <p><a href="#!">Open</a></p><p><a id="close" href="#!">Close</a></p>`),
  "/frame": page(`<a href="#!/framed">Framed</a>`),
});
after(() => [site, otherSite].map((server) => server.close()));

const marked = () =>
  roots
    .flatMap((root) => [...root.querySelectorAll("a, img")])
    .filter((element) => getComputedStyle(element).outlineStyle === "solid")
    .map((element) => element.textContent || element.alt)
    .sort()
    .join();

const pageState = () =>
  roots.map((root) => [
    (root.documentElement ?? root).innerHTML,
    [...root.querySelectorAll("*")].map((element) => Object.values(element.getBoundingClientRect().toJSON())),
  ]);

export default function (browser) {
  test("marks are off at first, outlast the popup, follow a link that is rendered again and go without trace", async () => {
    const tab = await browser.open(site.origin);
    const expectMarks = (expected) => until(async () => (await tab.evaluate(marked)) === expected, expected);
    const toggle = async (popup, isOn) => {
      assert.equal(
        await popup.evaluate(() => document.querySelector("[role=switch]").ariaChecked),
        String(isOn),
      );
      await popup.press("Highlight");
      await popup.close();
    };
    const before = await tab.evaluate(pageState);
    const popup = await browser.check(tab);
    await expectMarks("");
    await toggle(popup, false);
    await expectMarks("Far,Framed,Hidden,Map,Odd,SVG,Shadow,Shadow,Top");
    assert.deepEqual(await tab.evaluate(pageState), before);

    await tab.evaluate(() => {
      document.querySelector("a").outerHTML = '<a href="#!/top">Replaced</a>';
      addHost("closed", document.body);
      document.adoptedStyleSheets = [];
    });
    await expectMarks("Far,Framed,Hidden,Map,Odd,Replaced,SVG,Shadow,Shadow,Shadow");

    await toggle(await browser.check(tab), true);
    await expectMarks("");
    assert.equal(await tab.evaluate(() => roots.flatMap((root) => [...root.adoptedStyleSheets]).length), 0);
    await tab.close();
  });

  test("marks follow the app to a new route with the popup closed, through a screen with no links", async () => {
    const tab = await browser.open(`${site.origin}/app`);
    const popup = await browser.check(tab);
    await popup.press("Highlight");
    await popup.close();
    await until(async () => (await tab.evaluate(marked)) === "One", "the first mark");
    await tab.goto(`${site.origin}/app#/one`);
    const empty = await browser.check(tab);
    await empty.waitFor(() => document.querySelector("[role=switch]").ariaChecked === "true");
    await empty.close();
    await browser.stopWorker?.();
    await tab.goto(`${site.origin}/app#/two`);
    await until(async () => (await tab.evaluate(marked)) === "Four,Three", "the new marks");
    if (browser.name === "chromium") {
      await tab.evaluate(() => {
        window.onhashchange = () => location.reload();
        location.hash = "";
      });
      await until(async () => (await tab.evaluate(marked)) === "One", "marks after the app's own reload");
    }
    await tab.close();
  });

  test("a mark shows on a link that fills a card with hidden overflow", async () => {
    const tab = await browser.open(`${site.origin}/card`);
    const popup = await browser.check(tab);
    await popup.press("Highlight");
    await popup.close();
    const colorAtEdge = async (png) => {
      const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
      const canvas = new OffscreenCanvas(50, 90).getContext("2d");
      canvas.drawImage(image, 0, 0);
      return canvas.getImageData(41, 80, 1, 1).data.join();
    };
    await until(
      async () => (await tab.evaluate(colorAtEdge, await tab.picture())) === "214,0,111,255",
      "the mark",
    );
    await tab.close();
  });

  test("a row goes to each copy that can be seen in turn, and each button to its own", async () => {
    const tab = await browser.open(`${site.origin}/copies`);
    const inView = () => [
      scrollX,
      document.elementFromPoint(2, document.documentElement.clientHeight / 2).id,
    ];
    const popup = await browser.check(tab);
    for (const row of ["#!/drawer", "#!/menu"]) await popup.press(row);
    await popup.waitForText(/but hidden.*but hidden/s);
    for (const copy of [4, 5, 4]) {
      await popup.press("#!/a");
      await popup.waitForText(new RegExp(`Scrolled to this link, copy ${copy} of 5`));
    }
    assert.deepEqual(await tab.evaluate(inView), [0, "first"]);
    await popup.press("#! Close");
    await popup.waitForText(/Scrolled to this link\./);
    await popup.close();
    assert.deepEqual(await tab.evaluate(inView), [0, "close"]);
    await tab.close();
  });

  test("links in shadow roots and same-origin frames are counted, and a row scrolls to each or says why it cannot", async () => {
    const tab = await browser.open(site.origin);
    const popup = await browser.check(tab);
    const [result] = (await savedReport(browser, popup)).pages;
    const found = sides(result);
    for (const href of ["#!/open", "#!/closed", "#!/framed"]) assert.deepEqual(found[href], [0, 1], href);
    assert.deepEqual([found["#!/served"], found["#!/foreign"]], [[1, 0], undefined]);
    assert.match(result.notChecked.join(), /1 frame from another origin/);
    for (const [href, words] of [
      ["#!/hidden", /in the page, but hidden/],
      ["#!/served", /only in the served HTML/],
      ["#!/framed", /Scrolled/],
      ["#!/closed", /(Scrolled.*){2}/s],
      ["#!/area", /(Scrolled.*){3}/s],
      ["#!/svg", /(Scrolled.*){4}/s],
      ["#!/far", /(Scrolled.*){5}/s],
    ]) {
      await popup.press(href);
      await popup.waitForText(words);
    }
    await popup.close();
    assert.ok((await tab.evaluate(() => scrollY)) > 3000);
    await tab.close();
  });

  test("among many links, just the offending ones are marked", async () => {
    const tab = await browser.open(`${site.origin}/many`);
    const popup = await browser.check(tab);
    await popup.press("Highlight");
    await popup.close();
    await tab.waitFor(() =>
      [...document.links].every(
        (link) => (getComputedStyle(link).outlineStyle === "solid") === link.href.includes("#!"),
      ),
    );
    await tab.close();
  });
}
