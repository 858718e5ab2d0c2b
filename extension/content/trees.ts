// Every DOM tree in a page: its document, shadow roots open and closed, and same-origin frames.

export interface Trees {
  document: Document;
  shadowRoots: ShadowRoot[];
  /** The frame's address; absent for the document that the walk began at. */
  frame?: string;
}

const HTML = "http://www.w3.org/1999/xhtml";

/** With custom elements, the only ones that may have a shadow root of the page's making. */
const HOSTS: ReadonlySet<string> = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

/** Gives an element's shadow root. Only the caller knows how to reach a closed one. */
export type ShadowRootOf = (element: HTMLElement) => ShadowRoot | null;

/** A frame that is lazy, or that Firefox has blocked, still holds its first blank document. */
function awaitsForeignPage({ src = "" }: HTMLIFrameElement, inner: Document): boolean {
  return inner.URL === "about:blank" && src.startsWith("http") && !src.startsWith(`${origin}/`);
}

export interface Forest {
  trees: Trees[];
  foreignFrames: number;
}

export function findTrees(top: Document, shadowRootOf: ShadowRootOf): Forest {
  const trees: Trees[] = [{ document: top, shadowRoots: [] }];
  let foreignFrames = 0;
  // Both lists grow while they are read, which reaches any depth without recursion.
  for (const { document, shadowRoots } of trees) {
    const visit = (root: Document | ShadowRoot): void => {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        const name = (node as Element).localName;
        if (HOSTS.has(name) || name.includes("-")) {
          const shadowRoot = (node as Element).namespaceURI === HTML && shadowRootOf(node as HTMLElement);
          if (shadowRoot) shadowRoots.push(shadowRoot);
        } else if (name === "iframe" || name === "frame" || name === "object") {
          const inner = (node as HTMLIFrameElement).contentDocument;
          if (inner && !awaitsForeignPage(node as HTMLIFrameElement, inner))
            trees.push({ document: inner, shadowRoots: [], frame: inner.URL });
          else if (name !== "object") foreignFrames++;
        }
      }
    };
    visit(document);
    for (const shadowRoot of shadowRoots) visit(shadowRoot);
  }
  return { trees, foreignFrames };
}

export function rootsOf({ document, shadowRoots }: Trees): (Document | ShadowRoot)[] {
  return [document, ...shadowRoots];
}

/** The links of one tree, in its order. */
export function linksIn(root: Document | ShadowRoot): Element[] {
  return Array.from(root.querySelectorAll("a[*|href],area[href]"));
}

export function hrefOf(link: Element): string | null {
  return link.getAttribute("href") ?? link.getAttributeNS("http://www.w3.org/1999/xlink", "href");
}

/** An `<area>` has no box of its own, so the image that uses its map stands in for it. */
export function imageSelector(area: Element): string {
  return `img[usemap="${CSS.escape(`#${area.closest("map")?.getAttribute("name")}`)}"]`;
}
