import type { JSX } from "preact";
import type { Changed } from "../../core";
import { Paged } from "../../views/paged";
import { Addresses, Fold } from "./fold";
import type { Compared } from "./session";
import type { Saved } from "./store";
import { when } from "./words";

const CHARTED = 12;

/** Takes the newest first. */
export function ScoreOverTime({ audits }: { audits: Saved[] }): JSX.Element | null {
  const scored = audits
    .filter(({ header }) => header.score !== null)
    .slice(0, CHARTED)
    .reverse();
  if (scored.length < 2) return null;
  return (
    <ol class="trend" aria-label="The score over time">
      {scored.map(({ id, header }) => (
        <li key={id} title={when(header)}>
          <strong>{header.score}</strong>
          <span class="bar" style={{ height: `${(header.score ?? 0) * 0.7 + 2}px` }} />
          {new Date(header.started).toLocaleDateString(undefined, { month: "short", day: "numeric" })}
        </li>
      ))}
    </ol>
  );
}

export function Changes({ earlier, later, changes }: Compared): JSX.Element {
  return (
    <div class="panel" id="changes">
      <h3>
        From {when(earlier)} to {when(later)}
      </h3>
      <p>
        The score went from <strong>{earlier.score ?? "unknown"}</strong> to{" "}
        <strong>{later.score ?? "unknown"}</strong>. Each link or notice counts once for each page.
      </p>
      <Group name="fixed" list={changes.fixed} />
      <Group name="new" list={changes.new} />
      <Group name="unchanged" list={changes.unchanged} />
      <Group name="not reached this time, so not known to be fixed" list={changes.notReached} />
    </div>
  );
}

function Group({ name, list }: { name: string; list: Changed[] }): JSX.Element {
  const total = list.reduce((sum, { hrefs }) => sum + (hrefs.length || 1), 0);
  const row = ({ address, title, hrefs }: Changed): JSX.Element => (
    <div key={address + title}>
      <code>{address}</code> <span class="muted">{title}</span>
      <Addresses addresses={hrefs} />
    </div>
  );
  return (
    <Fold class="row" summary={`${total} ${name}`}>
      {() => <Paged items={list}>{(shown) => shown.map(row)}</Paged>}
    </Fold>
  );
}
