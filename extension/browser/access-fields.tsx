// What the user allows for one run. None of it is ever saved.

import type { JSX } from "preact";
import type { Access } from "../core";

export const AS_USER_RISK =
  "Each route then runs as if you had opened it. unbang holds back writes and skips sign-out links, but a route that acts through a GET will do so.";

export function accessIn(form: FormData): Access {
  return {
    asUser: form.has("asUser"),
    allowsPosts: form.has("allowsPosts"),
    name: String(form.get("name") ?? ""),
    password: String(form.get("password") ?? ""),
  };
}

export function PasswordFields({ access }: { access: Access }): JSX.Element {
  return (
    <>
      <label>
        Name <input name="name" defaultValue={access.name} autocomplete="off" spellcheck={false} />
      </label>
      <label>
        Password <input name="password" type="password" defaultValue={access.password} autocomplete="off" />
      </label>
    </>
  );
}

export function AccessFields({ access }: { access: Access }): JSX.Element {
  return (
    <>
      <label>
        <input name="allowsPosts" type="checkbox" defaultChecked={access.allowsPosts} /> Allow POST requests.{" "}
        <span class="muted">For an app that reads its data that way.</span>
      </label>
      <label>
        <input name="asUser" type="checkbox" defaultChecked={access.asUser} /> Walk as me, with my cookies.{" "}
        <span class="muted">{AS_USER_RISK}</span>
      </label>
      <div class="buttons">
        <PasswordFields access={access} />
        <span class="muted">For a site behind Basic authentication. They are not saved.</span>
      </div>
    </>
  );
}
