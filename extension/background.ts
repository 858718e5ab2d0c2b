import { removeStageOf } from "./browser/stage-removal";
import type { ToBackground } from "./content/protocol";

/** The core is loaded only when Highlight needs it. */
async function whichToMark(page: string, base: string, hrefs: string[]): Promise<string[]> {
  const { coreReady, hrefsToHighlight } = await import("./core");
  await coreReady;
  return hrefsToHighlight(page, base, hrefs);
}

const RELOAD_TRIES = 40;
const RELOAD_PAUSE_MS = 250;

/** Tries until the old document has gone. Listening for that would wake this script for every tab. */
async function highlightAfterReload(tabId: number, oldDocument: string | undefined): Promise<void> {
  for (let tries = 0; tries < RELOAD_TRIES; tries++) {
    const injecting = chrome.scripting.executeScript({ target: { tabId }, files: ["highlight.js"] });
    const [injection] = await injecting.catch(() => []);
    if (injection && injection.documentId !== oldDocument) return;
    await new Promise((resume) => setTimeout(resume, RELOAD_PAUSE_MS));
  }
}

chrome.runtime.onMessage.addListener((message: ToBackground, { tab, documentId }, answer) => {
  // Browsers clear a tab's badge when it loads another document, but not when an app changes route.
  if (message.type === "address-changed" && tab) chrome.action.setBadgeText({ tabId: tab.id, text: "" });
  // In Firefox, a reload ends the access that the click gave.
  if (message.type === "reloading" && tab?.id && BROWSER === "chromium")
    highlightAfterReload(tab.id, documentId);
  if (message.type !== "which-to-mark") return false;
  whichToMark(message.page, message.base, message.hrefs).then(answer, () => answer([]));
  return true;
});

chrome.tabs.onRemoved.addListener(removeStageOf);
