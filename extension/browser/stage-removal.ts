// Removes the tabs that pages are rendered in, with their scripts and network rules. A closing tab may
// not get to do that itself, so the background script does it too.

export interface StageParts {
  tabIds: number[];
  scriptIds: string[];
}

const keyOf = (ownerId: number | undefined): string => `stage of ${ownerId}`;

/** Any part may be gone already. */
export async function removeStages({ tabIds, scriptIds }: StageParts): Promise<void> {
  const closings = tabIds.map((tabId) => chrome.tabs.remove(tabId));
  // An empty list would remove every script.
  if (scriptIds.length > 0) closings.push(chrome.scripting.unregisterContentScripts({ ids: scriptIds }));
  await Promise.allSettled(closings);
  const rules = await chrome.declarativeNetRequest.getSessionRules();
  const own = rules.filter(({ condition }) => condition.tabIds?.some((tabId) => tabIds.includes(tabId)));
  await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: own.map(({ id }) => id) });
}

export async function closeWithThisTab(parts: StageParts): Promise<void> {
  await chrome.storage.session.set({ [keyOf((await chrome.tabs.getCurrent())?.id)]: parts });
}

export async function removeStageOf(ownerId: number): Promise<void> {
  const key = keyOf(ownerId);
  const parts = (await chrome.storage.session.get<Record<string, StageParts>>(key))[key];
  if (parts) await Promise.all([removeStages(parts), chrome.storage.session.remove(key)]);
}
