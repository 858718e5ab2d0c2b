// Removes the tab that pages are drawn in. Firefox drops what a closing tab asks for, so there the
// background script does it.

interface StageParts {
  tabId: number;
  scriptIds: string[];
}

const keyOf = (ownerId: number | undefined): string => `stage of ${ownerId}`;

/** Either part may be gone already. */
export async function removeStage({ tabId, scriptIds }: StageParts): Promise<void> {
  await Promise.allSettled([
    chrome.tabs.remove(tabId),
    chrome.scripting.unregisterContentScripts({ ids: scriptIds }),
  ]);
}

export async function closeWithThisTab(stage: StageParts): Promise<void> {
  await chrome.storage.session.set({ [keyOf((await chrome.tabs.getCurrent())?.id)]: stage });
}

export async function removeStageOf(ownerId: number): Promise<void> {
  const key = keyOf(ownerId);
  const stage = (await chrome.storage.session.get<Record<string, StageParts>>(key))[key];
  if (stage) await Promise.all([removeStage(stage), chrome.storage.session.remove(key)]);
}
