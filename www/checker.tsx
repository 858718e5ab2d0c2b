import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Checked, checkBlobs } from "../extension/core";
import { messageOf } from "../extension/views/errors";
import { type Chosen, chosenFolder, dropped, looseFiles, NOTHING } from "./chosen-files";
import { Results } from "./results";

export function Checker({ convert }: { convert(address: string): void }): JSX.Element {
  const form = useRef<HTMLFormElement>(null);
  const latestRun = useRef(0);
  const [chosen, setChosen] = useState(NOTHING);
  const [outcome, setOutcome] = useState<Checked | Error | "working">();

  const check = async (choice: Chosen | Promise<Chosen>): Promise<void> => {
    const fields = new FormData(form.current ?? undefined);
    const [url, root] = ["url", "root"].map((name) => String(fields.get(name)).trim() || undefined);
    const pasted = String(fields.get("html"));
    const run = ++latestRun.current;
    setOutcome("working");
    try {
      const { files, isFolder } = await choice;
      if (run !== latestRun.current) return;
      setChosen({ files, isFolder });
      if (files.size === 0 && isFolder) throw new Error("No HTML file was found in this folder.");
      if (files.size === 0 && !pasted.trim()) throw new Error("Paste some HTML or choose a file first.");
      const blobs = files.size > 0 ? [...files.values()] : [new Blob([pasted])];
      const checked = await checkBlobs(blobs, { paths: [...files.keys()], isFolder, url, root });
      if (run === latestRun.current) setOutcome(checked);
    } catch (error) {
      if (run === latestRun.current) setOutcome(new Error(messageOf(error)));
    }
  };

  // Anywhere on the page, as a file dropped outside the form would open and run.
  useEffect(() => {
    const listening = new AbortController();
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") check(dropped(event.dataTransfer));
    };
    for (const type of ["dragover", "drop"] as const) document.addEventListener(type, take, listening);
    return () => listening.abort();
  }, []);

  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    check(chosen);
  };
  const choose = (input: HTMLInputElement): void => {
    check((input.webkitdirectory ? chosenFolder : looseFiles)([...(input.files ?? [])]));
    input.value = "";
  };
  const paths = [...chosen.files.keys()];

  return (
    <section>
      <h2>Check HTML</h2>
      <form ref={form} onSubmit={submit}>
        <div class="fields">
          <label>
            {chosen.isFolder || paths.length > 1 ? "Address of the folder" : "Address of the page"}
            <input name="url" inputMode="url" placeholder="https://example.com/" spellcheck={false} />
          </label>
          <label>
            App’s root (optional)
            <input name="root" placeholder="/app/" spellcheck={false} />
          </label>
        </div>
        <label>
          Paste HTML, or drop files or a folder on this page
          <textarea name="html" rows={8} spellcheck={false} onInput={() => setChosen(NOTHING)} />
        </label>
        <div class="buttons">
          <button type="submit" class="primary">
            Check
          </button>
          <label class="file-button">
            Choose files
            <input type="file" multiple onChange={(event) => choose(event.currentTarget)} />
          </label>
          <label class="file-button">
            Choose a folder
            <input
              type="file"
              {...{ webkitdirectory: true }}
              onChange={(event) => choose(event.currentTarget)}
            />
          </label>
          <span class="muted">{paths.length > 1 ? `${paths.length} files` : paths[0]}</span>
        </div>
      </form>
      {outcome === "working" && <p role="status">Checking…</p>}
      {outcome instanceof Error && (
        <p class="error" role="alert">
          {outcome.message}
        </p>
      )}
      {typeof outcome === "object" && !(outcome instanceof Error) && (
        <Results {...outcome} convert={convert} />
      )}
    </section>
  );
}
