// What a visitor gets on a page: its text, headings, links and assets.

import { rootsOf, type Trees } from "../content/trees";
import type { Asset, AssetKind, Content } from "../core";
import { invisibleText, styleRules } from "./looks";

export function textOf(element: Element | null): string {
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text is no part of a screen
  return (element as HTMLElement | null)?.innerText ?? "";
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function label(text: string): string {
  return oneLine(text).slice(0, 120).toWellFormed();
}

/** Of an element that is not rendered, `innerText` gives all the text, even that of its scripts. */
function isRendered(element: Element | null): boolean {
  return element !== null && (element.checkVisibility() || getComputedStyle(element).display === "contents");
}

export function visibleText(trees: Trees[]): string {
  const parts = trees.flatMap(({ document, shadowRoots }) => [
    document.body,
    ...shadowRoots.flatMap((root) => [...root.children].filter((child) => child.checkVisibility())),
  ]);
  return parts.filter(isRendered).map(textOf).join("\n");
}

export function all<Found extends Element>(trees: Trees[], selector: string): Found[] {
  return trees.flatMap(rootsOf).flatMap((root) => [...root.querySelectorAll<Found>(selector)]);
}

function assetsOf(trees: Trees[], failedScripts: string[]): Asset[] {
  const entries = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
  const answers = new Map(entries.map((entry) => [entry.name, entry]));
  const assets = new Map<string, Asset>();
  const add = (kind: AssetKind, url: string, written: string | null, isBroken: boolean): void => {
    const hasFailed = isBroken || (answers.get(url)?.responseStatus ?? 0) >= 400;
    // Templates leave `src=""` or `src="#"`, which names the page itself.
    if (url.startsWith("http") && !assets.has(url) && !/^\s*(#|$)/.test(written ?? url))
      assets.set(url, { kind, url, written: written ?? "", hasFailed });
  };
  for (const script of all<HTMLScriptElement>(trees, "script[src]"))
    add("script", script.src, script.getAttribute("src"), failedScripts.includes(script.src));
  for (const link of all<HTMLLinkElement>(trees, "link[rel~=stylesheet i][href]:not([disabled])")) {
    // A catch-all server's HTML, taken for a style sheet, has no rules.
    const { contentType = "" } = (answers.get(link.href) ?? {}) as { contentType?: string };
    add("style", link.href, link.getAttribute("href"), contentType === "text/html" || !link.sheet);
  }
  for (const image of all<HTMLImageElement>(trees, "img[src]")) {
    const isBroken = image.complete && image.naturalWidth === 0 && !/\.svg($|\?)/.test(image.src);
    add("image", image.src, image.getAttribute("src"), isBroken);
  }
  for (const embed of all<HTMLVideoElement>(trees, ":is(video,audio,source,track,iframe,embed)[src]"))
    add("other", embed.src, embed.getAttribute("src"), false);
  for (const url of failedScripts) add("script", url, null, true);
  const fromStyles = entries.filter(({ initiatorType }) => initiatorType === "css").map(({ name }) => name);
  for (const url of fromStyles.sort()) add("other", url, null, false);
  return [...assets.values()];
}

/** Each by its type and its name. What was typed into one is never read. */
function fieldsOf(trees: Trees[]): string[] {
  const fields = all<HTMLInputElement>(trees, "input,select,textarea");
  return fields
    .filter((field) => field.checkVisibility({ visibilityProperty: true }))
    .map((field) => label(`${field.type} ${field.name || field.placeholder || field.ariaLabel || ""}`));
}

/** The core makes `lines` from the visible text. */
export function contentOf(trees: Trees[], failedScripts: string[]): Content {
  const headings = all(trees, "h1,h2,h3,h4,h5,h6,[role=heading]").filter((heading) =>
    heading.checkVisibility(),
  );
  const links = all<HTMLAnchorElement>(trees, "a[href]").filter((link) => typeof link.href === "string");
  const robots = document.querySelectorAll<HTMLMetaElement>("meta[name=robots i],meta[name=googlebot i]");
  return {
    headings: headings.map((heading) => oneLine(textOf(heading))).filter(Boolean),
    lines: [],
    links: links.map((link) => ({
      text: label(link.textContent),
      href: link.getAttribute("href") ?? "",
      url: link.href,
      target: link.target,
    })),
    assets: assetsOf(trees, failedScripts),
    fields: fieldsOf(trees),
    styleRules: styleRules(trees),
    invisible: invisibleText(trees).map(label),
    showsImages: all(trees, "img").some((image) => image.checkVisibility({ visibilityProperty: true })),
    canonical: document.querySelector<HTMLLinkElement>("link[rel~=canonical i][href]")?.href,
    robots: [...robots].map((meta) => meta.content).join(", ") || undefined,
    loadedFrom: performance.getEntriesByType("navigation")[0]?.name,
  };
}
