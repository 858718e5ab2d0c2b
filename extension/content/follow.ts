// Notices when the page's links or its address change.

import { keepLooking } from "./keep-looking";
import { shadowRootOf } from "./shadow-root";
import { findTrees, hrefOf, linksIn, rootsOf } from "./trees";

function linksAsText(): string {
  const links = findTrees(document, shadowRootOf).trees.flatMap(rootsOf).flatMap(linksIn);
  return JSON.stringify([location.href, links.map((link) => [hrefOf(link), link.textContent])]);
}

/** The first look always counts as a change: one at the click itself would delay the popup. Gives a way to stop. */
export function followLinks(changed: () => void): () => void {
  let before: string | undefined;
  return keepLooking(() => {
    const now = linksAsText();
    // In its own task, so that its time does not lengthen the pause.
    if (now !== before) setTimeout(changed);
    before = now;
  });
}
