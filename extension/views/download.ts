/** Saves a file through the browser's own download, which needs no permission. */
export function download(name: string, content: BlobPart, type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Like `unbang-example.com-2027-01-02`, for the name of a file about this address. */
export function fileStem(url: string): string {
  const host = URL.parse(url)?.hostname || "report";
  return `unbang-${host}-${today()}`;
}

/** The local date as year-month-day, which is how Swedish writes it. */
export function today(): string {
  return new Date().toLocaleDateString("sv");
}
