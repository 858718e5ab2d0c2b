import type { JSX } from "preact";
import { type Advised, type Checked, deployFirst } from "../extension/core";
import { AdviceHeader, AdviceText } from "../extension/views/advice";
import { CopyButton } from "../extension/views/copy-button";
import { download } from "../extension/views/download";
import { ExportButtons } from "../extension/views/export-buttons";
import { ReportPages } from "../extension/views/report-pages";

export interface Outcome extends Advised {
  checked: Checked[];
}

export function Results({ checked, report, advice }: Outcome): JSX.Element {
  const corrected = checked.filter(({ rewritten }) => rewritten > 0);
  return (
    <div class="results">
      <AdviceHeader advice={advice} heading="h2">
        <ExportButtons report={() => report} />
      </AdviceHeader>
      <AdviceText advice={advice} />
      <ReportPages pages={report.pages} />
      {corrected.length > 0 && (
        <section class="corrected">
          <h3>Corrected HTML</h3>
          <p class="note">{deployFirst()}</p>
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
