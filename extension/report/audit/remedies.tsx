// The ways to check what an audit left unknown.

import type { ComponentChildren, JSX } from "preact";
import { AS_USER_RISK, accessIn, PasswordFields } from "../../browser/access-fields";
import type { Access, Overview, Remedy, Settings } from "../../core";
import type { Session } from "./session";
import { StartForm } from "./start-form";

export function Remedies({ session, overview }: { session: Session; overview: Overview }): JSX.Element {
  const { header, access } = session;
  const { remedies, isCutShort, pages, routes } = overview;
  const unknown = [...pages, ...routes].filter(({ verdict }) => verdict === "unknown").length;
  const mayGoOn = isCutShort || pages.length === 0 || (!header.settings.walk && unknown > 0);
  const again = (more: Access, settings?: Partial<Settings>) => () =>
    session.begin({ ...header.settings, ...settings }, { ...access, ...more });
  const offer = (id: string, label: string, onClick: () => unknown, text: ComponentChildren): JSX.Element => (
    <div class="panel" key={id}>
      <p>{text}</p>
      <button type="button" id={id} onClick={onClick}>
        {label}
      </button>
    </div>
  );
  const givePassword = (event: SubmitEvent): void => {
    event.preventDefault();
    const { name, password } = accessIn(new FormData(event.currentTarget as HTMLFormElement));
    again({ name, password })();
  };
  const offers: Record<Remedy, JSX.Element | false> = {
    "give-password": (
      <form class="panel" id="password" key="password" onSubmit={givePassword}>
        <p>
          {access.password
            ? "The site did not accept that name and password."
            : "The site asks for a name and a password."}{" "}
          They go only to {new URL(header.start).origin}, and are not saved.
        </p>
        <div class="buttons">
          <PasswordFields access={access} />
          <button type="submit" class="primary">
            Audit with these
          </button>
        </div>
      </form>
    ),
    "sign-in":
      !access.asUser &&
      offer(
        "as-user",
        "Walk as me, with my cookies",
        again({ asUser: true }),
        `Some screens may need a sign-in. Sign in to the site in another tab, and walk them in your own session. ${AS_USER_RISK}`,
      ),
    "allow-posts":
      !access.allowsPosts &&
      offer(
        "allow-posts",
        "Allow POST requests",
        again({ allowsPosts: true }),
        "Some screens stayed empty because unbang held back their POST requests or socket messages. Allow those only if they read data and change nothing.",
      ),
    "ignore-robots": offer(
      "ignore-robots",
      "Ignore robots.txt",
      again({}, { obeyRobots: false }),
      "robots.txt keeps unbang out. Go past it only on a site of your own, such as a staging copy.",
    ),
    "adopt-sitemaps": offer(
      "adopt-sitemaps",
      "Read them as this site’s",
      again({}, { adoptSitemaps: true }),
      "The sitemaps name another host, as a staging copy’s often do.",
    ),
  };
  return (
    <>
      {remedies.map((remedy) => offers[remedy])}
      {mayGoOn && (
        <div class="panel">
          <StartForm session={session} label={header.isFinished ? "Go on" : "Resume"} />
        </div>
      )}
      {!mayGoOn && unknown > 0 && (
        <p>
          <button type="button" id="retry" onClick={again({})}>
            Try what is unknown again
          </button>
        </p>
      )}
    </>
  );
}
