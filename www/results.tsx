import type { JSX } from "preact";
import { type Checked, guidance, type Report } from "../extension/core";
import { CopyButton } from "../extension/views/copy-button";
import { Cure } from "../extension/views/cure";
import { download } from "../extension/views/download";
import { ExportButtons } from "../extension/views/export-buttons";
import { ReportPages } from "../extension/views/report-pages";
import { VerdictHeader } from "../extension/views/verdict-header";

export interface Outcome {
  checked: Checked[];
  report: Report;
}

export function Results({ checked, report }: Outcome): JSX.Element {
  const corrected = checked.filter(({ rewritten }) => rewritten > 0);
  return (
    <div class="results">
      <VerdictHeader verdict={report.verdict} summary={report.summary} heading="h2">
        <ExportButtons report={() => report} />
      </VerdictHeader>
      {report.verdict === "fail" && <Cure />}
      <ReportPages pages={report.pages} />
      {corrected.length > 0 && (
        <section class="corrected">
          <h3>Corrected HTML</h3>
          <p class="note">{guidance().deployFirst}</p>
          {corrected.map((file) => (
            <Corrected key={file.page.file} {...file} />
          ))}
        </section>
      )}
    </div>
  );
}

function Corrected({ page, fixed, rewritten }: Checked): JSX.Element {
  const name = page.file ?? "corrected.html";
  const pasted = page.file ? undefined : new TextDecoder().decode(fixed);
  return (
    <>
      {pasted && <textarea aria-label="Corrected HTML" rows={8} readOnly value={pasted} />}
      <p class="buttons">
        <button type="button" onClick={() => download(name, fixed, "application/octet-stream")}>
          Save {name}
        </button>
        {pasted && <CopyButton text={pasted} what="the corrected HTML" />}
        <span class="muted">{rewritten === 1 ? "1 link" : `${rewritten} links`} rewritten</span>
      </p>
    </>
  );
}
