import type { JSX } from "preact";
import type { Obstacle } from "../browser/page-connection";
import type { Link } from "../core";
import { Cure } from "../views/cure";
import { ExportButtons } from "../views/export-buttons";
import { PageFindings } from "../views/page-findings";
import { VerdictHeader } from "../views/verdict-header";
import { RootForm } from "./root-form";
import type { PopupState, Results } from "./session";

const OBSTACLES: Record<Obstacle, string> = {
  "browser-page":
    "The browser keeps extensions out of its own pages and error pages. Open a website and click again.",
  store: "The browser keeps extensions out of its extension store. Open another site and click again.",
  "file-access":
    "The browser keeps extensions out of this page. If it is a local file, allow unbang access to file URLs on the browser’s extensions page.",
  pdf: "This is a PDF. unbang checks the links of HTML pages.",
  "not-html": "This is not an HTML page, so it has no links to check.",
  "no-answer": "The page is not answering. Close any dialog that it shows, or reload it, and click again.",
  left: "The tab has closed or gone to another page. Click the icon again to check the new one.",
};

export function Popup({ state }: { state: PopupState }): JSX.Element {
  if (state.name === "results") return <ResultsView {...state} />;
  return (
    <>
      <VerdictHeader verdict="unreadable" summary="This page cannot be checked" />
      <p class="content">{state.name === "broken" ? state.message : OBSTACLES[state.obstacle]}</p>
    </>
  );
}

function ResultsView({ report, page, pending, highlighted, root, session }: Results): JSX.Element {
  const isWorking = pending && page.verdict !== "fail";
  const locate = async (link: Link): Promise<string> => {
    if (link.rendered === 0) return "This link is only in the served HTML, so there is nothing to scroll to.";
    const answers = {
      shown: "Scrolled to this link.",
      hidden: "This link is in the page, but hidden.",
      gone: "The page no longer has this link.",
    };
    return answers[await session.reveal(link)];
  };
  return (
    <>
      <VerdictHeader
        verdict={isWorking ? "working" : page.verdict}
        summary={isWorking ? "None in the live page. Reading the served HTML…" : page.summary}
      >
        {page.verdict === "fail" && (
          <button
            type="button"
            role="switch"
            aria-checked={highlighted}
            onClick={() => session.highlight(!highlighted)}
          >
            Highlight
          </button>
        )}
      </VerdictHeader>
      <div class="content" aria-busy={pending}>
        {page.verdict === "fail" && <Cure />}
        <PageFindings page={page} locate={locate} />
        {page.root && <RootForm found={page.root} chosen={root} onChange={(root) => session.setRoot(root)} />}
      </div>
      <footer>
        <ExportButtons report={() => report} />
        {!page.url.startsWith("file:") && (
          <div class="buttons">
            <button type="button" onClick={() => session.openPage("audit")}>
              Audit site
            </button>
            <button type="button" class="primary" onClick={() => session.openPage("fix")}>
              Fix it
            </button>
          </div>
        )}
      </footer>
    </>
  );
}
