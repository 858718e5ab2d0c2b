import type { ComponentChildren, JSX } from "preact";
import { askForSite } from "../../browser/site-access";
import type { RiskGroup } from "../../core";
import { useAttempt } from "./attempt";
import type { Workspace } from "./workspace";

/** More than this many addresses are folded. */
const UNFOLDED = 8;

function withCode(text: string): ComponentChildren {
  return text.split("`").map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece));
}

function Group({ title, cure, isCuredByKit, count, items }: RiskGroup): JSX.Element {
  const list = (
    <ul>
      {items.map(([address, clue]) => (
        <li key={address}>
          <code>{address}</code> <span class="muted">{clue}</span>
        </li>
      ))}
      {count > items.length && <li class="muted">and {count - items.length} more</li>}
    </ul>
  );
  return (
    <div class={isCuredByKit ? "risk cured" : "risk"}>
      <h3>{title}</h3>
      <p>{withCode(cure)}</p>
      {count > UNFOLDED ? (
        <details>
          <summary>{count} addresses</summary>
          {list}
        </details>
      ) : (
        list
      )}
    </div>
  );
}

export function RiskSection({ workspace }: { workspace: Workspace }): JSX.Element {
  const [attempt, outcome] = useAttempt();
  const { summary, groups, gaps } = workspace.forecast;
  const ask = async (): Promise<void> => {
    if (workspace.asking) return workspace.asking.stop();
    if (!(await askForSite(workspace.url))) throw new Error("unbang needs access to this site, to ask it.");
    await workspace.askSite();
  };
  return (
    <section id="risks" aria-labelledby="risks-title">
      <h2 id="risks-title">3. Before you switch</h2>
      <p class="muted">
        What would break on this site, each with its cure. The kit’s guide has the same list.
      </p>
      <p role="status">
        <strong>{summary}</strong>
      </p>
      {groups.map((group) => (
        <Group key={group.title} {...group} />
      ))}
      {gaps.length > 0 && <p class="note">{gaps.join(" ")}</p>}
      <div class="bar">
        <button type="button" id="ask-site" disabled={workspace.view.used === 0} onClick={() => attempt(ask)}>
          {workspace.asking ? "Stop asking" : "Ask the site"}
        </button>
        <span class="muted">
          One GET for each real path, with none of your cookies, to see what answers them today.
        </span>
      </div>
      {outcome}
    </section>
  );
}
