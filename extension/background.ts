import { removeStageOf } from "./browser/stage-removal";
import type { ToBackground } from "./content/protocol";

/** The core is loaded only when Highlight needs it. */
async function whichToMark(page: string, base: string, hrefs: string[]): Promise<string[]> {
  const { coreReady, hrefsToHighlight } = await import("./core");
  await coreReady;
  return hrefsToHighlight(page, base, hrefs);
}

chrome.runtime.onMessage.addListener((message: ToBackground, { tab }, answer) => {
  // Browsers clear a tab's badge when it loads another document, but not when an app changes route.
  if (message.type === "address-changed" && tab) chrome.action.setBadgeText({ tabId: tab.id, text: "" });
  if (message.type !== "which-to-mark") return false;
  whichToMark(message.page, message.base, message.hrefs).then(answer, () => answer([]));
  return true;
});

if (BROWSER === "firefox") chrome.tabs.onRemoved.addListener(removeStageOf);
