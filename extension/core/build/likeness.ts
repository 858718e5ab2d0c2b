// A zip finds repeats only within 32 kB, so functions that are alike go side by side.

import type { Bytes } from "../binary";

/** About how far back a likeness still helps. */
const MEMORY_BYTES = 16_000;
/** A piece that more functions have is near at hand anyway. */
const COMMON = 100;

/** The hashes of one in eight of its runs of eight bytes. */
function piecesOf(body: Bytes): Set<number> {
  const [view, pieces] = [new DataView(body.buffer, body.byteOffset, body.length), new Set<number>()];
  for (let at = 0; at + 8 <= body.length; at++) {
    const hash = Math.imul(view.getInt32(at), 0x9e3779b1) ^ Math.imul(view.getInt32(at + 4), 0x85ebca6b);
    if (hash >>> 29 === 0) pieces.add(hash);
  }
  return pieces;
}

/** Each next function is the one with the most in common with those just before it. */
export function byLikeness<Item extends { body: Bytes }>(functions: Item[]): Item[] {
  const left = functions.map((item) => ({ item, pieces: piecesOf(item.body), shared: 0 }));
  const owners = new Map<number, typeof left>();
  for (const entry of left) {
    for (const piece of entry.pieces) {
      if (!owners.has(piece)) owners.set(piece, []);
      owners.get(piece)?.push(entry);
    }
  }
  const likeness = ({ shared, pieces }: (typeof left)[number]): number => shared / (pieces.size + 4);
  return functions.map(() => {
    const next = left.reduce((best, entry) => (likeness(entry) > likeness(best) ? entry : best));
    left.splice(left.indexOf(next), 1);
    const fading = Math.exp(-next.item.body.length / MEMORY_BYTES);
    for (const entry of left) entry.shared *= fading;
    for (const piece of next.pieces) {
      const alike = owners.get(piece) ?? [];
      if (alike.length < COMMON) for (const entry of alike) entry.shared += 1 / Math.sqrt(alike.length);
    }
    return next.item;
  });
}
