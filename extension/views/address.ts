export function fromPath(url: string): string {
  return url.replace(/^\w+:\/\/[^/]*/, "");
}
