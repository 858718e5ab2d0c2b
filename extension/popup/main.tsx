import { render } from "preact";
import "../views/theme.css";
import "../views/report.css";
import "./popup.css";
import { adviseOnTab, coreReady, type Page } from "../core";
import { Popup } from "./popup";
import { type Call, type PopupState, Session } from "./session";

const main = document.querySelector("main") as HTMLElement;
let isPlaceholder = true;

function show(state: PopupState): void {
  if (isPlaceholder) main.replaceChildren();
  isPlaceholder = false;
  render(<Popup state={state} />, main);
}

/** A browser compiles each function on its first call. A large page leaves time to get that done beforehand. */
function rehearse(session: Session): void {
  const url = "https://example.com/";
  const html = new TextEncoder().encode(`<title>-</title><script src="a.js"></script><a href="#!/a">A</a>`);
  const documents = [{ url, base: url, charset: "UTF-8", html }];
  const advised = adviseOnTab({ url, documents, foreignFrames: 0, tooLarge: false }, { outcome: "pending" });
  const page = advised.report.pages[0] as Page;
  const state: PopupState = { name: "results", ...advised, page, pending: true, highlighted: false, session };
  render(<Popup state={state} />, document.createElement("main"));
}

export function start(call: Call | undefined): Session | undefined {
  if (!call) return void show({ name: "unreadable", obstacle: "browser-page" });
  const session = new Session(call, show);
  // A core that fails to load is reported by the session.
  coreReady.then(() => session.isWaiting && rehearse(session)).catch(() => {});
  return session;
}
