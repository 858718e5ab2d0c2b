import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { adviseOnPages, type Checked, checkBlob } from "../extension/core";
import { messageOf } from "../extension/views/errors";
import { type Outcome, Results } from "./results";

export function Checker(): JSX.Element {
  const form = useRef<HTMLFormElement>(null);
  const latestRun = useRef(0);
  const [files, setFiles] = useState<File[]>([]);
  const [outcome, setOutcome] = useState<Outcome | Error | "working">();

  const check = async (files: File[]): Promise<void> => {
    const fields = new FormData(form.current ?? undefined);
    const [url, root] = ["url", "root"].map((name) => String(fields.get(name)).trim() || undefined);
    const pasted = String(fields.get("html"));
    const run = ++latestRun.current;
    setFiles(files);
    setOutcome("working");
    try {
      if (files.length === 0 && !pasted.trim()) throw new Error("Paste some HTML or choose a file first.");
      const checked: Checked[] = [];
      for (const blob of files.length > 0 ? files : [new Blob([pasted])]) {
        const name = blob instanceof File ? blob.name : undefined;
        checked.push(await checkBlob(blob, { name, inFolder: files.length > 1, url, root }));
      }
      if (run === latestRun.current)
        setOutcome({ checked, ...adviseOnPages(checked.map(({ page }) => page)) });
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
      if (event.type === "drop") check([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "drop"] as const) document.addEventListener(type, take, listening);
    return () => listening.abort();
  }, []);

  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    check(files);
  };
  const choose = (input: HTMLInputElement): void => {
    check([...(input.files ?? [])]);
    input.value = "";
  };

  return (
    <section>
      <h2>Check HTML</h2>
      <form ref={form} onSubmit={submit}>
        <div class="fields">
          <label>
            {files.length > 1 ? "Address of the folder" : "Address of the page"}
            <input name="url" inputMode="url" placeholder="https://example.com/" spellcheck={false} />
          </label>
          <label>
            App’s root (optional)
            <input name="root" placeholder="/app/" spellcheck={false} />
          </label>
        </div>
        <label>
          Paste HTML, or drop files on this page
          <textarea name="html" rows={8} spellcheck={false} onInput={() => setFiles([])} />
        </label>
        <div class="buttons">
          <button type="submit" class="primary">
            Check
          </button>
          <label class="file-button">
            Choose files
            <input type="file" multiple onChange={(event) => choose(event.currentTarget)} />
          </label>
          <span class="muted">{files.length > 1 ? `${files.length} files` : files[0]?.name}</span>
        </div>
      </form>
      {outcome === "working" && <p role="status">Checking…</p>}
      {outcome instanceof Error && (
        <p class="error" role="alert">
          {outcome.message}
        </p>
      )}
      {typeof outcome === "object" && !(outcome instanceof Error) && <Results {...outcome} />}
    </section>
  );
}
