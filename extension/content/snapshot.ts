// The live DOM as HTML, for the extractor that also reads served pages.

import type { LiveDocument, Snapshot } from "../core";
import { type Forest, findTrees, type ShadowRootOf } from "./trees";

/** Their text is written unescaped, so it can end them early when it is read back. */
const RAW_TEXT = "script,style";

function isReadBackAsItIs(root: Element | ShadowRoot): boolean {
  const comments = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_COMMENT);
  while (comments.nextNode()) if (/^-?>|--!?>/.test((comments.currentNode as Comment).data)) return false;
  const endsEarly = (raw: Element): boolean => /<\/(script|style)|<!--/i.test(raw.textContent);
  return (
    root.ownerDocument.contentType === "text/html" &&
    !Array.from(root.querySelectorAll(RAW_TEXT)).some(endsEarly)
  );
}

function serialize(root: Element | ShadowRoot): string {
  if (isReadBackAsItIs(root)) return "host" in root ? root.innerHTML : root.outerHTML;
  // A copy in a document with no window loads and runs nothing, and is written as HTML, not XML.
  const inert = root.ownerDocument.implementation.createHTMLDocument();
  for (const element of "host" in root ? root.children : [root])
    inert.body.append(inert.importNode(element, true));
  for (const raw of inert.body.querySelectorAll(RAW_TEXT)) raw.replaceChildren();
  const comments = inert.createTreeWalker(inert.body, NodeFilter.SHOW_COMMENT);
  while (comments.nextNode()) (comments.currentNode as Comment).data = "";
  return inert.body.innerHTML;
}

interface SnapshotOptions {
  shadowRootOf: ShadowRootOf;
  byteLimit: number;
}

export function snapshot(page: Document, { shadowRootOf, byteLimit }: SnapshotOptions): Snapshot {
  return snapshotOf(page, findTrees(page, shadowRootOf), byteLimit);
}

export function snapshotOf(page: Document, { trees, foreignFrames }: Forest, byteLimit: number): Snapshot {
  const documents: LiveDocument[] = [];
  let room = byteLimit;
  for (const { document, shadowRoots } of trees) {
    const roots = document.documentElement ? [document.documentElement, ...shadowRoots] : [];
    const text = roots.map(serialize).join("");
    room -= text.length;
    if (room < 0) return { url: page.URL, documents: [], foreignFrames, tooLarge: true };
    const html = new TextEncoder().encode(text);
    documents.push({ url: document.URL, base: document.baseURI, charset: document.characterSet, html });
  }
  return { url: page.URL, documents, foreignFrames, tooLarge: false };
}
