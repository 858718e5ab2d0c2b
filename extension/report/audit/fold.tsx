import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Paged } from "../../views/paged";

interface Props {
  summary: ComponentChildren;
  class?: string;
  startsOpen?: boolean;
  children(): ComponentChildren;
}

/** A `<details>` whose content is worked out only once it is opened. */
export function Fold({ summary, startsOpen = false, children, ...rest }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details {...rest} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children()}
    </details>
  );
}

export function Addresses({ addresses, all }: { addresses: string[]; all?: boolean }): JSX.Element {
  return (
    <Paged items={addresses} all={all}>
      {(shown) => (
        <ul class="addresses">
          {shown.map((address) => (
            <li key={address}>
              <code>{address}</code>
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}
