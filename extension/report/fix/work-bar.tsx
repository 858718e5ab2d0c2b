import type { JSX } from "preact";
import type { Work } from "./site-work";

export function WorkBar({ label, done, total, stop }: Work): JSX.Element {
  return (
    <div class="bar">
      <button type="button" key="stop" disabled={!stop} onClick={stop}>
        Stop
      </button>
      <progress aria-label={label} value={total && done} max={total} />
      <span>{label}…</span>
    </div>
  );
}
