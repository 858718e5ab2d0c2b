import { setTimeout as sleep } from "node:timers/promises";

export { sleep };

/** Polls until `probe` gives something truthy, and returns that. */
export async function until(probe, what = String(probe), timeout = 30_000) {
  const deadline = Date.now() + timeout;
  let cause;
  // Each look costs a browser some work, so a long wait looks less often.
  for (let pause = 15; Date.now() < deadline; pause = Math.min(pause * 1.3, 200)) {
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    await sleep(pause);
  }
  throw new Error(`Timed out waiting for ${what}`, { cause });
}
