// The HTML that the server sent for this tab: from the cache, or else from one GET with no cookies.

import type { Served } from "../core";

export const PATIENCE_MS = 10_000;

/** What a navigation sends, so that an answer with `Vary: Accept` is found in the cache. */
const ACCEPT: string =
  BROWSER === "firefox"
    ? "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
    : "text/html,application/xhtml+xml,application/xml;q=0.9,image/jxl,image/avif,image/webp,image/apng,*/*;q=0.8,application/signed-exchange;v=b3;q=0.7";

/** After `pushState`, only the timing entry still knows what was loaded. */
export function loadedAnswer(): { url: string; loadedSize: number } {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const url = entry && URL.canParse(entry.name) ? entry.name : location.href;
  return { url, loadedSize: entry?.decodedBodySize ?? 0 };
}

export async function readServed(): Promise<Served> {
  const { url, loadedSize } = loadedAnswer();
  if (loadedSize > PAGE_BYTE_LIMIT) return { outcome: "too-large" };
  const cached = await read("cached", url, loadedSize, { cache: "only-if-cached", mode: "same-origin" });
  // The cache may hold an earlier visit's answer, or the page's own later fetch of its address.
  const isLoadedAnswer =
    cached.answer && (location.protocol === "file:" || cached.answer.html.length === loadedSize);
  return isLoadedAnswer ? cached : requestServed(url, loadedSize);
}

export function requestServed(url: string, loadedSize: number): Promise<Served> {
  // A redirect is not followed, as it may lead off the site.
  return read("requested", url, loadedSize, { cache: "no-store", credentials: "omit", redirect: "manual" });
}

async function read(
  outcome: "cached" | "requested",
  url: string,
  loadedSize: number,
  init: RequestInit,
): Promise<Served> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    const response = await fetch(url, { ...init, signal, headers: { Accept: ACCEPT } });
    if (response.type === "opaqueredirect") return { outcome: "redirected" };
    const html = await bytesWithinLimit(response);
    return html
      ? { outcome, answer: { url, status: response.status, loadedSize, html } }
      : { outcome: "too-large" };
  } catch {
    return { outcome: signal.aborted ? "timed-out" : "failed" };
  }
}

async function bytesWithinLimit(response: Response): Promise<Uint8Array | undefined> {
  const reader = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    chunks.push(next.value);
    size += next.value.length;
    if (size > PAGE_BYTE_LIMIT) return void reader?.cancel();
  }
  const bytes = new Uint8Array(size);
  for (const chunk of chunks.reverse()) {
    size -= chunk.length;
    bytes.set(chunk, size);
  }
  return bytes;
}
