import type { JSX } from "preact";
import type { Checked } from "../extension/core";
import { AdviceHeader, AdviceText } from "../extension/views/advice";
import { ExportButtons } from "../extension/views/export-buttons";
import { ReportPages } from "../extension/views/report-pages";
import { Corrections } from "./corrections";

interface Props extends Checked {
  convert(address: string): void;
}

export function Results({
  advised: { report, advice },
  corrections,
  toConvert,
  convert,
}: Props): JSX.Element {
  return (
    <div class="results">
      <AdviceHeader advice={advice} heading="h2">
        <ExportButtons report={() => report} />
      </AdviceHeader>
      <AdviceText advice={advice} />
      <ReportPages pages={report.pages} />
      {typeof toConvert === "string" && (
        <p>
          This page fetches nothing, so it needs a page’s source: in your browser, choose View Page Source and
          copy that.{" "}
          <button type="button" onClick={() => convert(toConvert)}>
            {toConvert ? "Convert this address" : "Convert an address instead"}
          </button>
        </p>
      )}
      <Corrections pages={report.pages} corrections={corrections} />
    </div>
  );
}
