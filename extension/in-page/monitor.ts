// Runs in a rendered page's own world, before its scripts, and tells the reader what the page is doing.

import type { OpenRequest } from "../core";
import { now, page, quietMs, touch, wrap } from "./hooks";
import { watchPixels } from "./pixels";
import { ANSWER_EVENT, ASK_EVENT, type Monitored, type Question } from "./protocol";
import { dataRequests, decide, noteRest, openRequests, takeWrites, watchRequests } from "./requests";
import { fireDueTimers, skipTime, watchTimers } from "./timers";

const { parse, stringify } = JSON;
const { CustomEvent } = window;

/** The load event waits for the scripts in the HTML, but not for those that are added later. */
const addedScripts = new Map<HTMLScriptElement | HTMLLinkElement, number>();
let resources: PerformanceObserver;
let lastScriptEnd = 0;
const failedScripts = new Set<string>();
let serviceWorker: string | undefined;
let hasThrown = false;
let hasUnseenWork = false;
/** A router may take a few turns, or an `import()`, before it changes anything. */
let isClickUnanswered = false;

function watchScripts(): void {
  wrap(Document.prototype, "createElement", (create, owner, args) => {
    const element = create.apply(owner, args);
    if (element instanceof HTMLScriptElement || element instanceof HTMLLinkElement) {
      addedScripts.set(element, now());
      const end = (): void => void (addedScripts.delete(element) && touch());
      for (const type of ["load", "error"]) element.addEventListener(type, end);
    }
    return element;
  });
}

function noteScriptEnds(entries: PerformanceEntry[]): void {
  for (const { initiatorType, name, responseEnd } of entries as PerformanceResourceTiming[])
    if (initiatorType === "script" || (initiatorType === "other" && /\.m?js($|\?)/.test(name)))
      lastScriptEnd = Math.max(lastScriptEnd, responseEnd);
}

function loadingScripts(): OpenRequest[] {
  return [...addedScripts].flatMap(([element, made]) => {
    const url = "src" in element ? element.src : element.rel === "modulepreload" && element.href;
    return url && element.isConnected ? [{ url, ageMs: now() - made, repeats: 0 }] : [];
  });
}

function noteFailedScript(event: Event): void {
  hasThrown ||= event.target === window;
  if (event.target instanceof HTMLScriptElement) failedScripts.add(event.target.src);
  // What a catch-all server's HTML gives where a script was asked for.
  else if (event instanceof ErrorEvent && /SyntaxError.*'<'/.test(event.message))
    failedScripts.add(event.filename);
}

function watchUnseenWork(): void {
  const noted = <Result>(result: Result): Result => {
    hasUnseenWork = true;
    return result;
  };
  for (const name of ["Worker", "WebSocket", "EventSource"] as const) {
    const construct: ProxyHandler<typeof Worker>["construct"] = (...call) =>
      noted(Reflect.construct(...call));
    Object.assign(window, { [name]: new Proxy(window[name] as typeof Worker, { construct }) });
  }
  wrap(IDBFactory.prototype, "open", (open, factory, args) => noted(open.apply(factory, args)));
  // It belongs to no tab, so nothing could hold back its writes.
  class InertWorker extends EventTarget {
    port = new MessageChannel().port1;
  }
  if ("SharedWorker" in window) Object.assign(window, { SharedWorker: InertWorker });
  // One would outlast the page, and answer for the routes after it.
  if ("ServiceWorkerContainer" in window) {
    wrap(ServiceWorkerContainer.prototype, "register", (_register, _container, [script]) => {
      serviceWorker = new URL(String(script), document.baseURI).href;
      return Promise.reject(new DOMException("Service workers are off here", "SecurityError"));
    });
  }
}

/** Prototype.js gives arrays a `toJSON` that would turn them into strings. */
function keepingArrays(this: Record<string, unknown>, key: string, value: unknown): unknown {
  return Array.isArray(this[key]) ? this[key] : value;
}

function answer(event: Event): void {
  const question: Question = parse((event as CustomEvent<string>).detail);
  const { release = [], refuse = [], skipMs = 0, retire, leaveFor } = question;
  // From the page's own world, so that the policy on its frame holds for where this leads.
  if (leaveFor) location.replace(leaveFor);
  skipTime(skipMs);
  for (const id of release) decide(id, true);
  for (const id of refuse) decide(id, false);
  page.isRetired ||= Boolean(retire);
  noteScriptEnds(resources.takeRecords());
  const sinceScriptMs = now() - lastScriptEnd;
  const monitored: Monitored = {
    requests: [...openRequests(), ...loadingScripts()],
    writes: takeWrites(),
    timers: fireDueTimers(),
    quietMs: Math.min(quietMs(), sinceScriptMs),
    // No event says when an `import()` has been compiled and run.
    hasUnseenWork: hasUnseenWork || isClickUnanswered || sinceScriptMs < quietMs(),
    dataRequests,
    failedScripts: [...failedScripts],
    serviceWorker,
    hasThrown,
  };
  dispatchEvent(new CustomEvent(ANSWER_EVENT, { detail: stringify(monitored, keepingArrays) }));
}

/** What a page does as it unloads could reach the next one's storage. */
function muteIfRetired(event: Event): void {
  if (page.isRetired) event.stopImmediatePropagation();
}

function noteClick(): void {
  touch();
  isClickUnanswered = true;
}

function listen(): void {
  addEventListener("click", noteClick, true);
  addEventListener(ASK_EVENT, answer);
  addEventListener("load", touch);
  addEventListener("load", noteRest);
  for (const type of ["error", "unhandledrejection"]) addEventListener(type, noteFailedScript, true);
  for (const type of ["beforeunload", "pagehide", "visibilitychange"])
    addEventListener(type, muteIfRetired, true);
}

export function monitor(): void {
  watchRequests();
  watchPixels();
  watchScripts();
  watchTimers();
  watchUnseenWork();
  Object.assign(window, {
    alert() {},
    print() {},
    confirm: () => false,
    prompt: () => null,
    open: () => null,
  });
  listen();
  resources = new PerformanceObserver((entries) => {
    noteScriptEnds(entries.getEntries());
    noteRest();
  });
  resources.observe({ type: "resource" });
  new MutationObserver((changes) => {
    isClickUnanswered = false;
    touch();
    // `document.open()` drops the window's listeners.
    if (changes.some((change) => change.target === document)) listen();
  }).observe(document, { subtree: true, childList: true, characterData: true });
}
