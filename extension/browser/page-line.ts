// The renderer's line to one address as it is rendered. Each document that loads there calls in.

import { type FromRendered, NAME_PREFIX, type PageExchanges } from "./stage-protocol";

export class PageLine {
  /** Of the window that the address loads in. */
  readonly name = NAME_PREFIX + crypto.randomUUID();
  /** How many have called in. */
  documents = 0;
  private port?: chrome.runtime.Port;
  private takeReply?: (reply: unknown) => void;
  private rest = Promise.withResolvers<void>();

  constructor() {
    chrome.runtime.onConnect.addListener(this.accept);
  }

  private readonly accept = (port: chrome.runtime.Port): void => {
    if (port.name !== this.name) return;
    this.documents++;
    this.takeReply?.(undefined);
    this.port = port;
    port.onMessage.addListener((message: FromRendered) => {
      if (message === "at-rest") this.rest.resolve();
      else if (port === this.port) this.takeReply?.(message.reply);
    });
    port.onDisconnect.addListener(() => {
      // Read so that the browser does not log a page's move into its back-forward cache as an error.
      void chrome.runtime.lastError;
      if (port !== this.port) return;
      this.port = undefined;
      this.takeReply?.(undefined);
    });
  };

  /** Ends once the page has come to rest since it was last asked anything. */
  atRest(): Promise<void> {
    return this.rest.promise;
  }

  /** Gives nothing where no document answers. */
  ask<Type extends keyof PageExchanges>(
    type: Type,
    details: PageExchanges[Type][0],
  ): Promise<PageExchanges[Type][1] | undefined> {
    this.rest = Promise.withResolvers();
    return new Promise((resolve) => {
      this.takeReply = resolve as (reply: unknown) => void;
      if (!this.tell({ type, ...details })) resolve(undefined);
    });
  }

  /** Has the page load another address in its place. Gives false if it has gone. */
  leaveFor(url: string, name: string): boolean {
    return this.tell({ type: "leave", url, name });
  }

  private tell(message: object): boolean {
    try {
      this.port?.postMessage(message);
      return Boolean(this.port);
    } catch {
      // It has gone, and word of that is on its way.
      return false;
    }
  }

  /** Takes no more calls. */
  close(): void {
    chrome.runtime.onConnect.removeListener(this.accept);
  }
}
