import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { AccessFields, accessIn } from "../../browser/access-fields";
import { baselineView } from "../../core";
import { useAttempt } from "./attempt";
import { SiteWork } from "./site-work";
import { WorkBar } from "./work-bar";
import type { Workspace } from "./workspace";

export function RecordSection({ workspace }: { workspace: Workspace }): JSX.Element {
  const [attempt, outcome] = useAttempt();
  const { baseline, editor, view } = workspace;
  const site = SiteWork.of(workspace);
  const recorded = useMemo(() => baseline && baselineView(baseline.audit, editor), [baseline, view.digest]);
  const isGood = recorded?.gaps.length === 0;
  const keepAccess = (event: Event): void => {
    workspace.access = accessIn(new FormData(event.currentTarget as HTMLFormElement));
  };
  return (
    <section id="record" aria-labelledby="record-title">
      <h2 id="record-title">1. Record the site as it is</h2>
      <p class="muted">
        Do this before you change anything. It runs a site audit, which finds every route and keeps what each
        screen shows, so that Verify can prove that nothing broke.
      </p>
      {site.work?.section === "record" ? (
        <WorkBar {...site.work} />
      ) : (
        <div class="bar">
          <button
            type="button"
            id="start-record"
            class={isGood ? undefined : "primary"}
            disabled={Boolean(site.work)}
            onClick={() => attempt(() => site.record())}
          >
            {recorded ? "Record again" : "Record"}
          </button>
          <span id="baseline">
            {recorded ? [recorded.summary, ...recorded.gaps].join(" ") : "Nothing is recorded yet."}
          </span>
        </div>
      )}
      {outcome}
      <details>
        <summary>Signing in, for recording and for Verify</summary>
        <form class="access" onInput={keepAccess} onSubmit={(event) => event.preventDefault()}>
          <AccessFields access={workspace.access} />
        </form>
      </details>
    </section>
  );
}
