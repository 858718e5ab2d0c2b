// Scrolls to an element as a person could, and asks the browser whether it can then be seen.

interface Point {
  x: number;
  y: number;
}

/** Where along a box's diagonal it is looked for. */
const SAMPLES = [0.5, 0.15, 0.85];

function frameAround(element: Element): Element | null {
  return element.ownerDocument === document
    ? null
    : (element.ownerDocument.defaultView?.frameElement ?? null);
}

function parentOf(element: Element): Element | null {
  const host = (element.parentNode as ShadowRoot | null)?.host;
  return element.assignedSlot ?? element.parentElement ?? host ?? frameAround(element);
}

function* ancestorsOf(element: Element): Generator<Element> {
  for (let parent = parentOf(element); parent; parent = parentOf(parent)) yield parent;
}

/** The window scrolls by the root's `overflow` or, where that is not set, by the body's. */
function overflowOf(element: Element): CSSStyleDeclaration {
  const { scrollingElement, documentElement, body } = element.ownerDocument;
  if (element !== scrollingElement) return getComputedStyle(element);
  const ofRoot = getComputedStyle(documentElement);
  return ofRoot.overflow === "visible" && body ? getComputedStyle(body) : ofRoot;
}

/** An overlay that lets the page show through, or that only widens another link's target, hides nothing. */
function isOpaque(element: Element): boolean {
  const { backgroundColor, opacity } = getComputedStyle(element);
  return opacity === "1" && !/^rgba|\//.test(backgroundColor);
}

function showsAt(element: Element, { x, y }: Point): boolean {
  const fromTop = (element.getRootNode() as Document | ShadowRoot).elementsFromPoint(x, y);
  const isOwn = (hit: Element): boolean =>
    hit.localName === "area" || [hit, ...ancestorsOf(hit)].includes(element);
  const depth = fromTop.findIndex(isOwn);
  if (depth < 0 || fromTop.slice(0, depth).some(isOpaque)) return false;
  const frame = frameAround(element);
  if (!frame) return true;
  const { left, top } = frame.getBoundingClientRect();
  return showsAt(frame, { x: left + frame.clientLeft + x, y: top + frame.clientTop + y });
}

function isInView(element: Element): boolean {
  // A link whose content floats has no box of its own.
  const boxes = [element, ...element.children].flatMap((part) => Array.from(part.getClientRects()));
  return boxes.some(({ x, y, width, height }) =>
    SAMPLES.some((share) => showsAt(element, { x: x + width * share, y: y + height * share })),
  );
}

/** Where the element cannot be seen, nothing stays scrolled. */
export function bringIntoView(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  const before = Array.from(ancestorsOf(element), (box) => ({
    box,
    left: box.scrollLeft,
    top: box.scrollTop,
  }));
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  // A script can scroll what a person cannot, which would pull a closed drawer halfway in.
  for (const { box, left, top } of before) {
    const { overflowX, overflowY } = overflowOf(box);
    if (overflowX === "hidden") box.scrollTo({ left, behavior: "instant" });
    if (overflowY === "hidden") box.scrollTo({ top, behavior: "instant" });
  }
  if (isInView(element)) return true;
  for (const { box, left, top } of before) box.scrollTo({ left, top, behavior: "instant" });
  return false;
}
