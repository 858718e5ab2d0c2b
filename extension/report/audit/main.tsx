import { render } from "preact";
import { coreReady } from "../../core";
import { messageOf } from "../../views/errors";
import "../../views/theme.css";
import "../../views/report.css";
import "./audit.css";
import { App } from "./app";
import { Session } from "./session";

const main = document.querySelector("main") as HTMLElement;

try {
  await coreReady;
  await Session.start((session) => render(<App session={session} />, main));
} catch (error) {
  render(
    <>
      <h1>Site audit</h1>
      <p class="error" role="alert">
        {messageOf(error)} Open a website, click the unbang icon and choose Audit site.
      </p>
    </>,
    main,
  );
}
