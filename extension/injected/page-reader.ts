// Answers the renderer from a page that unbang renders.

import { type FromRendered, NAME_PREFIX, type ToRendered } from "../browser/stage-protocol";
import { shadowRootOf } from "../content/shadow-root";
import { Reader } from "../in-page/reader";

/** Those that a script can see. The server's own end with the tab. */
function expireCookies(): void {
  const folders = location.pathname
    .split("/")
    .map((_, end, parts) => parts.slice(0, end + 1).join("/") || "/");
  for (const name of document.cookie.split("; ").map((pair) => pair.split("=")[0]))
    for (const path of name ? folders : []) {
      // biome-ignore lint/suspicious/noDocumentCookie: the cookie store is for secure pages only
      document.cookie = `${name}=; max-age=0; path=${path}`;
    }
}

function answerRenderer(): void {
  const reader = new Reader(shadowRootOf, PAGE_BYTE_LIMIT);
  const port = chrome.runtime.connect({ name: window.name });
  const send = (message: FromRendered): void => port.postMessage(message);
  let awaitsRest = false;
  const callAtRest = async (): Promise<void> => {
    if (awaitsRest) return;
    awaitsRest = true;
    await reader.atRest();
    awaitsRest = false;
    send("at-rest");
  };
  callAtRest();
  port.onMessage.addListener((message: ToRendered) => {
    if (message.type === "look") {
      send({ reply: reader.look(message.orders) });
      callAtRest();
    } else if (message.type === "leave") {
      window.name = message.name;
      reader.leaveFor(message.url);
    } else {
      const reply = reader.read();
      if (!message.forgets) return send({ reply });
      expireCookies();
      reader.forget().finally(() => send({ reply }));
    }
  });
}

if (window.name.startsWith(NAME_PREFIX)) answerRenderer();
