// Knows which of a page's timers will fire soon.
//
// Browsers slow a background tab's timers to one a second and stop its animation frames. Each look at
// the page therefore fires those that are due. To spare a wait, a look can also put the clock forward.

import { now, page, wrap } from "./hooks";

/** A longer timer is a time-out or a slide show. */
const SOON_MS = 2500;
/** A timer that keeps setting itself is a clock or an animation. */
const LONGEST_CHAIN = 8;
const FRAME_MS = 16;

interface Timer {
  due: number;
  isSoon: boolean;
  fire(): void;
}

const timers = new Map<number, Timer>();
/** Through a channel, so that each timer runs in a task of its own. */
const dueTimers = new MessageChannel();
let skippedMs = 0;

/** A page that checks the time when its timer fires must find that it has passed. */
function shiftClocks(): void {
  const shifted = (read: () => number, clock: unknown): number => read.call(clock) + skippedMs;
  wrap(Performance.prototype, "now", shifted);
  wrap(Date, "now", shifted);
  const { now: dateNow } = Date;
  const ShiftedDate = new Proxy(Date, {
    construct: (native, args, kind) => Reflect.construct(native, args.length > 0 ? args : [dateNow()], kind),
  });
  Date.prototype.constructor = ShiftedDate;
  Object.assign(window, { Date: ShiftedDate });
}

export function skipTime(milliseconds: number): void {
  skippedMs += milliseconds;
  for (const timer of timers.values()) timer.due -= milliseconds;
}

export function watchTimers(): void {
  shiftClocks();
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
        isSoon: native === once && delay <= SOON_MS && depth <= LONGEST_CHAIN,
        fire() {
          if (native === once || page.isRetired) cancel(id);
          timer.due = now() + delay;
          chain = native === once ? depth : LONGEST_CHAIN;
          try {
            if (!page.isRetired) action.apply(window, args);
          } finally {
            chain = 0;
          }
        },
      };
      const id = native(timer.fire, delay);
      timers.set(id, timer);
      if (timer.isSoon && delay <= 0) dueTimers.port2.postMessage(id);
      return id;
    };
  const later = schedule(once);
  Object.assign(window, {
    setTimeout: later,
    setInterval: schedule(repeat),
    requestAnimationFrame: (paint: FrameRequestCallback) => later(() => paint(now() + skippedMs), FRAME_MS),
    requestIdleCallback: (work: IdleRequestCallback) =>
      later(() => work({ didTimeout: false, timeRemaining: () => FRAME_MS }), 1),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    cancelIdleCallback: cancel,
  });
  dueTimers.port1.onmessage = ({ data: id }) => {
    const timer = timers.get(id);
    if (timer && timer.due <= now()) timer.fire();
  };
}

/** Gives the time until the next one that will fire soon, which is none for those that are due. */
export function fireDueTimers(): number | null {
  const inOrder = [...timers].sort(([, one], [, other]) => one.due - other.due);
  for (const [id, { due }] of inOrder) if (due <= now()) dueTimers.port2.postMessage(id);
  const next = inOrder.find(([, { isSoon }]) => isSoon)?.[1];
  return next ? Math.max(0, next.due - now()) : null;
}
