// Holds each image that may be a tracking pixel until it gets leave: one with a query, that is not on the page.

import { begin, hold } from "./requests";

export function watchPixels(): void {
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src") as {
    get(): string;
    set(url: string): void;
  };
  const waiting = new WeakMap<HTMLImageElement, string>();
  Object.defineProperty(HTMLImageElement.prototype, "src", {
    get(this: HTMLImageElement) {
      return waiting.get(this) ?? get.call(this);
    },
    set(this: HTMLImageElement, source: string) {
      const url = URL.parse(source, document.baseURI);
      waiting.delete(this);
      if (this.isConnected || !url?.search) return set.call(this, source);
      waiting.set(this, url.href);
      const end = begin(url.href);
      hold({ method: "GET", url: url.href, body: "", isImage: true }, (mayGo) => {
        end();
        if (waiting.get(this) !== url.href) return;
        waiting.delete(this);
        if (mayGo) set.call(this, source);
        else this.dispatchEvent(new Event("error"));
      });
    },
  });
}
