import type { JSX } from "preact";
import type { Finding, Page } from "../core";
import { LinkList, type ListOptions } from "./link-list";

/** One page's offending links, then its notices, then what was and was not checked. */
export function PageFindings({ page, ...given }: { page: Page } & ListOptions): JSX.Element {
  const options = { ...given, bothRead: page.source.rendered && Boolean(page.source.served) };
  const offending = page.links.filter((link) => link.class === "hash-bang");
  const notices = page.findings.filter((finding) => finding.severity === "notice");
  const total = Object.values(page.counts).reduce((sum, count) => sum + count, 0);
  return (
    <>
      {offending.length > 0 && <LinkList links={offending} {...options} />}
      {notices.length > 0 && (
        <details class="notices" open={options.printed}>
          <summary>{notices.length === 1 ? "1 notice" : `${notices.length} notices`}</summary>
          {notices.map((notice) => (
            <Notice key={notice.rule} notice={notice} page={page} {...options} />
          ))}
        </details>
      )}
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

function Notice({ notice, page, ...options }: { notice: Finding; page: Page } & ListOptions): JSX.Element {
  const links = page.links.filter((link) => link.class === notice.class);
  return (
    <div class="notice">
      <p>
        <strong>{notice.title}</strong>
        {notice.count > 1 && ` (${notice.count})`}
      </p>
      <p>{notice.advice}</p>
      {links.length > 0 ? (
        <LinkList links={links} {...options} />
      ) : (
        notice.samples.map((sample) => (
          <p key={sample}>
            <code>{sample}</code>
          </p>
        ))
      )}
    </div>
  );
}
