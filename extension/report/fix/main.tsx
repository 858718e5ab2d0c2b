import { type JSX, render } from "preact";
import "../../views/theme.css";
import "../../views/report.css";
import "./fix.css";
import "./results.css";
import { coreReady } from "../../core";
import { messageOf } from "../../views/errors";
import { KitSection } from "./kit-section";
import { MapSection } from "./map-section";
import { RecordSection } from "./record-section";
import { RiskSection } from "./risk-section";
import { VerifySection } from "./verify-section";
import { Workspace } from "./workspace";

const main = document.querySelector("main") as HTMLElement;

function FixPage({ workspace }: { workspace: Workspace }): JSX.Element {
  return (
    <>
      <h1>Move {new URL(workspace.url).host} to real paths</h1>
      <RecordSection workspace={workspace} />
      <MapSection workspace={workspace} />
      <RiskSection workspace={workspace} />
      <KitSection workspace={workspace} />
      <VerifySection workspace={workspace} />
    </>
  );
}

try {
  await coreReady;
  const query = new URLSearchParams(location.search);
  const workspace = await Workspace.open(
    query.get("url") ?? "",
    Number(query.get("tab")),
    query.get("root") ?? undefined,
  );
  workspace.onChange = () => render(<FixPage workspace={workspace} />, main);
  main.replaceChildren();
  workspace.onChange();
} catch (error) {
  main.replaceChildren();
  render(
    <>
      <h1>The route map could not be made</h1>
      <p role="alert">{messageOf(error)}</p>
    </>,
    main,
  );
}
