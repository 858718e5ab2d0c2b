// Runs in a drawn page's own world, before its scripts, to tell when it has settled.
//
// Browsers slow a background tab's timers to one a second and stop its animation frames. Each tick
// from the renderer therefore fires those that are due.

import { ACTIVITY_EVENT, type Activity, NAME_PREFIX, TICK_EVENT } from "../browser/stage-protocol";

/** A longer timer is a time-out or a slide show, and is not waited for. */
const SOON_MS = 2500;
/** Nor is a timer that keeps setting itself. */
const LONGEST_CHAIN = 8;
const FRAME_MS = 16;

const now = performance.now.bind(performance);
const failedScripts = new Set<string>();
let requests = 0;
let lastActivity = 0;

function touch(): void {
  lastActivity = now();
}

function begin(): () => void {
  requests++;
  return () => {
    requests--;
    touch();
  };
}

function watchRequests(): void {
  const watch = <Owner>(owner: Owner, method: keyof Owner): void => {
    owner[method] = new Proxy(owner[method] as () => Promise<unknown>, {
      apply: (call, self, args) => (Reflect.apply(call, self, args) as Promise<unknown>).finally(begin()),
    }) as Owner[keyof Owner];
  };
  watch(window, "fetch");
  for (const reader of ["json", "text"] as const) watch(Response.prototype, reader);
  XMLHttpRequest.prototype.send = new Proxy(XMLHttpRequest.prototype.send, {
    apply(send, request: XMLHttpRequest, args) {
      Reflect.apply(send, request, args);
      if (request.readyState !== request.DONE) request.addEventListener("loadend", begin(), { once: true });
    },
  });
}

/** The load event waits for the scripts in the HTML, but not for those that are added later. */
const addedScripts = new Set<HTMLScriptElement>();

function watchScripts(): void {
  Document.prototype.createElement = new Proxy(Document.prototype.createElement, {
    apply(create, owner, args) {
      const element = Reflect.apply(create, owner, args);
      if (element instanceof HTMLScriptElement) {
        addedScripts.add(element);
        for (const end of ["load", "error"])
          element.addEventListener(end, () => addedScripts.delete(element));
      }
      return element;
    },
  });
  const noteFailure = (event: Event): void => {
    if (event.target instanceof HTMLScriptElement) failedScripts.add(event.target.src);
    // What a catch-all server's HTML gives where a script was asked for.
    else if (event instanceof ErrorEvent && /SyntaxError.*'<'/.test(event.message))
      failedScripts.add(event.filename);
  };
  addEventListener("error", noteFailure, true);
}

interface Timer {
  due: number;
  awaited: boolean;
  fire(): void;
}

const timers = new Map<number, Timer>();

function watchTimers(): void {
  const { setTimeout: once, setInterval: repeat, clearTimeout: clear } = window;
  let chain = 0;
  const cancel = (id?: number): void => {
    timers.delete(id as number);
    clear(id);
  };
  const schedule =
    (native: Window["setTimeout"]) =>
    (action: TimerHandler, wait?: number, ...args: unknown[]): number => {
      if (typeof action !== "function") return native(action, wait);
      const delay = Number(wait) || 0;
      const depth = chain + 1;
      const timer: Timer = {
        due: now() + delay,
        awaited: native === once && delay <= SOON_MS && depth <= LONGEST_CHAIN,
        fire() {
          if (native === once) cancel(id);
          timer.due = now() + delay;
          chain = native === once ? depth : LONGEST_CHAIN;
          try {
            action.apply(window, args);
          } finally {
            chain = 0;
          }
        },
      };
      const id = native(timer.fire, delay);
      timers.set(id, timer);
      return id;
    };
  const later = schedule(once);
  Object.assign(window, {
    setTimeout: later,
    setInterval: schedule(repeat),
    requestAnimationFrame: (draw: FrameRequestCallback) => later(() => draw(now()), FRAME_MS),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
  });
}

/** Through a channel, so that each timer runs in a task of its own. */
const dueTimers = new MessageChannel();

function tick(): void {
  const waiting = [...timers];
  for (const [id, timer] of waiting) if (timer.due <= now()) dueTimers.port2.postMessage(id);
  const activity: Activity = {
    requests: requests + [...addedScripts].filter((script) => script.src && script.isConnected).length,
    timers: waiting.filter(([, timer]) => timer.awaited).length,
    quietMs: now() - lastActivity,
    failedScripts: [...failedScripts],
  };
  dispatchEvent(new CustomEvent(ACTIVITY_EVENT, { detail: JSON.stringify(activity) }));
}

function listen(): void {
  addEventListener(TICK_EVENT, tick);
  addEventListener("load", touch);
  // The page is on its way to another, which may be slow to come.
  addEventListener("beforeunload", () => void begin());
}

if (window.name.startsWith(NAME_PREFIX)) {
  watchRequests();
  watchScripts();
  watchTimers();
  listen();
  dueTimers.port1.onmessage = ({ data: id }) => {
    const timer = timers.get(id);
    if (timer && timer.due <= now()) timer.fire();
  };
  new MutationObserver((changes) => {
    touch();
    // `document.open()` drops the window's listeners.
    if (changes.some((change) => change.target === document)) listen();
  }).observe(document, { subtree: true, childList: true, characterData: true });
}
