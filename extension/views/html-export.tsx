// A file with no script and nothing to load, drawn by the components of the live views.

import type { ComponentChildren } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Report } from "../core";
import { Cure } from "./cure";
import { today } from "./download";
import reportStyle from "./report.css" with { type: "text" };
import { ReportPages } from "./report-pages";
import themeStyle from "./theme.css" with { type: "text" };
import { VerdictHeader } from "./verdict-header";

export function htmlDocument(title: string, body: ComponentChildren, extraStyle = ""): string {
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
          <p class="muted">Made with unbang on {today()}</p>
          {body}
        </main>
      </body>
    </html>
  );
  return `<!doctype html>${renderToString(document)}`;
}

/** `overview` goes between the verdict and the pages. */
export function reportHtml(report: Report, overview?: ComponentChildren, extraStyle?: string): string {
  const host = URL.parse(report.pages[0]?.url ?? "")?.host;
  const body = (
    <>
      <VerdictHeader verdict={report.verdict} summary={report.summary} heading="h2" />
      {report.verdict === "fail" && <Cure open />}
      {overview}
      <ReportPages pages={report.pages} printed />
    </>
  );
  return htmlDocument(host ? `Hash-bang links on ${host}` : "Hash-bang links", body, extraStyle);
}
