import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Link } from "../core";
import { fromPath } from "./address";
import { CopyButton } from "./copy-button";
import { Paged } from "./paged";

export interface ListOptions {
  /** For a file: everything is shown, whole and unfolded, with no buttons. */
  printed?: boolean;
  /** Whether both the served HTML and the live page were read, so that "only" is known. */
  bothRead?: boolean;
  /** Scrolls to a link, and says how that went. */
  locate?(link: Link): Promise<string>;
}

const SHOWN_CHARACTERS = 200;
const SHOWN_LINES = 5;

export function LinkList({ links, ...options }: { links: Link[] } & ListOptions): JSX.Element {
  return (
    <Paged items={links} all={options.printed}>
      {(shown) => (
        <ul class="links">
          {shown.map((link, index) => (
            <LinkRow key={keyOf(link)} link={link} above={shown[index - 1]} {...options} />
          ))}
        </ul>
      )}
    </Paged>
  );
}

/** Buttons that share an href differ by their text. */
function keyOf({ frame, value, href, kind, text }: Link): string {
  return JSON.stringify([frame, value ?? href, kind, text]);
}

function whereFound({ served, rendered, frame, places }: Link, bothRead?: boolean): string {
  const only = bothRead ? " only" : "";
  const side =
    served && rendered ? "Served HTML and live page" : `${served ? "Served HTML" : "Live page"}${only}`;
  const lines = [...new Set(places.map((place) => place.line))];
  const lineList = `${lines.slice(0, SHOWN_LINES).join(", ")}${lines.length > SHOWN_LINES ? ", …" : ""}`;
  const count = Math.max(served, rendered);
  const parts = [
    side,
    frame && "in a frame",
    lineList && `line${lines.length > 1 ? "s" : ""} ${lineList}`,
    count > 1 && `${count} times`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function LinkRow({
  link,
  above,
  printed,
  bothRead,
  locate,
}: { link: Link; above?: Link } & ListOptions): JSX.Element {
  const [status, setStatus] = useState("");
  const clip = (text: string): string =>
    printed || text.length <= SHOWN_CHARACTERS ? text : `${text.slice(0, SHOWN_CHARACTERS)}…`;
  const path = link.suggested && fromPath(link.suggested);
  const needsReason = link.confidence !== "certain";
  const isRepeated = needsReason && above?.confidence !== "certain" && above?.reason === link.reason;
  const name = (
    <>
      <code class="href">{clip(link.href)}</code> <bdi class="text">{link.text}</bdi>
    </>
  );
  return (
    <li>
      {locate ? (
        <button
          type="button"
          class="name"
          title="Scroll to this link"
          onClick={() => locate(link).then(setStatus)}
        >
          {name}
        </button>
      ) : (
        <div class="name">{name}</div>
      )}
      {path && link.suggested && (
        <div class="real">
          <span aria-hidden="true">→</span>
          <code title={clip(link.suggested)}>{clip(path)}</code>
          <span class={`tag ${link.confidence}`}>{link.confidence}</span>
          {!printed && <CopyButton text={path} what={clip(path)} />}
        </div>
      )}
      {needsReason && !isRepeated && <p class={path ? "muted" : "reason"}>{link.reason}</p>}
      <p class="muted">
        {isRepeated && "As above · "}
        {whereFound(link, bothRead)}
      </p>
      {locate && (
        <p class="status" role="status">
          {status}
        </p>
      )}
    </li>
  );
}
