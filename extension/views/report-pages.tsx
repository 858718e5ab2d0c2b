import type { JSX } from "preact";
import type { Page } from "../core";
import { PageFindings } from "./page-findings";
import { Paged } from "./paged";
import { VerdictTag } from "./verdict-header";

/** A page that is alone has its tag in the report's headline. */
function PageName({ page, isAlone }: { page: Page; isAlone?: boolean }): JSX.Element {
  const hasWarning = page.verdict === "pass" && page.findings.length > 0;
  return (
    <>
      {!isAlone && <VerdictTag verdict={hasWarning ? "warning" : page.verdict} />}{" "}
      <code>{page.file ?? page.url}</code> <bdi class="muted">{page.title}</bdi>
    </>
  );
}

/** Each page that has something to say, then a folded list of the rest. */
export function ReportPages({ pages, printed }: { pages: Page[]; printed?: boolean }): JSX.Element {
  const isQuiet = (page: Page): boolean =>
    pages.length > 1 && page.findings.length + page.notChecked.length === 0;
  const quiet = pages.filter(isQuiet);
  return (
    <>
      <Paged items={pages.filter((page) => !isQuiet(page))} all={printed}>
        {(shown) =>
          shown.map((page) => (
            <section key={page.file ?? page.url} class="page">
              {(page.file || page.url !== "/" || pages.length > 1) && (
                <h3>
                  <PageName page={page} isAlone={pages.length === 1} />
                </h3>
              )}
              <PageFindings page={page} printed={printed} />
            </section>
          ))
        }
      </Paged>
      {quiet.length > 0 && (
        <details class="page" open={printed}>
          <summary>
            {quiet.length === 1 ? "1 page passes" : `${quiet.length} pages pass`} with no notice
          </summary>
          <Paged items={quiet} all={printed}>
            {(shown) =>
              shown.map((page) => (
                <p key={page.file ?? page.url}>
                  <PageName page={page} />
                </p>
              ))
            }
          </Paged>
        </details>
      )}
    </>
  );
}
