import type { JSX } from "preact";
import { History } from "./history";
import { Results } from "./results";
import type { Session } from "./session";
import { StartForm } from "./start-form";
import { isOfSite } from "./store";
import { counted, when } from "./words";

export function App({ session }: { session: Session }): JSX.Element {
  const { phase, error, header } = session;
  return (
    <>
      <h1>
        Site audit <span class="muted">{new URL(header.start).host}</span>
      </h1>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
      {phase.name === "ready" && <Welcome session={session} />}
      {(phase.name === "running" || phase.name === "paused") && <Progress session={session} />}
      {phase.name === "results" && <Results key={session.id} session={session} overview={phase.overview} />}
      {phase.name !== "running" && <History session={session} />}
    </>
  );
}

function Welcome({ session }: { session: Session }): JSX.Element {
  const newest = session.history.find((saved) => isOfSite(saved, session.url));
  return (
    <section class="panel">
      <p>
        unbang follows the links and sitemaps from <code>{session.header.start}</code>, renders each{" "}
        <code>#!</code> and <code>#/</code> route, and shows what a crawler misses.
      </p>
      <p class="muted">
        It asks for access to this one site. It uses none of your cookies, never clicks, and holds back
        requests that could change data.
      </p>
      <StartForm session={session} label="Start" />
      {newest && !newest.header.isFinished && (
        <p class="note">
          The audit of {when(newest.header)} has not finished.{" "}
          <button type="button" onClick={() => session.open(newest)}>
            Open it to resume
          </button>
        </p>
      )}
    </section>
  );
}

function Progress({ session }: { session: Session }): JSX.Element {
  const { phase, header } = session;
  const { pages, pagesLeft, screens, screensLeft } = header.progress;
  const { pageLimit, routeLimit } = header.settings;
  const toDo = Math.min(pagesLeft, Math.max(0, pageLimit - pages)) + Math.min(screensLeft, routeLimit);
  const isRunning = phase.name === "running";
  return (
    <section class="panel" id="progress">
      <h2>{isRunning ? "Auditing…" : "Paused"}</h2>
      <progress aria-label="Progress" value={pages + screens} max={pages + screens + toDo || 1} />
      <p>
        {counted(pages, "page")} checked, {counted(screens, "screen")} rendered, {toDo} to go
      </p>
      <p class="muted activity">{isRunning && phase.activity}</p>
      <div class="buttons">
        <button
          type="button"
          id="pause"
          class={isRunning ? undefined : "primary"}
          onClick={() => (isRunning ? session.end("paused") : session.begin(header.settings, session.access))}
        >
          {isRunning ? "Pause" : "Resume"}
        </button>
        <button type="button" onClick={() => session.end("results")}>
          Stop
        </button>
      </div>
    </section>
  );
}
