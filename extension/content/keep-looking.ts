// No event tells of a new shadow root or a frame's new document, so the page is looked over again and again.

const PAUSE_MS = 400;
/** A huge page is looked over less often, so that looking takes no more than this share of its time. */
const SHARE_OF_TIME = 1 / 50;

/** Calls `look` after each pause, until the function that it returns is called. */
export function keepLooking(look: () => void): () => void {
  let timer = setTimeout(function again() {
    const started = performance.now();
    look();
    timer = setTimeout(again, Math.max(PAUSE_MS, (performance.now() - started) / SHARE_OF_TIME));
  }, PAUSE_MS);
  return () => clearTimeout(timer);
}
