// Keeps a record of a page's requests, and holds each that could change something until it gets leave.

import type { DataRequest, OpenRequest, RequestEnd, Write } from "../core";
import { callForLook, now, page, touch, wrap } from "./hooks";

const BODY_CHARACTERS = 200_000;
const MOST_RECORDED = 500;
/** Asking for it fails at once, and sends nothing. */
const NOWHERE = "blob:unbang-held";

const open = new Set<{ url: string; started: number; repeats: number; isNavigation: boolean }>();
const sent = new Map<string, number>();
const held = new Map<number, (mayGo: boolean) => void>();
let unreported: Write[] = [];
let lastId = 0;

export const dataRequests: DataRequest[] = [];

/** Counts something as under way until the function that it gives is called. */
export function begin(url: string, { isNavigation = false, repeats = 0 } = {}): () => void {
  const request = { url, isNavigation, started: now(), repeats };
  open.add(request);
  return () => {
    if (open.delete(request) && request.repeats < 2) touch();
    noteRest();
  };
}

export function noteRest(): void {
  if (open.size === 0 && document.readyState === "complete") callForLook();
}

export function openRequests(): OpenRequest[] {
  return [...open].map(({ started, ...request }) => ({ ...request, ageMs: now() - started }));
}

export function takeWrites(): Write[] {
  const writes = unreported;
  unreported = [];
  return writes;
}

export function decide(id: number, mayGo: boolean): void {
  held.get(id)?.(mayGo);
  held.delete(id);
}

/** How many times the page has now sent this. A GraphQL app sends many different queries to one address. */
function countSending(url: string, body: string): number {
  const repeats = (sent.get(url + body) ?? 0) + 1;
  sent.set(url + body, repeats);
  return repeats;
}

function record(method: string, url: string, repeats = 0): (end: RequestEnd) => void {
  const request: DataRequest = { method, url, end: "open" };
  if (dataRequests.length < MOST_RECORDED) dataRequests.push(request);
  const finish = begin(url, { repeats });
  return (end) => {
    // Firefox drops a page's requests as it sets off for another.
    const wasDropped = end === "failed" && [...open].some(({ isNavigation }) => isNavigation);
    if (request.end === "open") request.end = wasDropped ? "aborted" : end;
    finish();
  };
}

export function hold(write: Omit<Write, "id">, then: (mayGo: boolean) => void): void {
  held.set(++lastId, then);
  unreported.push({ ...write, id: lastId, body: write.body.length > BODY_CHARACTERS ? "" : write.body });
  callForLook();
}

const isGet = (method: string): boolean => method === "GET";
const textOf = (body: unknown): string => (typeof body === "string" ? body : "");
const resolve = (url: unknown): string => new URL(String(url), document.baseURI).href;

function watchFetch(): void {
  const { Request, Promise: NativePromise } = window;
  const { text } = Request.prototype;
  const repeatsOf = new WeakMap<Response, number>();
  wrap(window, "fetch", async (fetch, self, args) => {
    const request = new Request(...(args as [RequestInfo, RequestInit?]));
    const { method, url } = request;
    if (request.keepalive && !isGet(method)) return new NativePromise(() => {});
    const body = isGet(method) ? "" : await text.call(request.clone()).finally(begin(url));
    const repeats = countSending(url, body);
    const end = record(method, url, repeats);
    if (!isGet(method) && !(await new NativePromise((decided) => hold({ method, url, body }, decided)))) {
      end("held");
      throw new TypeError("Failed to fetch");
    }
    try {
      const response: Response = await fetch.call(self, request);
      repeatsOf.set(response, repeats);
      // An answer that the page may not read has no status.
      end({ status: response.status || 200 });
      return response;
    } catch (error) {
      end(request.signal.aborted ? "aborted" : "failed");
      throw error;
    }
  });
  for (const reader of ["json", "text", "blob", "arrayBuffer"] as const) {
    wrap(Response.prototype, reader, (read, response, args) =>
      read.apply(response, args).finally(begin(response.url, { repeats: repeatsOf.get(response) })),
    );
  }
}

