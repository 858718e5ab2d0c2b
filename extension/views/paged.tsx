import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

interface Props<Item> {
  items: readonly Item[];
  /** Shows them all, for a file. */
  all?: boolean;
  children(shown: readonly Item[]): ComponentChildren;
}

const FIRST = 50;
const MORE = 500;

/** Shows the start of a long list, and more on request. */
export function Paged<Item>({ items, all, children }: Props<Item>): JSX.Element {
  const [count, setCount] = useState(FIRST);
  const left = all ? 0 : items.length - count;
  return (
    <>
      {children(left > 0 ? items.slice(0, count) : items)}
      {left > 0 && (
        <button type="button" class="more" onClick={() => setCount(count + MORE)}>
          {left > MORE ? `Show ${MORE} more of ${left}` : `Show ${left} more`}
        </button>
      )}
    </>
  );
}
