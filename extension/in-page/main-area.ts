// The part of a page that holds its own content, without the menus and footers that every screen has.

import type { MainArea } from "../core";
import { textOf } from "./content";

const SURROUNDINGS = "nav,footer,aside,[role=navigation],[role=contentinfo],body > header,[role=banner]";
const MEDIA = "img,svg,canvas,video,iframe,input,select,textarea";
const MOST_CHARACTERS = 2000;

export function isEmptyMount({ isMount, text, hasMedia }: MainArea): boolean {
  return isMount && !text && !hasMedia;
}

export function mainArea(mounts: string[]): MainArea {
  const candidates = mounts.flatMap((selector) => [...document.querySelectorAll<HTMLElement>(selector)]);
  const mount = candidates.find(
    (element) => element.checkVisibility() && !element.shadowRoot && !element.closest(SURROUNDINGS),
  );
  const area = mount ?? document.body;
  let text = textOf(area);
  for (const part of area?.querySelectorAll(SURROUNDINGS) ?? []) text = text.replace(textOf(part).trim(), "");
  return {
    isMount: Boolean(mount),
    text: text.trim().slice(0, MOST_CHARACTERS),
    hasMedia: [...(area?.querySelectorAll(MEDIA) ?? [])].some(
      (media) => !media.closest(SURROUNDINGS) && media.checkVisibility(),
    ),
  };
}
