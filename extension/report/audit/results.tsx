import type { JSX } from "preact";
import type { Overview, Report, Verdict } from "../../core";
import { AdviceHeader, AdviceText } from "../../views/advice";
import { download, fileStem } from "../../views/download";
import { ExportButtons } from "../../views/export-buttons";
import { reportHtml } from "../../views/html-export";
import auditStyle from "./audit.css" with { type: "text" };
import { BrokenLinks, Leftovers, Pages, Repeats } from "./findings";
import { Graphs } from "./graphs";
import { Remedies } from "./remedies";
import { Routes } from "./routes";
import type { Session } from "./session";
import { when } from "./words";

export function Results({ session, overview }: { session: Session; overview: Overview }): JSX.Element {
  const { audit, header } = session;
  const saveGraph = (): void =>
    download(`${fileStem(header.start)}-links.csv`, new Blob(audit.graphCsv()), "text/csv");
  return (
    <div id="results">
      <AdviceHeader advice={overview.advice} heading="h2">
        <div class="buttons">
          <button type="button" onClick={() => session.startOver()}>
            New audit
          </button>
          {overview.advice.actions.length > 0 && (
            <button type="button" class="primary" onClick={() => open(session.fixPage)}>
              {overview.advice.actions.includes("fix") ? "Fix it" : "Verify a move"}
            </button>
          )}
        </div>
      </AdviceHeader>
      <Score overview={overview} />
      <div class="toolbar">
        <span class="muted">
          Audit of {when(header)}
          {header.walkedAsUser && ", walked with your cookies"}
        </span>
        <ExportButtons report={() => audit.report()} html={(report) => siteHtml(report, overview)} />
      </div>
      <Remedies session={session} overview={overview} />
      <AdviceText advice={overview.advice} />
      <Graphs layout={overview.graph} reach={overview.reach}>
        <button type="button" onClick={saveGraph}>
          Save the links as CSV
        </button>
      </Graphs>
      <BrokenLinks links={overview.brokenLinks} />
      <Repeats repeats={overview.repeats} />
      <Pages rows={overview.pages} audit={audit} />
      <Routes routes={overview.routes} session={session} />
      <Leftovers groups={overview.leftovers} />
    </div>
  );
}

function Score({ overview }: { overview: Overview }): JSX.Element {
  const { advice, reach, score, pages, routes, notChecked } = overview;
  const tile = (verdict: Verdict, label: string): JSX.Element => {
    const count = pages.filter((page) => page.verdict === verdict).length;
    return (
      <p class={count > 0 && (verdict !== "pass" || advice.tone === "green") ? verdict : undefined}>
        <strong>{count}</strong> {label}
      </p>
    );
  };
  const unknownRoutes = routes.filter((route) => route.verdict === "unknown").length;
  return (
    <>
      <div class="tiles">
        {reach.reachable < reach.screens && (
          <p class="score">
            <strong>
              {reach.reachable} of {reach.screens}
            </strong>{" "}
            screens that a crawler reaches
          </p>
        )}
        <p
          class={reach.reachable < reach.screens ? undefined : "score"}
          title="Pages with no #! link, as a percentage. Unknown pages are left out."
        >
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

function siteHtml(report: Report, overview: Overview): string {
  const site = (
    <>
      <Score overview={overview} />
      <Graphs layout={overview.graph} reach={overview.reach} />
      <BrokenLinks links={overview.brokenLinks} printed />
      <Repeats repeats={overview.repeats} printed />
      <Routes routes={overview.routes} />
      <Leftovers groups={overview.leftovers} printed />
      <h2>Pages</h2>
    </>
  );
  return reportHtml(report, site, auditStyle);
}