function watchXhr(): void {
  const opened = new WeakMap<XMLHttpRequest, { method: string; url: string; isAsync: boolean }>();
  const { open } = XMLHttpRequest.prototype;
  wrap(XMLHttpRequest.prototype, "open", (open, request, args) => {
    open.apply(request, args);
    const isAsync = args.length < 3 || Boolean(args[2]);
    opened.set(request, { method: String(args[0]).toUpperCase(), url: resolve(args[1]), isAsync });
  });
  wrap(XMLHttpRequest.prototype, "send", (send, request, args) => {
    const opening = opened.get(request);
    if (!opening) return send.apply(request, args);
    const { method, url, isAsync } = opening;
    const body = textOf(args[0]);
    const end = record(method, url, countSending(url, body));
    const ended = (): void => end(request.status ? { status: request.status } : "failed");
    const go = (mayGo: boolean): void => {
      // The page has called it off, or opened it anew.
      if (opened.get(request) !== opening || request.readyState !== request.OPENED)
        return void end("aborted");
      if (!mayGo) {
        end("held");
        open.call(request, "GET", NOWHERE, isAsync);
      }
      request.addEventListener("abort", () => end("aborted"), { once: true });
      request.addEventListener("loadend", ended, { once: true });
      try {
        send.apply(request, args);
      } catch (error) {
        ended();
        throw error;
      }
    };
    // A synchronous request cannot wait for leave.
    if (isGet(method) || !isAsync) go(isGet(method));
    else hold({ method, url, body }, go);
  });
}

/** Counts a socket as a request under way until it opens or, after a message, answers. */
function awaitSocket(socket: WebSocket, event: "open" | "message"): WebSocket {
  const end = begin(socket.url);
  for (const type of [event, "close"]) socket.addEventListener(type, end, { once: true });
  return socket;
}

function watchSockets(): void {
  window.WebSocket = new Proxy(WebSocket, {
    construct: (...call) => awaitSocket(Reflect.construct(...call), "open"),
  });
  wrap(WebSocket.prototype, "send", (send, socket, args) => {
    // Sending then throws, or does nothing.
    if (socket.readyState !== socket.OPEN) return send.apply(socket, args);
    const { url } = socket;
    hold({ method: "POST", url, body: textOf(args[0]) }, (mayGo) => {
      touch();
      if (mayGo) send.apply(awaitSocket(socket, "message"), args);
      else record("POST", url)("held");
    });
  });
}

/** A download or a 204 leaves the page where it is, and no event says so. So the address is asked what it is. */
function watchNavigation(fetch: typeof window.fetch): void {
  let allowed = "";
  window.navigation?.addEventListener("navigate", (event) => {
    const { url, sameDocument } = event.destination;
    // A router could otherwise keep the page from leaving.
    if (page.isRetired) return event.stopImmediatePropagation();
    if (!sameDocument && event.downloadRequest === null && url.startsWith("http")) {
      const end = begin(url, { isNavigation: true });
      const isElsewhere = new URL(url).origin !== origin;
      // Nothing would hold back another site's writes, and only the core knows whether this is one.
      if (isElsewhere && url !== allowed) {
        event.preventDefault();
        return hold({ method: "GET", url, body: "" }, () => {
          allowed = url;
          location.replace(url);
          end();
        });
      }
      for (const type of ["navigatesuccess", "navigateerror"])
        navigation.addEventListener(type, end, { once: true });
      const leavesPage = ({ status, headers }: Response): boolean =>
        status !== 204 &&
        !/^attachment/i.test(headers.get("content-disposition") ?? "") &&
        /html|^text\/plain|json|^image|^$/.test(headers.get("content-type") ?? "");
      // Firefox drops a page's requests as it sets off, so it may take a second try.
      const probe = (tries: number): Promise<unknown> =>
        fetch(url, { method: "HEAD", mode: "same-origin" }).then(
          (answer) => leavesPage(answer) || end(),
          () => tries > 1 && setTimeout(() => probe(tries - 1), 50),
        );
      if (!isElsewhere) probe(3);
    }
  });
}

function holdForms(): void {
  const isHeld = (form: Element, button?: Element | null): boolean => {
    const isPost = /^post$/i.test(button?.getAttribute("formmethod") ?? form.getAttribute("method") ?? "");
    if (isPost) record("POST", resolve(form.getAttribute("action") ?? ""))("held");
    return isPost;
  };
  wrap(HTMLFormElement.prototype, "submit", (submit, form) => void (isHeld(form) || submit.call(form)));
  const holdSubmit = (event: SubmitEvent): void => {
    if (isHeld(event.target as Element, event.submitter)) event.preventDefault();
  };
  addEventListener("submit", holdSubmit, true);
  const dropPing = (event: Event): void => {
    for (const target of event.composedPath()) if (target instanceof Element) target.removeAttribute("ping");
  };
  addEventListener("click", dropPing, true);
}

export function watchRequests(): void {
  watchNavigation(fetch.bind(window));
  watchFetch();
  watchXhr();
  watchSockets();
  holdForms();
  wrap(Navigator.prototype, "sendBeacon", () => true);
  if ("fetchLater" in window) Object.assign(window, { fetchLater: () => ({ activated: false }) });
}
