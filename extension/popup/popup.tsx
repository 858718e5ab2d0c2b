import type { JSX } from "preact";
import type { Obstacle } from "../browser/page-connection";
import type { Link, NextStep } from "../core";
import { AdviceHeader, AdviceText, type Headline } from "../views/advice";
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

const BUTTONS: Record<NextStep, [label: string, page: "fix" | "audit"]> = {
  fix: ["Fix it", "fix"],
  audit: ["Audit site", "audit"],
  verify: ["Verify", "fix"],
};

const WORKING: Headline = {
  tone: "working",
  label: "Working",
  headline: "None in the live page. Reading the served HTML…",
};

function ResultsView({ advice, page, pending, highlighted, root, session }: Results): JSX.Element {
  const isWorking = pending && advice.situation === "unknown";
  const locate = async (link: Link): Promise<string> => {
    if (link.rendered === 0) return "This link is only in the served HTML, so there is nothing to scroll to.";
    const { copies, shown } = await session.reveal(link);
    if (copies === 0) return "The page no longer has this link.";
    if (shown === undefined) return "This link is in the page, but hidden.";
    return copies > 1 ? `Scrolled to this link, copy ${shown + 1} of ${copies}.` : "Scrolled to this link.";
  };
  return (
    <>
      <AdviceHeader advice={isWorking ? WORKING : advice}>
        {(highlighted || page.links.length > 0) && (
          <button
            type="button"
            role="switch"
            aria-checked={highlighted}
            onClick={() => session.highlight(!highlighted)}
          >
            Highlight
          </button>
        )}
      </AdviceHeader>
      <div class="content" aria-busy={pending}>
        {!isWorking && <AdviceText advice={advice} />}
        <PageFindings page={page} locate={locate} />
        {page.root && advice.actions.includes("fix") && (
          <RootForm found={page.root} chosen={root} onChange={(root) => session.setRoot(root)} />
        )}
      </div>
      <footer>
        <ExportButtons report={() => session.wholeReport()} />
        {!page.url.startsWith("file:") && (
          <div class="buttons">
            {advice.actions.toReversed().map((action) => (
              <button
                key={action}
                type="button"
                name={BUTTONS[action][1]}
                class={action === advice.actions[0] ? "primary" : undefined}
                onClick={() => session.openPage(BUTTONS[action][1])}
              >
                {BUTTONS[action][0]}
              </button>
            ))}
          </div>
        )}
      </footer>
    </>
  );
}
