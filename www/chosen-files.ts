// The files that the user dropped or chose, by their paths.

import { mayHoldPages } from "../extension/core";

export interface Chosen {
  files: Map<string, File>;
  isFolder: boolean;
}

type Found = [path: string, file: File];

export const NOTHING: Chosen = { files: new Map(), isFolder: false };

export function looseFiles(files: File[]): Chosen {
  return { files: new Map(files.map((file) => [file.name, file])), isFolder: false };
}

function folderOf(found: Found[]): Chosen {
  return { files: new Map(found.sort(([a], [b]) => (a < b ? -1 : 1))), isFolder: true };
}

/** From a folder input, which lists every file, each under the folder's own name. */
export function chosenFolder(files: File[]): Chosen {
  const found = files.flatMap((file): Found[] => {
    const names = file.webkitRelativePath.split("/").slice(1);
    const isPage = names.every((name, index) => mayHoldPages(name, index < names.length - 1));
    return isPage ? [[names.join("/"), file]] : [];
  });
  return folderOf(found);
}

/** A browser gives a long folder in several reads. */
async function entriesOf(folder: FileSystemEntry): Promise<FileSystemEntry[]> {
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  const read = (): Promise<FileSystemEntry[]> => new Promise((give, fail) => reader.readEntries(give, fail));
  const entries: FileSystemEntry[] = [];
  for (let more = await read(); more.length > 0; more = await read()) entries.push(...more);
  return entries;
}

async function* pagesAmong(entries: FileSystemEntry[], prefix: string): AsyncGenerator<Found> {
  for (const entry of entries.filter(({ name, isDirectory }) => mayHoldPages(name, isDirectory))) {
    const path = prefix + entry.name;
    if (entry.isDirectory) yield* pagesAmong(await entriesOf(entry), `${path}/`);
    else yield [path, await new Promise((give, fail) => (entry as FileSystemFileEntry).file(give, fail))];
  }
}

/** Must be called during the drop. A folder that is dropped alone stands for the address that was typed. */
export async function dropped({ items, files }: DataTransfer): Promise<Chosen> {
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  const folder = entries.find((entry) => entry.isDirectory);
  if (!folder) return looseFiles([...files]);
  const found: Found[] = [];
  for await (const page of pagesAmong(entries.length === 1 ? await entriesOf(folder) : entries, ""))
    found.push(page);
  return folderOf(found);
}
