// The app's root as the user set it, kept for each document: one site may hold several apps.

function place(url: string, isPrivate: boolean): [chrome.storage.StorageArea, string] {
  return [isPrivate ? chrome.storage.session : chrome.storage.local, `root ${url.split(/[?#]/)[0]}`];
}

export async function savedRoot(url: string, isPrivate: boolean): Promise<string | undefined> {
  const [area, key] = place(url, isPrivate);
  return (await area.get<Record<string, string>>(key))[key];
}

export function saveRoot(url: string, isPrivate: boolean, root: string | undefined): Promise<void> {
  const [area, key] = place(url, isPrivate);
  return root ? area.set({ [key]: root }) : area.remove(key);
}
