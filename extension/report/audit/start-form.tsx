import type { JSX } from "preact";
import { AccessFields, accessIn } from "../../browser/access-fields";
import type { Session } from "./session";

export function StartForm({ session, label }: { session: Session; label: string }): JSX.Element {
  const { pageLimit, routeLimit, walk, obeyRobots, adoptSitemaps, pace } = session.settings;
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const number = (name: string): number => Number(form.get(name));
    const settings = {
      pageLimit: number("pageLimit"),
      routeLimit: number("routeLimit"),
      walk: form.has("walk"),
      obeyRobots: form.has("obeyRobots"),
      adoptSitemaps: form.has("adoptSitemaps"),
      pace: { atOnce: number("atOnce"), delayMs: number("delayMs") },
    };
    session.begin(settings, accessIn(form));
  };
  const field = (before: string, name: string, value: number | undefined, after: string): JSX.Element => (
    <label>
      {before} <input name={name} type="number" min={0} max={1e9} required defaultValue={value} /> {after}
    </label>
  );
  return (
    <form class="start" onSubmit={submit}>
      <div class="buttons">
        <button type="submit" id="start" class="primary">
          {label}
        </button>
        {field("Up to", "pageLimit", pageLimit, "pages")}
        {field("and", "routeLimit", routeLimit, "routes")}
      </div>
      <details>
        <summary>More options</summary>
        <div class="buttons">
          {field("Pace:", "atOnce", pace?.atOnce, "requests at once,")}
          {field("", "delayMs", pace?.delayMs, "ms apart")}
        </div>
        <label>
          <input name="walk" type="checkbox" defaultChecked={walk} /> Walk the routes.{" "}
          <span class="muted">Without this, an app’s empty shell is unknown.</span>
        </label>
        <label>
          <input name="obeyRobots" type="checkbox" defaultChecked={obeyRobots} /> Obey robots.txt.{" "}
          <span class="muted">Turn this off only for a site of your own, such as a staging copy.</span>
        </label>
        <label>
          <input name="adoptSitemaps" type="checkbox" defaultChecked={adoptSitemaps} /> Read the sitemaps’
          addresses as this site’s. <span class="muted">For a copy whose sitemaps name the live site.</span>
        </label>
        <AccessFields access={session.access} />
      </details>
    </form>
  );
}
