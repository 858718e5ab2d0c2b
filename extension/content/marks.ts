// Marks links with adopted style sheets: no element changes, and a redrawn link matches at once.

import { hrefSelector } from "./href-selector";
import type { LinkRef } from "./protocol";
import { shadowRootOf } from "./shadow-root";
import { findTrees, hrefOf, imageSelector, rootsOf, type Trees } from "./trees";

export const MARK_COLOR = "#d6006f";

/** Outlines and shadows take no space. An important rule in a layer beats a page's unlayered ones. */
const STYLE = `outline: 2px solid ${MARK_COLOR} !important; outline-offset: 2px !important;
  box-shadow: 0 0 0 6px #ffe45c !important;`;

/** No event tells of a new shadow root or a frame's new document, so the page is looked over again. */
const LOOK_AGAIN_MS = 500;

type Root = Document | ShadowRoot;

export class Marks {
  private values = new Map<string | undefined, Set<string>>();
  private sheets = new Map<Document, CSSStyleSheet>();
  private marked = new Map<Root, CSSStyleSheet>();
  private timer?: ReturnType<typeof setTimeout>;

  get shown(): boolean {
    return this.values.size > 0;
  }

  /** Replaces the marks; an empty list erases them. */
  set(links: LinkRef[]): void {
    clearTimeout(this.timer);
    this.keepOnly(new Set());
    this.values.clear();
    for (const { frame, value } of links)
      this.values.set(frame, (this.values.get(frame) ?? new Set<string>()).add(value));
    if (this.shown) this.draw();
  }

  private draw(): void {
    const started = performance.now();
    const present = new Set<Root>();
    for (const trees of findTrees(document, shadowRootOf).trees) {
      const sheet = this.sheetFor(trees);
      for (const root of sheet ? rootsOf(trees) : []) {
        present.add(root);
        if (sheet) this.marked.set(root, adopt(root, sheet));
      }
    }
    this.keepOnly(present);
    // A huge page is looked over less often, so that the marks never slow it down.
    this.timer = setTimeout(() => this.draw(), Math.max(LOOK_AGAIN_MS, (performance.now() - started) * 50));
  }

  private sheetFor(trees: Trees): CSSStyleSheet | undefined {
    const { document, frame } = trees;
    const known = this.sheets.get(document);
    const values = this.values.get(frame);
    if (known || !values || !document.defaultView) return known;
    const areas = rootsOf(trees).flatMap((root) => Array.from(root.querySelectorAll("area[href]")));
    const images = areas.filter((area) => values.has(hrefOf(area) ?? "")).map(imageSelector);
    const sheet = new document.defaultView.CSSStyleSheet();
    sheet.replaceSync(`@layer { ${[`a${hrefSelector(values)}`, ...new Set(images)].join()} { ${STYLE} } }`);
    this.sheets.set(document, sheet);
    return sheet;
  }

  private keepOnly(present: Set<Root>): void {
    for (const [root, sheet] of this.marked) {
      if (present.has(root)) continue;
      const index = sheetsOf(root).indexOf(sheet);
      if (index >= 0) sheetsOf(root).splice(index, 1);
      this.marked.delete(root);
      this.sheets.delete(root as Document);
    }
  }
}

function sheetsOf(root: Root): CSSStyleSheet[] {
  return root.adoptedStyleSheets;
}

function adopt(root: Root, sheet: CSSStyleSheet): CSSStyleSheet {
  if (!sheetsOf(root).includes(sheet)) sheetsOf(root).push(sheet);
  return sheet;
}
