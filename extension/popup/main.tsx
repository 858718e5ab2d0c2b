import { render } from "preact";
import "../views/theme.css";
import "../views/report.css";
import "./popup.css";
import { Popup } from "./popup";
import { Session } from "./session";

const main = document.querySelector("main") as HTMLElement;
let isPlaceholder = true;

Session.start((state) => {
  if (isPlaceholder) main.replaceChildren();
  isPlaceholder = false;
  render(<Popup state={state} />, main);
});
