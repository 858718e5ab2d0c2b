// Scrolls to a link and makes it pulse.

import { bringIntoView } from "./in-view";
import { MARK_COLOR } from "./marks";
import type { LinkRef, Reveal } from "./protocol";
import { shadowRootOf } from "./shadow-root";
import { findTrees, hrefOf, imageSelector, linksIn, rootsOf } from "./trees";

let lastShown: Element | undefined;

function copiesOf({ value, frame, indexes }: LinkRef): Element[] {
  const wanted = indexes && new Set(indexes);
  return findTrees(document, shadowRootOf)
    .trees.filter((trees) => trees.frame === frame)
    .flatMap(rootsOf)
    .flatMap(linksIn)
    .filter((link) => hrefOf(link) === value)
    .filter((_, index) => wanted?.has(index) ?? true);
}

function boxOf(link: Element): Element {
  const root = link.getRootNode() as Document | ShadowRoot;
  return (link.localName === "area" && root.querySelector(imageSelector(link))) || link;
}

/** Goes to the first copy that can be seen, and from there to the next on each call. */
export function reveal(link: LinkRef): Reveal {
  const copies = copiesOf(link);
  const start = lastShown ? copies.indexOf(lastShown) + 1 : 0;
  lastShown = [...copies.slice(start), ...copies.slice(0, start)].find((copy) => bringIntoView(boxOf(copy)));
  if (!lastShown) return { copies: copies.length };
  const glow = [`drop-shadow(0 0 8px ${MARK_COLOR})`, "none"];
  boxOf(lastShown).animate(
    { filter: glow, backgroundColor: ["#ffe45c", "transparent"] },
    { duration: 700, iterations: 2 },
  );
  return { copies: copies.length, shown: copies.indexOf(lastShown) };
}
