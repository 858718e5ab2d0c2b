// Answers the renderer from a page that unbang renders.

import { type FromRendered, NAME_PREFIX, NEW_FRAME, type ToRendered } from "../browser/stage-protocol";
import { shadowRootOf } from "../content/shadow-root";
import { Reader } from "../in-page/reader";

const SIZING_MS = 500;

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

function answerRenderer(reader: Reader): void {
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

/** Through a channel, as a background tab slows timers down. */
async function untilSized(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  const deadline = performance.now() + SIZING_MS;
  do {
    port2.postMessage(0);
    await new Promise((next) => Object.assign(port1, { onmessage: next }));
  } while (innerWidth === 0 && performance.now() < deadline);
}

async function start(): Promise<void> {
  const reader = new Reader(shadowRootOf, PAGE_BYTE_LIMIT);
  // A new frame learns its size a moment late, and an app that started before that would take it for a phone.
  const isTooEarly = window.name.endsWith(NEW_FRAME) && innerWidth === 0;
  window.name = window.name.replace(NEW_FRAME, "");
  if (!isTooEarly) return answerRenderer(reader);
  window.stop();
  await untilSized();
  reader.leaveFor(location.href);
}

if (window.name.startsWith(NAME_PREFIX)) start();
