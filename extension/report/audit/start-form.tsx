import type { JSX } from "preact";
import type { Session } from "./session";

export const AS_USER_RISK =
  "Each route then runs as if you had opened it. One that logs out or deletes something will do so.";

export function StartForm({ session, label }: { session: Session; label: string }): JSX.Element {
  const { pageLimit, routeLimit, walk, obeyRobots } = session.header.settings;
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const settings = {
      pageLimit: Number(form.get("pageLimit")),
      routeLimit: Number(form.get("routeLimit")),
      walk: form.has("walk"),
      obeyRobots: form.has("obeyRobots"),
    };
    session.begin(settings, form.has("asUser"));
  };
  return (
    <form class="start" onSubmit={submit}>
      <div class="buttons">
        <button type="submit" id="start" class="primary">
          {label}
        </button>
        <label>
          Up to <input name="pageLimit" type="number" min={1} max={1e9} required defaultValue={pageLimit} />{" "}
          pages
        </label>
        <label>
          and <input name="routeLimit" type="number" min={1} max={1e9} required defaultValue={routeLimit} />{" "}
          routes
        </label>
      </div>
      <details>
        <summary>More options</summary>
        <label>
          <input name="walk" type="checkbox" defaultChecked={walk} /> Walk the routes.{" "}
          <span class="muted">Without this, an app’s empty shell is unknown.</span>
        </label>
        <label>
          <input name="obeyRobots" type="checkbox" defaultChecked={obeyRobots} /> Obey robots.txt.{" "}
          <span class="muted">Turn this off only for a site of your own, such as a staging copy.</span>
        </label>
        <label>
          <input name="asUser" type="checkbox" /> Walk as me, with my cookies.{" "}
          <span class="muted">{AS_USER_RISK}</span>
        </label>
      </details>
    </form>
  );
}
