// Scrolls to a link and makes it pulse.

import { MARK_COLOR } from "./marks";
import type { LinkRef, Reveal } from "./protocol";
import { shadowRootOf } from "./shadow-root";
import { findTrees, hrefOf, imageSelector, rootsOf } from "./trees";

function isVisible(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  const hasBox = (width > 0 && height > 0) || Array.from(element.children).some(isVisible);
  if (!hasBox || !element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  const frame = element.ownerDocument === document ? null : element.ownerDocument.defaultView?.frameElement;
  return !frame || isVisible(frame);
}

export function reveal({ value, frame }: LinkRef): Reveal {
  const boxes = findTrees(document, shadowRootOf)
    .trees.filter((trees) => trees.frame === frame)
    .flatMap(rootsOf)
    .flatMap((root) =>
      Array.from(root.querySelectorAll("a,area"))
        .filter((link) => hrefOf(link) === value)
        .map((link) => (link.localName === "area" && root.querySelector(imageSelector(link))) || link),
    );
  const box = boxes.find(isVisible);
  if (!box) return boxes.length > 0 ? "hidden" : "gone";
  box.scrollIntoView({ block: "center", inline: "nearest" });
  const glow = [`drop-shadow(0 0 8px ${MARK_COLOR})`, "none"];
  box.animate(
    { filter: glow, backgroundColor: ["#ffe45c", "transparent"] },
    { duration: 700, iterations: 2 },
  );
  return "shown";
}
