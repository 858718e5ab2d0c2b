import { removeStageOf } from "./browser/stage-removal";

// Browsers clear a tab's badge when it loads another document, but not when an app changes route.
chrome.runtime.onMessage.addListener((message: unknown, sender: chrome.runtime.MessageSender) => {
  if (message === "address-changed" && sender.tab)
    chrome.action.setBadgeText({ tabId: sender.tab.id, text: "" });
});

if (BROWSER === "firefox") chrome.tabs.onRemoved.addListener(removeStageOf);
