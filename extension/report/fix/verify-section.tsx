import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Renderer } from "../../browser/renderer";
import { askForSite } from "../../browser/site-access";
import { Driver, type RouteResult, type Verification, Verifier } from "../../core";
import { download, fileStem } from "../../views/download";
import { htmlDocument } from "../../views/html-export";
import { useAttempt } from "./attempt";
import { Conclusion, RouteResults } from "./results";
import resultsStyle from "./results.css" with { type: "text" };
import type { Workspace } from "./workspace";

type Run =
  | { name: "running"; routes: RouteResult[]; done?: number; total?: number; stop(): void }
  | { name: "done"; routes: RouteResult[]; verification: Verification; csv: string };

async function verify(workspace: Workspace, show: (run: Run) => void): Promise<void> {
  if (!(await askForSite(workspace.url)))
    throw new Error("Verify needs access to this site, to load its pages.");
  const driver = new Driver(workspace.url, {});
  const renderer = new Renderer(driver.scope(), { tab: workspace.tab });
  const verifier = new Verifier(workspace.editor);
  const audit = workspace.baseline?.header.walkedAsUser ? undefined : workspace.baseline?.audit;
  for (const { address, reason, dead } of audit?.report().routes ?? []) {
    const screen = audit?.sides(address.slice(new URL(address).origin.length)).rendered?.screen;
    if (screen && !reason && !dead) verifier.expect(address, screen);
  }
  const routes: RouteResult[] = [];
  const stop = (): void => {
    driver.stop();
    renderer.close();
  };
  show({ name: "running", routes, stop });
  const ticker = setInterval(() => {
    const [done, total] = verifier.progress();
    show({ name: "running", routes, done, total, stop });
  }, 100);
  const verification = await verifier.run(driver, (url, watch) => renderer.render(url, watch));
  clearInterval(ticker);
  await renderer.close();
  const worstFirst = ["fail", "unknown", "pass"].flatMap((wanted) =>
    verification.routes.filter(({ verdict }) => verdict === wanted),
  );
  show({ name: "done", routes: worstFirst, verification, csv: verifier.csv() });
}

export function VerifySection({ workspace }: { workspace: Workspace }): JSX.Element {
  const [attempt, outcome] = useAttempt();
  const [run, setRun] = useState<Run>();
  const [isBusy, setIsBusy] = useState(false);
  const start = (): void => {
    setIsBusy(true);
    attempt(() => verify(workspace, setRun).finally(() => setIsBusy(false)));
  };
  return (
    <section id="verify" aria-labelledby="verify-title">
      <h2 id="verify-title">5. Verify the live site</h2>
      <p class="muted">
        Loads each real path and old address in a background tab, with none of your cookies or storage. Your
        browser asks for access to this one site.
      </p>
      {run?.name === "running" ? (
        <div class="bar">
          <button type="button" key="stop" onClick={run.stop}>
            Stop
          </button>
          <progress aria-label="Routes checked" value={run.total && run.done} max={run.total} />
          <span>{run.total ? `${run.done} of ${run.total}` : "Starting…"}</span>
        </div>
      ) : (
        <div class="bar">
          <button
            type="button"
            key="start"
            id="start-verify"
            class="primary"
            disabled={isBusy || workspace.view.used === 0}
            onClick={start}
          >
            Verify
          </button>
          {run && <Exports {...run} />}
        </div>
      )}
      {outcome}
      {run?.name === "done" && <Conclusion verification={run.verification} />}
      {run && <RouteResults routes={run.routes} />}
    </section>
  );
}

function Exports({ verification, routes, csv }: Run & { name: "done" }): JSX.Element {
  const body = (
    <>
      <Conclusion verification={verification} />
      <RouteResults routes={routes} printed />
    </>
  );
  const formats: [name: string, type: string, write: () => string][] = [
    ["HTML", "text/html", () => htmlDocument(`Real paths on ${verification.site}`, body, resultsStyle)],
    ["JSON", "application/json", () => JSON.stringify(verification, null, 2)],
    ["CSV", "text/csv", () => csv],
  ];
  return (
    <div class="buttons last">
      {formats.map(([name, type, write]) => (
        <button
          key={name}
          type="button"
          onClick={() =>
            download(`${fileStem(verification.site)}-verify.${name.toLowerCase()}`, write(), type)
          }
        >
          Export {name}
        </button>
      ))}
    </div>
  );
}
