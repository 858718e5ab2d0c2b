import { render } from "preact";
import "../extension/views/theme.css";
import "../extension/views/report.css";
import "./www.css";
import { coreReady } from "../extension/core";
import { messageOf } from "../extension/views/errors";
import { Checker } from "./checker";
import { Converter } from "./converter";

const tools = document.getElementById("tools") as HTMLElement;
tools.replaceChildren();

coreReady.then(
  () => render([<Checker key="checker" />, <Converter key="converter" />], tools),
  (error: unknown) => render(<p class="error">The checker could not start: {messageOf(error)}</p>, tools),
);
