import type { JSX } from "preact";
import { guidance } from "../core";

export function Cure({ open }: { open?: boolean }): JSX.Element {
  const { why, cure } = guidance();
  return (
    <div class="cure">
      <p>{why}</p>
      <details open={open}>
        <summary>The cure, in four steps</summary>
        <ol>
          {cure.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
      </details>
    </div>
  );
}
