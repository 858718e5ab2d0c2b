// What a page's styles do: how many rules they have, and which of its text they keep from the eye.

import { rootsOf, type Trees } from "../content/trees";

const MOST_ELEMENTS = 2000;
const CLEAR = /^rgba\(.*, 0\)$/;

/** By address, with the page's own `<style>` elements under the empty one. */
export function styleRules(trees: Trees[]): [string, number][] {
  const counts = new Map<string, number>();
  const roots = trees.flatMap(rootsOf);
  for (const sheet of roots.flatMap((root) => [...root.styleSheets])) {
    const address = sheet.href ?? "";
    // A browser does not show the rules of another site's sheet.
    if (sheet.disabled || (address && !address.startsWith(`${location.origin}/`))) continue;
    try {
      counts.set(address, (counts.get(address) ?? 0) + sheet.cssRules.length);
    } catch {
      // It failed to load, or was redirected to another site.
    }
  }
  return [...counts];
}

/** What an element gets from those around it. */
interface Setting {
  backdrop: string;
  isClipped: boolean;
}

function settingOf(element: Element, known: Map<Element | null, Setting>): Setting {
  const unknown: Element[] = [];
  let outer: Element | null = element;
  for (; outer && !known.has(outer); outer = outer.parentElement) unknown.push(outer);
  let setting = known.get(outer) ?? { backdrop: "rgb(255, 255, 255)", isClipped: false };
  for (const inner of unknown.reverse()) {
    const { backgroundColor, overflowY, height } = getComputedStyle(inner);
    setting = {
      backdrop: CLEAR.test(backgroundColor) ? setting.backdrop : backgroundColor,
      isClipped: setting.isClipped || (overflowY !== "visible" && height === "0px"),
    };
    known.set(inner, setting);
  }
  return setting;
}

function isInvisible(element: Element, known: Map<Element | null, Setting>): boolean {
  if (!element.checkVisibility({ opacityProperty: true })) return true;
  const { color, fontSize } = getComputedStyle(element);
  const { backdrop, isClipped } = settingOf(element, known);
  const isOffPage = element.getBoundingClientRect().right < 0;
  return isClipped || isOffPage || fontSize === "0px" || color === backdrop || CLEAR.test(color);
}

/** Text that is laid out, and so counts as the screen's, but that nobody could read. It ends the page's animations. */
export function invisibleText(trees: Trees[]): string[] {
  const texts = new Map<Element, string>();
  for (const root of trees.flatMap(rootsOf)) {
    for (const animation of root.getAnimations()) {
      const ends = animation.playbackRate !== 0 && animation.effect?.getComputedTiming().endTime !== Infinity;
      animation[ends ? "finish" : "cancel"]();
    }
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node && texts.size < MOST_ELEMENTS; node = walker.nextNode()) {
      const { parentElement: element, data } = node as Text;
      if (element && !texts.has(element) && /\S/.test(data)) texts.set(element, data);
    }
  }
  const known = new Map<Element | null, Setting>();
  return [...texts]
    .filter(
      ([element]) => element.checkVisibility({ visibilityProperty: true }) && isInvisible(element, known),
    )
    .map(([, text]) => text);
}
