// Marks links with adopted style sheets: no element changes, and a link that is rendered again matches at once.

import { hrefSelector } from "./href-selector";
import { keepLooking } from "./keep-looking";
import type { LinkRef, ToBackground } from "./protocol";
import { shadowRootOf } from "./shadow-root";
import { findTrees, hrefOf, imageSelector, linksIn, rootsOf, type Trees } from "./trees";

export const MARK_COLOR = "#d6006f";

/**
 * Outlines and shadows take no space. Most of the outline lies inside the box, where a parent's
 * `overflow: hidden` cannot cut it off. An important rule in a layer beats a page's unlayered ones.
 */
const OUTLINE = `outline: 3px solid ${MARK_COLOR} !important; outline-offset: -2px !important;`;
const GLOW = "box-shadow: 0 0 0 3px #ffe45c !important;";

type Root = Document | ShadowRoot;

/** What is known of the hrefs in the page, or in the frames at one address. */
interface Hrefs {
  toMark: Set<string>;
  asked: Set<string>;
}

export class Marks {
  private hrefs = new Map<string | undefined, Hrefs>();
  /** Each document's sheet, with the number of hrefs that it was written for. */
  private sheets = new WeakMap<Document, { sheet: CSSStyleSheet; size: number }>();
  private marked = new Map<Root, CSSStyleSheet>();
  private stopLooking?: () => void;

  get shown(): boolean {
    return this.stopLooking !== undefined;
  }

  /** Marks these links at once. The core is asked about any other that the page has or adds. */
  show(links: LinkRef[]): void {
    this.erase();
    for (const { frame, value } of links) this.hrefsIn(frame).toMark.add(value);
    this.stopLooking = keepLooking(() => this.update());
    navigation.addEventListener("navigate", tellOfReload);
    this.update();
  }

  erase(): void {
    this.stopLooking?.();
    this.stopLooking = undefined;
    navigation.removeEventListener("navigate", tellOfReload);
    this.keepOnly(new Set());
    this.hrefs = new Map();
    this.sheets = new WeakMap();
  }

  private hrefsIn(frame: string | undefined): Hrefs {
    const hrefs = this.hrefs.get(frame) ?? { toMark: new Set(), asked: new Set() };
    this.hrefs.set(frame, hrefs);
    return hrefs;
  }

  private update(): void {
    const present = new Set<Root>();
    for (const trees of findTrees(document, shadowRootOf).trees) {
      const links = rootsOf(trees).flatMap(linksIn);
      // Asking fails once the extension has been updated or removed, and the marks then stay as they are.
      this.askAboutNew(trees, links).catch(() => {});
      const sheet = this.sheetFor(trees, links);
      for (const root of sheet ? rootsOf(trees) : []) {
        present.add(root);
        if (sheet) this.marked.set(root, adopt(root, sheet));
      }
    }
    this.keepOnly(present);
  }

  /** A page's security policy can forbid wasm here, so the background script runs the core. */
  private async askAboutNew({ document, frame }: Trees, links: Element[]): Promise<void> {
    const { toMark, asked } = this.hrefsIn(frame);
    const all = new Set(links.map((link) => hrefOf(link) ?? ""));
    const hrefs = Array.from(all).filter((href) => !toMark.has(href) && !asked.has(href));
    if (hrefs.length === 0) return;
    for (const href of hrefs) asked.add(href);
    const question: ToBackground = {
      type: "which-to-mark",
      page: location.href,
      base: document.baseURI,
      hrefs,
    };
    const answer: string[] = await chrome.runtime.sendMessage(question);
    for (const href of answer) toMark.add(href);
    if (answer.length > 0 && this.shown) this.update();
  }

  private sheetFor({ document, frame }: Trees, links: Element[]): CSSStyleSheet | undefined {
    const { toMark } = this.hrefsIn(frame);
    if (toMark.size === 0 || !document.defaultView) return undefined;
    const { sheet, size } = this.sheets.get(document) ?? { sheet: new document.defaultView.CSSStyleSheet() };
    if (size !== toMark.size) sheet.replaceSync(rulesFor(toMark, links));
    this.sheets.set(document, { sheet, size: toMark.size });
    return sheet;
  }

  private keepOnly(present: Set<Root>): void {
    for (const [root, sheet] of this.marked) {
      if (present.has(root)) continue;
      const index = root.adoptedStyleSheets.indexOf(sheet);
      if (index >= 0) root.adoptedStyleSheets.splice(index, 1);
      this.marked.delete(root);
    }
  }
}

/** Some apps load each route by reloading. The browser's own reload button raises no such event. */
function tellOfReload({ navigationType }: NavigateEvent): void {
  if (navigationType === "reload")
    chrome.runtime.sendMessage<ToBackground>({ type: "reloading" }).catch(() => {});
}

/** A picture that fills its link may cover the link's outline, so it gets its own. */
function rulesFor(hrefs: Set<string>, links: Element[]): string {
  const areas = links.filter((link) => link.localName === "area" && hrefs.has(hrefOf(link) ?? ""));
  const selectors = [`a${hrefSelector(hrefs)}`, ...new Set(areas.map(imageSelector))];
  return `@layer { ${selectors.join()} { ${OUTLINE} ${GLOW} & :is(img, video) { ${OUTLINE} } } }`;
}

function adopt(root: Root, sheet: CSSStyleSheet): CSSStyleSheet {
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  return sheet;
}
