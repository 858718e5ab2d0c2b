import type { JSX } from "preact";
import { download, fileStem } from "../../views/download";
import { htmlDocument } from "../../views/html-export";
import { useAttempt } from "./attempt";
import { Results } from "./results";
import resultsStyle from "./results.css" with { type: "text" };
import { SiteWork, type Verified } from "./site-work";
import { WorkBar } from "./work-bar";
import type { Workspace } from "./workspace";

export function VerifySection({ workspace }: { workspace: Workspace }): JSX.Element {
  const [attempt, outcome] = useAttempt();
  const site = SiteWork.of(workspace);
  const { work, verified } = site;
  const isStale = verified && verified.digest !== workspace.view.digest;
  return (
    <section id="verify" aria-labelledby="verify-title">
      <h2 id="verify-title">5. Verify the live site</h2>
      <p class="muted">
        Loads each real path and old address in the background, clicks links, and compares it all with the
        recording. Your browser asks for access to this one site.
      </p>
      {work?.section === "verify" ? (
        <WorkBar {...work} />
      ) : (
        <div class="bar">
          <button
            type="button"
            id="start-verify"
            class="primary"
            disabled={Boolean(work) || workspace.view.used === 0}
            onClick={() => attempt(() => site.verify())}
          >
            Verify
          </button>
          {workspace.view.used === 0 && (
            <span>The map moves no route yet. Add one, or untick “Leave out”.</span>
          )}
          {verified && !isStale && <Exports {...verified} />}
        </div>
      )}
      {outcome}
      {isStale && (
        <p class="stale-note" role="status">
          These results are stale: the map has changed since. Verify again.
        </p>
      )}
      {verified && (
        <div class={isStale ? "stale" : undefined}>
          <Results verification={verified.shown} />
        </div>
      )}
    </section>
  );
}

function Exports({ shared, json, csv, markdown }: Verified): JSX.Element {
  const html = (): string =>
    htmlDocument(`Real paths on ${shared.site}`, <Results verification={shared} printed />, resultsStyle);
  const formats: [name: string, ending: string, type: string, write: () => string][] = [
    ["HTML", "html", "text/html", html],
    ["JSON", "json", "application/json", () => json],
    ["CSV", "csv", "text/csv", () => csv],
    ["Markdown", "md", "text/markdown", () => markdown],
  ];
  return (
    <div class="buttons last">
      {formats.map(([name, ending, type, write]) => (
        <button
          key={name}
          type="button"
          onClick={() => download(`${fileStem(shared.site)}-verify.${ending}`, write(), type)}
        >
          Export {name}
        </button>
      ))}
    </div>
  );
}
