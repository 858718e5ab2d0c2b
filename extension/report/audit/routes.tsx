import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RouteSide, SiteRoute } from "../../core";
import { fromPath } from "../../views/address";
import { messageOf } from "../../views/errors";
import { Paged } from "../../views/paged";
import { VerdictTag } from "../../views/verdict-header";
import { Addresses, Fold } from "./fold";
import type { Session } from "./session";
import { counted } from "./words";

/** With no session, it is written for a file. */
export function Routes({ routes, session }: { routes: SiteRoute[]; session?: Session }): JSX.Element | null {
  if (routes.length === 0) return null;
  const row = (route: SiteRoute): JSX.Element =>
    session ? (
      <Fold key={route.address} class="row" summary={<RouteName route={route} />}>
        {() => <Sides route={route} session={session} />}
      </Fold>
    ) : (
      <p key={route.address} class="row">
        <RouteName route={route} />
      </p>
    );
  return (
    <section id="routes">
      <h2>Routes</h2>
      {session && <p class="muted">Open a route to see what its server sends beside what visitors get.</p>}
      <Paged items={routes} all={!session}>
        {(shown) => shown.map(row)}
      </Paged>
    </section>
  );
}

function RouteName({ route }: { route: SiteRoute }): JSX.Element {
  const { verdict, address, suggested, title, reason, landed, dead } = route;
  // A screen behind a fragment is hidden from crawlers, whatever its own links are.
  const tag = verdict === "pass" ? "warning" : verdict;
  return (
    <>
      <VerdictTag verdict={tag} /> <code class="href">{fromPath(address)}</code>
      {suggested && !dead && <code>→ {fromPath(suggested)}</code>} <bdi>{title}</bdi>{" "}
      <span class="muted">
        {dead ? "Dead route" : (reason ?? (landed && `The app goes on to ${fromPath(landed)}`))}
      </span>
    </>
  );
}

function Sides({ route, session }: { route: SiteRoute; session: Session }): JSX.Element {
  const [error, setError] = useState("");
  const address = fromPath(route.address);
  const { served, rendered } = session.audit.sides(address);
  const save = () => session.saveSnapshot(address).catch((error) => setError(messageOf(error)));
  const cells = (cell: (side: RouteSide) => JSX.Element | string): JSX.Element[] =>
    [served, rendered].map((side, index) => <td key={index}>{side ? cell(side) : "Unknown"}</td>);
  const text = ({ screen }: RouteSide): JSX.Element | string =>
    screen ? (
      <>
        <span class="muted">{counted(screen.words, "word")}</span> <bdi>{screen.excerpt}</bdi>
      </>
    ) : (
      "Unknown"
    );
  return (
    <>
      <table class="sides">
        <thead>
          <tr>
            <td />
            <th scope="col">Served HTML</th>
            <th scope="col">Rendered</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">Title</th>
            {cells(({ title }) => title || "None")}
          </tr>
          <tr>
            <th scope="row">Text</th>
            {cells(text)}
          </tr>
          <tr>
            <th scope="row">Links</th>
            {cells(({ links }) => (links.length > 0 ? <Addresses addresses={links} /> : "None on this site"))}
          </tr>
        </tbody>
      </table>
      {rendered && (
        <p>
          <button type="button" onClick={save}>
            Save the snapshot
          </button>{" "}
          <span class={error ? "error" : "muted"} role="status">
            {error || "The rendered screen as HTML, with no scripts."}
          </span>
        </p>
      )}
    </>
  );
}
