// Injected on each click. It knows no rule: it hands over HTML, and marks the links that it is told to.

import { followLinks } from "./follow";
import { memory } from "./memory";
import type { FromPage, ToBackground, ToPage } from "./protocol";
import { reveal } from "./reveal";
import { loadedAnswer, PATIENCE_MS, readServed } from "./served";
import { shadowRootOf } from "./shadow-root";
import { snapshotOf } from "./snapshot";
import { type Forest, findTrees, rootsOf } from "./trees";

let stopFollowing: (() => void) | undefined;
const firstShown = Promise.withResolvers<void>();

// The extension page calls once this script has run. A call from here would wake the background worker.
const line = new Promise<chrome.runtime.Port>((resolve) => {
  chrome.runtime.onConnect.addListener(function accept(port: chrome.runtime.Port): void {
    chrome.runtime.onConnect.removeListener(accept);
    // A script whose popup closed before it called is still waiting, and must not answer the next one.
    if (memory.line !== line) return;
    port.onMessage.addListener(obey);
    port.onDisconnect.addListener(() => {
      stopFollowing?.();
      stopFollowing = undefined;
      clearStaleBadge();
    });
    resolve(port);
  });
});
memory.line = line;

function obey(message: ToPage): void {
  if (message.type === "go-on") {
    if (message.follow) stopFollowing = followLinks(sendSnapshot);
    firstShown.resolve();
  } else if (message.type === "mark") memory.marks.show(message.links);
  else if (message.type === "unmark") memory.marks.erase();
  else send({ type: "revealed", result: reveal(message.link) });
}

function send(message: FromPage): void {
  // Posting throws once the popup has closed.
  line.then((port) => port.postMessage(message)).catch(() => {});
}

function sendSnapshot(forest = findTrees(document, shadowRootOf)): void {
  memory.checkedAddress = location.href;
  send({
    type: "snapshot",
    snapshot: snapshotOf(document, forest, PAGE_BYTE_LIMIT),
    marked: memory.marks.shown,
  });
}

/** Finding shadow roots takes a question to each element, so the document alone goes ahead of them. */
async function sendInTwoSteps(): Promise<void> {
  const alone: Forest = { trees: [{ document, shadowRoots: [] }], foreignFrames: 0 };
  sendSnapshot(alone);
  await firstShown.promise;
  const forest = findTrees(document, shadowRootOf);
  if (forest.foreignFrames > 0 || forest.trees.flatMap(rootsOf).length > 1) sendSnapshot(forest);
}

function parsed(): Promise<boolean> {
  return new Promise((resolve) => {
    document.addEventListener("DOMContentLoaded", () => resolve(true), { once: true });
    setTimeout(() => resolve(false), PATIENCE_MS);
  });
}

/** An open popup keeps the badge true by itself. */
function clearStaleBadge(): void {
  if (stopFollowing || (memory.checkedAddress ?? location.href) === location.href) return;
  memory.checkedAddress = undefined;
  chrome.runtime.sendMessage<ToBackground>({ type: "address-changed" }).catch(() => {});
}

function watchAddress(): void {
  memory.watch?.abort();
  memory.watch = new AbortController();
  navigation.addEventListener("currententrychange", clearStaleBadge, { signal: memory.watch.signal });
}

async function handOver(): Promise<void> {
  if (!/^(text\/html|application\/xhtml\+xml|image\/svg\+xml)$/.test(document.contentType)) {
    return send({ type: "not-html", contentType: document.contentType });
  }
  if (document.readyState === "loading") {
    sendSnapshot();
    if (!(await parsed())) return send({ type: "served", served: { outcome: "still-loading" } });
  }
  const isSandboxed = origin === "null" && location.protocol !== "file:";
  watchAddress();
  await sendInTwoSteps();
  if (isSandboxed) return send({ type: "sandboxed", ...loadedAnswer() });
  const served = memory.served ?? (await readServed());
  // Kept so that a second click neither asks again nor gets another answer.
  if (served.outcome === "requested" || served.outcome === "redirected") memory.served = served;
  send({ type: "served", served });
}

// After this script has returned, so that the call is on its way while the page is read.
scheduler.postTask(() => {
  handOver().catch(async (error: unknown) => {
    (await line).disconnect();
    throw error;
  });
});
