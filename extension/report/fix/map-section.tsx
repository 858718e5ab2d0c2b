import type { JSX } from "preact";
import { fixChoices } from "../../core";
import { download, fileStem } from "../../views/download";
import { useAttempt } from "./attempt";
import { RouteTable } from "./route-table";
import type { Workspace } from "./workspace";

type Props = { workspace: Workspace };

export function MapSection({ workspace }: Props): JSX.Element {
  const [attempt, outcome] = useAttempt();
  const { root, notes } = workspace.view;
  return (
    <section id="map" aria-labelledby="map-title">
      <h2 id="map-title">2. Check the route map</h2>
      <p class="muted">
        Each old address gets a real path. Change any that is wrong; the map is kept for this site.
      </p>
      {[...Object.values(workspace.troubles), ...notes].filter(Boolean).map((note) => (
        <p class="note" key={note}>
          {note}
        </p>
      ))}
      <label class="bar">
        App’s root
        <input
          name="root"
          class="path"
          key={root}
          defaultValue={root}
          spellcheck={false}
          onInput={({ currentTarget: { value } }) => workspace.type((editor) => editor.typeRoot(value))}
          onChange={({ currentTarget: { value } }) =>
            attempt(() => workspace.change((editor) => editor.setRoot(value)))
          }
        />
        <span class="muted">The folder that the real paths lie under.</span>
      </label>
      {outcome}
      <RouteTable workspace={workspace} />
      <AddForm workspace={workspace} />
      <MapFiles workspace={workspace} />
    </section>
  );
}

function AddForm({ workspace }: Props): JSX.Element {
  const [attempt, outcome] = useAttempt();
  const add = (form: HTMLFormElement): string => {
    const fields = new FormData(form);
    workspace.change((editor) => editor.add(String(fields.get("old")), String(fields.get("path"))));
    form.reset();
    return `Added ${workspace.editor.row(0).old} at the top.`;
  };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        attempt(() => add(event.currentTarget));
      }}
    >
      <div class="bar adding">
        <input
          name="old"
          class="path"
          required
          aria-label="Route or pattern to add"
          placeholder="#!/phones/:id"
        />
        <input name="path" class="path" aria-label="Its real path" placeholder="Real path, if it differs" />
        <button type="submit">Add route</button>
      </div>
      {outcome}
    </form>
  );
}

function MapFiles({ workspace }: Props): JSX.Element {
  const [attempt, outcome] = useAttempt();
  const save = (ending: string, type: string): void =>
    download(`${fileStem(workspace.url)}-map.${ending}`, workspace.editor.save(ending === "csv"), type);
  const load = async (input: HTMLInputElement): Promise<string | undefined> => {
    const [file] = input.files ?? [];
    if (!file) return;
    // One byte past the limit is enough for the core to refuse.
    const bytes = await file.slice(0, fixChoices().mapBytes + 1).bytes();
    input.value = "";
    workspace.replace((editor) => editor.load(bytes));
    return `Loaded ${file.name}.`;
  };
  return (
    <>
      <div class="buttons">
        <button type="button" onClick={() => attempt(() => save("json", "application/json"))}>
          Save JSON
        </button>
        <button type="button" onClick={() => attempt(() => save("csv", "text/csv"))}>
          Save CSV
        </button>
        <button type="button" onClick={() => document.getElementById("map-file")?.click()}>
          Load a map…
        </button>
        <input
          id="map-file"
          type="file"
          hidden
          onChange={(event) => attempt(() => load(event.currentTarget))}
        />
        <button
          type="button"
          onClick={() => attempt(() => workspace.replace((editor) => editor.startOver()))}
        >
          Start over
        </button>
        {workspace.view.hasEarlier && (
          <button
            type="button"
            onClick={() => attempt(() => workspace.change((editor) => editor.bringBack()))}
          >
            Bring back the earlier map
          </button>
        )}
      </div>
      {outcome}
    </>
  );
}
