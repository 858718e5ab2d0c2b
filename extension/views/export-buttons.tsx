import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Report, reportCsv, reportJson, reportMarkdown } from "../core";
import { download, fileStem } from "./download";
import { messageOf } from "./errors";
import { reportHtml } from "./html-export";

interface Props {
  /** May wait for the report to be whole. */
  report(): Report | Promise<Report>;
  /** Replaces the usual HTML report. */
  html?(report: Report): string;
}

export function ExportButtons({ report, html = reportHtml }: Props): JSX.Element {
  const [error, setError] = useState("");
  const [awaited, setAwaited] = useState("");
  const formats: [
    name: string,
    extension: string,
    type: string,
    write: (report: Report) => string | Uint8Array,
  ][] = [
    ["HTML", "html", "text/html", html],
    ["JSON", "json", "application/json", reportJson],
    ["CSV", "csv", "text/csv", reportCsv],
    ["Markdown", "md", "text/markdown", reportMarkdown],
  ];
  const save = async ([name, extension, type, write]: (typeof formats)[number]): Promise<void> => {
    try {
      setAwaited(name);
      const current = await report();
      download(`${fileStem(current.pages[0]?.url ?? "")}.${extension}`, write(current) as BlobPart, type);
      setError("");
    } catch (error) {
      setError(`The export failed: ${messageOf(error)}`);
    }
    setAwaited("");
  };
  return (
    <fieldset class="buttons" aria-label="Export the report">
      {formats.map((format) => (
        <button
          key={format[0]}
          type="button"
          title={`Save the report as ${format[0]}`}
          class={awaited === format[0] ? "awaited" : undefined}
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
