import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { fixChoices, type Server } from "../../core";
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
  const [server] = servers.find(([name]) => name === workspace.editor.server) ?? ["nginx"];
  const { router, evidence, isThin } = workspace.view;
  const [prerenders, setPrerenders] = useState(false);
  const drawn = workspace.walk?.routes.filter((route) => route.screen && !route.landed) ?? [];
  const save = async (): Promise<string> => {
    const addresses: string[] = [];
    const screens: string[] = [];
    for (const { address } of prerenders ? drawn : []) {
      const screen = await workspace.walk?.snapshot(address);
      if (!screen) continue;
      addresses.push(address);
      screens.push(screen);
    }
    const { zip, summary } = workspace.editor.kit(server as Server, addresses, screens);
    download(`${fileStem(workspace.url)}-${server}-kit.zip`, zip, "application/zip");
    return summary;
  };
  return (
    <section id="kit" aria-labelledby="kit-title">
      <h2 id="kit-title">2. Get the kit, and follow its guide</h2>
      <p class="muted">
        A guide for this site, server config, a script that redirects old addresses, and a sitemap.
      </p>
      <p class={isThin ? "note" : undefined}>
        {evidence} {isThin && "Choose the router if you know it."}
      </p>
      {drawn.length > 0 && (
        <label>
          <input
            type="checkbox"
            name="prerender"
            checked={prerenders}
            onChange={() => setPrerenders(!prerenders)}
          />{" "}
          Add the screens of the site audit from {workspace.walk?.started.slice(0, 10)} as prerendered pages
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
