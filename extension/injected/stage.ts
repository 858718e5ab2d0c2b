// Holds the frame that a page is rendered in. browser/stage.ts says where this runs, and why.

import { BLANK_TAB, type Message, NEW_FRAME, SANDBOX } from "../browser/stage-protocol";

const TITLE = "unbang is rendering pages here";
const STAGE_NAME = "unbang-stage";

let frame: HTMLIFrameElement | undefined;
let loadedAt = 0;

function create(tag: string, attributes: object): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function sandboxed(src: string, name = ""): HTMLIFrameElement {
  return create("iframe", {
    width: 1280,
    height: 800,
    sandbox: SANDBOX,
    credentialless: "",
    name,
    src,
  }) as HTMLIFrameElement;
}

/** The browser stops a frame before it follows a redirect or a script to another site. */
function fence(sources: string): HTMLElement {
  return create("meta", { "http-equiv": "Content-Security-Policy", content: `frame-src ${sources}` });
}

function show({ url, name, sources }: Message & { type: "show" }): void {
  const page = sandboxed(url, name + NEW_FRAME);
  const earlier = frame;
  if (!earlier && BROWSER === "chromium") document.head.append(fence(sources));
  if (BROWSER === "firefox") page.setAttribute("onload", "parent.postMessage('', '*')");
  // Firefox exempts an extension's own frames from a policy, so there it goes one frame down.
  const nested = `data:text/html,${encodeURIComponent(fence(sources).outerHTML + page.outerHTML)}`;
  frame = BROWSER === "chromium" ? page : sandboxed(nested);
  frame.addEventListener("load", () => {
    loadedAt = Date.now();
    // Only now, so that the site's process and its cache of scripts live on.
    earlier?.remove();
  });
  document.documentElement.append(frame);
  // A background tab lays nothing out unasked, and a frame with no box has no visible text.
  frame.getBoundingClientRect();
}

function serve(): void {
  document.title = TITLE;
  addEventListener("message", ({ source }) => {
    if (source === frame?.contentWindow && BROWSER === "firefox") loadedAt = Date.now();
  });
  chrome.runtime.onMessage.addListener((message: Message, _sender, answer) => {
    if (message.type === "show") {
      show(message);
      answer(true);
    } else if (message.type === "loadedAt") answer(loadedAt);
    else if (message.type === "sharesSession") {
      document.hasStorageAccess().then(answer);
      return true;
    }
  });
}

if (BROWSER === "chromium") serve();
else if (window.name === STAGE_NAME) {
  window.stop();
  serve();
} else if (origin === "null" && location.href === BLANK_TAB) {
  chrome.runtime.onMessage.addListener((message: Message, _sender, answer) => {
    if (message.type !== "begin") return;
    answer(true);
    const stage = fence(message.sources).outerHTML + sandboxed(message.url, STAGE_NAME).outerHTML;
    const html = `<!doctype html><title>${TITLE}</title>${stage}`;
    location.replace(URL.createObjectURL(new Blob([html], { type: "text/html;charset=utf-8" })));
  });
}
