// Knows which of a page's timers will fire soon.
//
// Browsers slow a background tab's timers to one a second and stop its animation frames. Each look at
// the page therefore fires those that are due.

import { now, page } from "./hooks";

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

export function watchTimers(): void {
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
      return id;
    };
  const later = schedule(once);
  Object.assign(window, {
    setTimeout: later,
    setInterval: schedule(repeat),
    requestAnimationFrame: (paint: FrameRequestCallback) => later(() => paint(now()), FRAME_MS),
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

/** Gives how many will fire soon, those that are due included. */
export function fireDueTimers(): number {
  let soon = 0;
  timers.forEach(({ due, isSoon }, id) => {
    if (due <= now()) dueTimers.port2.postMessage(id);
    if (isSoon) soon++;
  });
  return soon;
}
