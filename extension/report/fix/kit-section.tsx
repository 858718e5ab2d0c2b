import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { fixChoices } from "../../core";
import { download, fileStem } from "../../views/download";
import { useAttempt } from "./attempt";
import type { Workspace } from "./workspace";

function options(choices: [name: string, title: string][]): JSX.Element[] {
  return choices.map(([name, title]) => (
    <option key={name} value={name}>
      {title}
    </option>
  ));
}

export function KitSection({ workspace }: { workspace: Workspace }): JSX.Element {
  const [attempt, outcome] = useAttempt();
  const { routers, servers } = fixChoices();
  const { editor, baseline } = workspace;
  const { router, evidence, isThin, root, used } = workspace.view;
  const server = editor.server();
  const [prerenders, setPrerenders] = useState(false);
  const copied = useMemo(
    () => (baseline ? editor.prerenderable(baseline.audit) : []),
    [baseline, root, used > 0],
  );
  const save = async (): Promise<string> => {
    const addresses: string[] = [];
    const screens: string[] = [];
    for (const address of prerenders && baseline ? editor.prerenderable(baseline.audit) : []) {
      const screen = await baseline?.snapshot(address);
      if (!screen) continue;
      addresses.push(address);
      screens.push(screen);
    }
    const { zip, summary } = editor.kit(addresses, screens);
    download(`${fileStem(workspace.url)}-${server}-kit.zip`, zip, "application/zip");
    return summary;
  };
  return (
    <section id="kit" aria-labelledby="kit-title">
      <h2 id="kit-title">4. Get the kit, and follow its guide</h2>
      <p class="muted">
        A guide for this site, server config, a script that redirects old addresses, and a sitemap.
      </p>
      <p class={isThin ? "note" : undefined}>
        {evidence} {isThin && "Choose the router if you know it."}
      </p>
      {copied.length > 0 && (
        <label>
          <input
            type="checkbox"
            name="prerender"
            checked={prerenders}
            onChange={() => setPrerenders(!prerenders)}
          />{" "}
          Add the screens of the site audit from {baseline?.header.started.slice(0, 10)} as prerendered pages
        </label>
      )}
      <div class="bar">
        <label>
          Router{" "}
          <select
            name="router"
            value={router}
            onChange={({ currentTarget: { value } }) => workspace.change((editor) => editor.setRouter(value))}
          >
            {options(routers)}
          </select>
        </label>
        <label>
          Server{" "}
          <select
            name="server"
            value={server}
            onChange={({ currentTarget: { value } }) => workspace.change((editor) => editor.setServer(value))}
          >
            {options(servers)}
          </select>
        </label>
        <button type="button" class="primary" onClick={() => attempt(save)}>
          Download the kit
        </button>
      </div>
      {outcome}
    </section>
  );
}
