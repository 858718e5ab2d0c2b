import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Report, reportCsv, reportMarkdown } from "../core";
import { download, fileStem } from "./download";
import { messageOf } from "./errors";
import { reportHtml } from "./html-export";

interface Props {
  report(): Report | Promise<Report>;
  /** Replaces the usual HTML report. */
  html?(report: Report): string;
}

export function ExportButtons({ report, html = reportHtml }: Props): JSX.Element {
  const [error, setError] = useState("");
  const formats: [name: string, extension: string, type: string, write: (report: Report) => string][] = [
    ["HTML", "html", "text/html", html],
    ["JSON", "json", "application/json", (report) => JSON.stringify(report, null, 2)],
    ["CSV", "csv", "text/csv", reportCsv],
    ["Markdown", "md", "text/markdown", reportMarkdown],
  ];
  const save = async ([, extension, type, write]: (typeof formats)[number]): Promise<void> => {
    try {
      const current = await report();
      download(`${fileStem(current.pages[0]?.url ?? "")}.${extension}`, write(current), type);
      setError("");
    } catch (error) {
      setError(`The export failed: ${messageOf(error)}`);
    }
  };
  return (
    <fieldset class="buttons" aria-label="Export the report">
      {formats.map((format) => (
        <button
          key={format[0]}
          type="button"
          title={`Save the report as ${format[0]}`}
          onClick={() => save(format)}
        >
          {format[0]}
        </button>
      ))}
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </fieldset>
  );
}
