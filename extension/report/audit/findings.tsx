import type { JSX } from "preact";
import type { BrokenLink, LeftoverGroup, PageRow, Repeat, SiteAudit, Verdict } from "../../core";
import { fromPath } from "../../views/address";
import { LinkList } from "../../views/link-list";
import { PageFindings } from "../../views/page-findings";
import { Paged } from "../../views/paged";
import { VerdictTag } from "../../views/verdict-header";
import { Addresses, Fold } from "./fold";
import { counted } from "./words";

const SAMPLES = 3;

export function Repeats({ repeats, printed }: { repeats: Repeat[]; printed?: boolean }): JSX.Element | null {
  if (repeats.length === 0) return null;
  const row = ({ links, addresses }: Repeat): JSX.Element => (
    <Fold
      key={links[0]?.href}
      class="row"
      startsOpen={printed}
      summary={
        <>
          <strong>
            {counted(links.length, "link")} at {addresses.length} addresses
          </strong>{" "}
          <code class="href">
            {links.slice(0, SAMPLES).map((link) => `${link.href.slice(0, 60)} `)}
            {links.length > SAMPLES && "…"}
          </code>
        </>
      }
    >
      {() => (
        <>
          <LinkList links={links} printed={printed} />
          <Addresses addresses={addresses} all={printed} />
        </>
      )}
    </Fold>
  );
  return (
    <section id="repeats">
      <h2>Links that repeat</h2>
      <p class="muted">
        Links that stand on the very same screens come from one template, so each row is one fix.
      </p>
      <Paged items={repeats} all={printed}>
        {(shown) => shown.map(row)}
      </Paged>
    </section>
  );
}

export function BrokenLinks({
  links,
  printed,
}: {
  links: BrokenLink[];
  printed?: boolean;
}): JSX.Element | null {
  if (links.length === 0) return null;
  const row = ({ address, status, from }: BrokenLink): JSX.Element => (
    <Fold
      key={address}
      class="row"
      startsOpen={printed}
      summary={
        <>
          <code class="href">{fromPath(address)}</code>{" "}
          <span class="muted">
            {status ? `The server answers ${status}` : "Dead route: the app shows its not-found screen"}.
            Linked from {from.length === 1 ? fromPath(from[0] as string) : counted(from.length, "screen")}
          </span>
        </>
      }
    >
      {() => <Addresses addresses={from.map(fromPath)} all={printed} />}
    </Fold>
  );
  return (
    <section id="broken">
      <h2>Broken links</h2>
      <Paged items={links} all={printed}>
        {(shown) => shown.map(row)}
      </Paged>
    </section>
  );
}

export function Pages({ rows, audit }: { rows: PageRow[]; audit: SiteAudit }): JSX.Element {
  const row = ({ address, verdict, hidesRoutes, title, summary }: PageRow): JSX.Element => (
    <Fold
      key={address}
      class="row"
      summary={
        <>
          <VerdictTag verdict={verdict === "pass" && hidesRoutes ? "warning" : verdict} />{" "}
          <code>{address}</code> <bdi>{title}</bdi> <span class="muted">{summary}</span>
        </>
      }
    >
      {() => <PageFindings page={audit.page(address)} />}
    </Fold>
  );
  const having = (verdict: Verdict): PageRow[] => rows.filter((page) => page.verdict === verdict);
  const list = (pages: PageRow[]) => <Paged items={pages}>{(shown) => shown.map(row)}</Paged>;
  const passing = having("pass").filter((page) => !page.hidesRoutes);
  return (
    <section id="pages">
      <h2>Pages</h2>
      {list(having("fail"))}
      {list(having("unknown"))}
      {list(having("pass").filter((page) => page.hidesRoutes))}
      {passing.length > 0 && (
        <Fold summary={counted(passing.length, "passing page")}>{() => list(passing)}</Fold>
      )}
    </section>
  );
}

export function Leftovers({ groups, printed }: { groups: LeftoverGroup[]; printed?: boolean }): JSX.Element {
  const list = ({ advice, leftovers }: LeftoverGroup): JSX.Element => (
    <>
      <p>{advice}</p>
      <Paged items={leftovers} all={printed}>
        {(shown) =>
          shown.map(({ address, detail }) => (
            <p key={address + detail}>
              <code>{fromPath(address)}</code> <span class="muted">{detail}</span>
            </p>
          ))
        }
      </Paged>
    </>
  );
  return (
    <section id="leftovers">
      <h2>Leftovers of the retired AJAX crawling scheme</h2>
      {groups.length === 0 && <p class="muted">None in what was checked.</p>}
      {groups.map((group) => (
        <Fold
          key={group.title}
          class="row"
          startsOpen={printed}
          summary={`${group.title} (${group.leftovers.length})`}
        >
          {() => list(group)}
        </Fold>
      ))}
    </section>
  );
}
