import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../views/errors";

interface Props {
  found: string;
  chosen: string | undefined;
  onChange(root: string | undefined): void;
}

export function RootForm({ found, chosen, onChange }: Props): JSX.Element {
  const [error, setError] = useState("");
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    try {
      onChange(String(new FormData(event.target as HTMLFormElement).get("root")).trim() || undefined);
      setError("");
    } catch (error) {
      setError(messageOf(error));
    }
  };
  return (
    <form class="root" onSubmit={submit}>
      <label>
        App’s root
        <input name="root" defaultValue={chosen} placeholder={found} spellcheck={false} autocomplete="off" />
      </label>
      <button type="submit">Set</button>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </form>
  );
}
