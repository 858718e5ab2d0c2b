import type { JSX } from "preact";
import type { Overview, Report, Verdict } from "../../core";
import { Cure } from "../../views/cure";
import { download, fileStem } from "../../views/download";
import { ExportButtons } from "../../views/export-buttons";
import { reportHtml } from "../../views/html-export";
import { VerdictHeader } from "../../views/verdict-header";
import auditStyle from "./audit.css" with { type: "text" };
import { Leftovers, Pages, Repeats } from "./findings";
import { Graphs } from "./graphs";
import { Routes } from "./routes";
import type { Session } from "./session";
import { AS_USER_RISK, StartForm } from "./start-form";
import { counted, when } from "./words";

export function Results({ session, overview }: { session: Session; overview: Overview }): JSX.Element {
  const { audit, header } = session;
  const saveGraph = (): void => download(`${fileStem(header.start)}-links.csv`, audit.graphCsv(), "text/csv");
  return (
    <div id="results">
      <VerdictHeader verdict={overview.verdict} summary={overview.summary} heading="h2">
        <div class="buttons">
          <button type="button" onClick={() => session.startOver()}>
            New audit
          </button>
          <button type="button" class="primary" onClick={() => open(session.fixPage)}>
            Fix it
          </button>
        </div>
      </VerdictHeader>
      <Score overview={overview} />
      <div class="toolbar">
        <span class="muted">
          Audit of {when(header)}
          {header.walkedAsUser && ", walked with your cookies"}
        </span>
        <ExportButtons report={() => audit.report()} html={(report) => siteHtml(report, overview)} />
      </div>
      <Unfinished session={session} overview={overview} />
      {overview.verdict === "fail" && <Cure />}
      <Graphs drawing={overview.drawing}>
        <button type="button" onClick={saveGraph}>
          Save the links as CSV
        </button>
      </Graphs>
      <Repeats repeats={overview.repeats} />
      <Pages rows={overview.pages} audit={audit} />
      <Routes routes={overview.routes} session={session} />
      <Leftovers groups={overview.leftovers} />
    </div>
  );
}

function Score({ overview: { score, pages, routes, notChecked } }: { overview: Overview }): JSX.Element {
  const tile = (verdict: Verdict, label: string): JSX.Element => {
    const count = pages.filter((page) => page.verdict === verdict).length;
    return (
      <p class={count > 0 ? verdict : undefined}>
        <strong>{count}</strong> {label}
      </p>
    );
  };
  const unknownRoutes = routes.filter((route) => route.verdict === "unknown").length;
  return (
    <>
      <div class="tiles">
        <p class="score" title="The share that pass, of the pages that pass or fail">
          <strong>{score ?? "–"}</strong> crawlability score, of 100
        </p>
        {tile("unknown", "unknown, not scored")}
        {tile("fail", "failing")}
        {tile("pass", "passing")}
        <p>
          <strong>{routes.length}</strong> {routes.length === 1 ? "route" : "routes"} after #
          {unknownRoutes > 0 && `, ${unknownRoutes} unknown`}
        </p>
      </div>
      {notChecked.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
    </>
  );
}

/** The ways to check what the audit left unknown. */
function Unfinished({ session, overview }: { session: Session; overview: Overview }): JSX.Element {
  const { isFinished, settings } = session.header;
  const { needsSession, isCutShort, pages, routes } = overview;
  const unknown = [...pages, ...routes].filter(({ verdict }) => verdict === "unknown").length;
  const mayGoOn = isCutShort || pages.length === 0 || (!settings.walk && unknown > 0);
  return (
    <>
      {needsSession && (
        <div class="panel">
          <p>
            <strong>Some screens are unknown.</strong> {needsSession}
          </p>
          <p>You can walk them in your own session instead. {AS_USER_RISK}</p>
          <button type="button" id="as-user" onClick={() => session.begin(settings, true)}>
            Walk as me, with my cookies
          </button>
        </div>
      )}
      {mayGoOn && (
        <div class="panel">
          <StartForm session={session} label={isFinished ? "Go on" : "Resume"} />
        </div>
      )}
      {!mayGoOn && !needsSession && unknown > 0 && (
        <p>
          <button type="button" id="retry" onClick={() => session.begin(settings, false)}>
            Try {counted(unknown, "unknown address")} again
          </button>
        </p>
      )}
    </>
  );
}

function siteHtml(report: Report, overview: Overview): string {
  const site = (
    <>
      <Score overview={overview} />
      <Graphs drawing={overview.drawing} />
      <Repeats repeats={overview.repeats} printed />
      <Routes routes={overview.routes} />
      <Leftovers groups={overview.leftovers} printed />
      <h2>Pages</h2>
    </>
  );
  return reportHtml(report, site, auditStyle);
}
