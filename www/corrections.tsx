// Each file with its links rewritten, and what was left as it is.

import type { JSX } from "preact";
import { type Correction, deployFirst, type Left, type Page } from "../extension/core";
import { CopyButton } from "../extension/views/copy-button";
import { download } from "../extension/views/download";
import { Paged } from "../extension/views/paged";

/** `path` is absent for pasted HTML. */
type Corrected = Correction & { path?: string };

const links = (count: number): string => (count === 1 ? "1 link" : `${count} links`);

export function Corrections({
  pages,
  corrections,
}: {
  pages: Page[];
  corrections: Correction[];
}): JSX.Element | null {
  const files = corrections
    .map((correction, index): Corrected => ({ ...correction, path: pages[index]?.file }))
    .filter(({ rewritten, left, refusal }) => rewritten > 0 || left.length > 0 || refusal);
  if (files.length === 0) return null;
  return (
    <section class="corrected">
      <h3>Corrected HTML</h3>
      {files.some(({ rewritten }) => rewritten > 0) && <p class="note">{deployFirst()}</p>}
      <Paged items={files}>
        {(shown) => shown.map((file) => <CorrectedFile key={file.path} {...file} />)}
      </Paged>
    </section>
  );
}

function CorrectedFile({ path, fixed, rewritten, left, refusal }: Corrected): JSX.Element {
  const name = path?.split("/").at(-1) ?? "corrected.html";
  const pasted = path ? undefined : new TextDecoder().decode(fixed);
  return (
    <>
      {path && (
        <h4>
          <code>{path}</code>
        </h4>
      )}
      {refusal && <p class="error">{refusal}</p>}
      {pasted && <textarea aria-label="Corrected HTML" rows={8} readOnly value={pasted} />}
      {rewritten > 0 && (
        <p class="buttons">
          <button type="button" onClick={() => download(name, fixed, "application/octet-stream")}>
            Save {name}
          </button>
          {pasted && <CopyButton text={pasted} what="the corrected HTML" />}
          <span class="muted">{links(rewritten)} rewritten</span>
        </p>
      )}
      {left.length > 0 && <LeftLinks left={left} />}
    </>
  );
}

function LeftLinks({ left }: { left: Left[] }): JSX.Element {
  return (
    <>
      <p>{links(left.length)} left unchanged:</p>
      <Paged items={left}>
        {(shown) => (
          <ul class="left">
            {shown.map(({ line, column, href, why }) => (
              <li key={`${line} ${column}`}>
                Line {line}: <code>{href}</code> <span class="muted">{why}</span>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}
