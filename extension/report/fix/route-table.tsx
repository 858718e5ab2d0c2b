import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Paged } from "../../views/paged";
import type { Workspace } from "./workspace";

export function RouteTable({ workspace }: { workspace: Workspace }): JSX.Element {
  const [search, setSearch] = useState("");
  const [wantsProblems, setWantsProblems] = useState(false);
  const { summary, problems } = workspace.view;
  const onlyProblems = wantsProblems && problems > 0;
  const indexes = [...workspace.editor.matching(search, onlyProblems)];
  return (
    <>
      <div class="bar">
        <strong id="map-summary">{summary}</strong>
        {problems > 0 && (
          <label class="error">
            <input type="checkbox" checked={onlyProblems} onChange={() => setWantsProblems(!onlyProblems)} />{" "}
            Show only the {problems} with a problem
          </label>
        )}
        <input
          type="search"
          class="last"
          aria-label="Find a route"
          placeholder="Find a route"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      <div class="scroller">
        <Paged items={indexes}>
          {(shown) => (
            <table class="routes">
              <thead>
                <tr>
                  <th>Old address</th>
                  <th>Real path</th>
                  <th>Leave out</th>
                  <th>Delete</th>
                </tr>
              </thead>
              <tbody>
                {shown.map((index) => (
                  <RouteRow key={index} workspace={workspace} index={index} />
                ))}
              </tbody>
            </table>
          )}
        </Paged>
      </div>
    </>
  );
}

function RouteRow({ workspace, index }: { workspace: Workspace; index: number }): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const row = workspace.editor.row(index);
  const problem = typed === undefined ? row.problem : workspace.editor.tryPath(index, typed);
  // The second click of a double click would land on the row that moves up.
  const remove = ({ detail }: MouseEvent): void => {
    if (detail < 2) workspace.change((editor) => editor.delete(index));
  };
  return (
    <tr class={row.leftOut ? "muted" : undefined}>
      <td>
        <code>{row.old}</code> {row.isPattern && <span class="tag">Pattern</span>}
      </td>
      <td>
        <input
          class="path"
          aria-label={`Real path for ${row.old}`}
          aria-invalid={Boolean(problem)}
          aria-describedby={problem ? `problem-${index}` : undefined}
          value={typed ?? row.path}
          disabled={row.leftOut}
          spellcheck={false}
          onInput={({ currentTarget: { value } }) => {
            setTyped(value);
            workspace.type((editor) => editor.typePath(index, value));
          }}
          onBlur={() => setTyped(undefined)}
          onChange={({ currentTarget: { value } }) => {
            setTyped(undefined);
            workspace.change((editor) => editor.setPath(index, value));
          }}
        />
        {problem && (
          <p class="error" id={`problem-${index}`}>
            {problem}
          </p>
        )}
      </td>
      <td>
        <input
          type="checkbox"
          aria-label={`Leave out ${row.old}`}
          checked={row.leftOut}
          onChange={() => workspace.change((editor) => editor.leaveOut(index, !row.leftOut))}
        />
      </td>
      <td>
        <button type="button" aria-label={`Delete ${row.old}`} onClick={remove}>
          ×
        </button>
      </td>
    </tr>
  );
}
