// Answers the renderer from a page that unbang renders.

import { type Message, NAME_PREFIX } from "../browser/stage-protocol";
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

// Kept, as the page may rename its window.
const ownName = window.name;
if (ownName.startsWith(NAME_PREFIX)) {
  const reader = new Reader(shadowRootOf, PAGE_BYTE_LIMIT);
  chrome.runtime.onMessage.addListener((message: Message, _sender, answer) => {
    if (message.name !== ownName) return;
    if (message.type === "look") answer(reader.look(message.orders));
    if (message.type !== "read") return;
    const page = reader.read();
    if (!message.forgets) return void answer(page);
    expireCookies();
    reader.forget().finally(() => answer(page));
    return true;
  });
}
