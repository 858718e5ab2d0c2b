// Keeps a record of a page's timers.
//
// Browsers slow a background tab's timers to one a second and stop its animation frames. Each look at
// the page therefore fires those that are due. To spare a wait, a look can also put the clock forward.

import type { Timer } from "../core";
import { now, page, wrap } from "./hooks";

/** Browsers, too, stop running nested timers at once from this depth on. */
const CLAMPED_DEPTH = 5;
const FRAME_MS = 16;

interface SetTimer extends Omit<Timer, "leftMs"> {
  due: number;
  fire(): void;
}

const timers = new Map<number, SetTimer>();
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
  let firing: SetTimer | undefined;
  const cancel = (id?: number): void => {
    timers.delete(id as number);
    clear(id);
  };
  const schedule =
    (native: Window["setTimeout"]) =>
    (action: TimerHandler, wait?: number, ...args: unknown[]): number => {
      if (typeof action !== "function") return native(action, wait);
      const delay = Number(wait) | 0;
      const timer: SetTimer = {
        due: now() + delay,
        delayMs: delay,
        depth: firing ? firing.depth + 1 : 0,
        repeats: native === repeat || Boolean(firing?.repeats),
        fire() {
          if (native === once || page.isRetired) cancel(id);
          timer.due = now() + delay;
          firing = timer;
          try {
            if (!page.isRetired) action.apply(window, args);
          } finally {
            firing = undefined;
          }
        },
      };
      const id = native(timer.fire, delay);
      timers.set(id, timer);
      if (delay <= 0 && timer.depth < CLAMPED_DEPTH) dueTimers.port2.postMessage(id);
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

/** Gives all that are set, those that are due included. */
export function fireDueTimers(): Timer[] {
  const inOrder = [...timers].sort(([, one], [, other]) => one.due - other.due);
  for (const [id, { due }] of inOrder) if (due <= now()) dueTimers.port2.postMessage(id);
  return inOrder.map(([, { due, delayMs, depth, repeats }]) => ({
    leftMs: Math.max(0, due - now()),
    delayMs,
    depth,
    repeats,
  }));
}
