// A file with no script and nothing to load, made by the components of the live views.

import type { ComponentChildren, JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import { advise, glossary, type Report } from "../core";
import { AdviceHeader, Steps } from "./advice";
import reportStyle from "./report.css" with { type: "text" };
import { ReportPages } from "./report-pages";
import themeStyle from "./theme.css" with { type: "text" };

/** `date` is when the check began, in ISO 8601. Without one, it is now. */
export function htmlDocument(title: string, body: ComponentChildren, extraStyle = "", date?: string): string {
  const day = new Date(date ?? Date.now()).toLocaleDateString("en-GB", { dateStyle: "long" });
  const document = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: themeStyle + reportStyle + extraStyle }} />
      </head>
      <body>
        <main class="sheet">
          <h1>{title}</h1>
          <p class="muted">Checked with unbang on {day}</p>
          {body}
        </main>
      </body>
    </html>
  );
  return `<!doctype html>${renderToString(document)}`;
}

/** What is wrong, how much, and what to do first. */
function Opening({ report }: { report: Report }): JSX.Element {
  const advice = advise(report);
  return (
    <section class={`opening ${advice.tone}`}>
      <AdviceHeader advice={advice} heading="h2" />
      {advice.explanation && <p>{advice.explanation}</p>}
      {advice.extent.length > 0 && (
        <>
          <h3>How much</h3>
          <p>{advice.extent.join(" ")}</p>
        </>
      )}
      {advice.steps.length > 0 && (
        <>
          <h3>
            {advice.steps.length > 1 ? "What to ask your developer to do, in this order" : "What to do"}
          </h3>
          <Steps advice={advice} />
        </>
      )}
    </section>
  );
}

function Glossary({ report }: { report: Report }): JSX.Element {
  return (
    <section class="glossary">
      <h2>Words in this report</h2>
      <dl>
        {glossary(report).map(({ name, meaning }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** `overview` goes between the advice and the pages. */
export function reportHtml(report: Report, overview?: ComponentChildren, extraStyle?: string): string {
  const host = URL.parse(report.pages[0]?.url ?? "")?.host;
  const body = (
    <>
      <Opening report={report} />
      {overview ?? <h2>What was found</h2>}
      <ReportPages pages={report.pages} printed />
      <Glossary report={report} />
    </>
  );
  const place = report.pages.length === 1 && !report.routes ? "from one page of" : "on";
  const title = host ? `What crawlers can reach ${place} ${host}` : "What crawlers can reach";
  return htmlDocument(title, body, extraStyle, report.date);
}
