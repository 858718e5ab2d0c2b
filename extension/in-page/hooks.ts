// What the monitor's parts share.

import { REST_EVENT } from "./protocol";

// biome-ignore lint/suspicious/noExplicitAny: a browser's method, with whatever the page passes to it
type Method = (...args: any[]) => any;

export const now: () => number = performance.now.bind(performance);

/** A page that has been read is retired, and does nothing more. */
export const page = { isRetired: false };

let lastActivity = 0;

export function touch(): void {
  lastActivity = now();
}

const { Event: NativeEvent } = window;

export function callForLook(): void {
  dispatchEvent(new NativeEvent(REST_EVENT));
}

export function quietMs(): number {
  return now() - lastActivity;
}

/** Stands between the page and one of the browser's methods, which still looks native. */
export function wrap<Owner>(
  owner: Owner,
  name: keyof Owner,
  apply: (native: Method, self: Owner, args: unknown[]) => unknown,
): void {
  owner[name] = new Proxy(owner[name] as Method, { apply }) as Owner[keyof Owner];
}
