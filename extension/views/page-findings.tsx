import type { JSX } from "preact";
import type { Finding, Page } from "../core";
import { LinkList, type ListOptions } from "./link-list";

/** One page's links, a list for each class, then its other notices, then what was and was not checked. */
export function PageFindings({ page, ...given }: { page: Page } & ListOptions): JSX.Element {
  const options = { ...given, bothRead: page.source.rendered && Boolean(page.source.served) };
  const lists = page.findings.filter((finding) => finding.class);
  const notices = page.findings.filter((finding) => !finding.class);
  const total = Object.values(page.counts).reduce((sum, count) => sum + count, 0);
  return (
    <>
      {lists.map((list) => (
        <div key={list.rule} class={list.severity}>
          {(lists.length > 1 || options.printed) && <FindingTitle finding={list} />}
          <LinkList links={page.links.filter((link) => link.class === list.class)} {...options} />
        </div>
      ))}
      {notices.length > 0 && <Notices notices={notices} printed={options.printed} />}
      {page.notChecked.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
      {page.source.description && (
        <p class="muted source">
          {page.source.description} {total === 1 ? "1 link" : `${total} links`} in all.
        </p>
      )}
    </>
  );
}

function FindingTitle({ finding }: { finding: Finding }): JSX.Element {
  return (
    <p class="finding">
      <strong>{finding.title}</strong>
      {finding.count > 1 && ` (${finding.count})`}
    </p>
  );
}

function Notices({ notices, printed }: { notices: Finding[]; printed?: boolean }): JSX.Element {
  const all = notices.map((notice) => (
    <div key={notice.rule} class="aside">
      <FindingTitle finding={notice} />
      <p>{notice.advice}</p>
      {notice.samples.map((sample) => (
        <p key={sample}>
          <code>{sample}</code>
        </p>
      ))}
    </div>
  ));
  if (printed) return <div class="notices">{all}</div>;
  return (
    <details class="notices">
      <summary>{notices.length === 1 ? "1 notice" : `${notices.length} notices`}</summary>
      {all}
    </details>
  );
}
