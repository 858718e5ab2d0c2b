// Built from extension/in-page by build.sh. Do not edit.
"use strict";
(() => {
  // extension/in-page/protocol.ts
  var ASK_EVENT = "unbang-ask";
  var ANSWER_EVENT = "unbang-answer";
  var REST_EVENT = "unbang-rest";

  // extension/in-page/hooks.ts
  var now = performance.now.bind(performance);
  var page = { isRetired: false };
  var lastActivity = 0;
  function touch() {
    lastActivity = now();
  }
  var { Event: NativeEvent } = window;
  function callForLook() {
    dispatchEvent(new NativeEvent(REST_EVENT));
  }
  function quietMs() {
    return now() - lastActivity;
  }
  function wrap(owner, name, apply) {
    owner[name] = new Proxy(owner[name], { apply });
  }

  // extension/in-page/requests.ts
  var BODY_CHARACTERS = 2e5;
  var MOST_RECORDED = 500;
  var NOWHERE = "blob:unbang-held";
  var open = /* @__PURE__ */ new Set();
  var sent = /* @__PURE__ */ new Map();
  var held = /* @__PURE__ */ new Map();
  var unreported = [];
  var lastId = 0;
  var dataRequests = [];
  function begin(url, { isNavigation = false, repeats = 0 } = {}) {
    const request = { url, isNavigation, started: now(), repeats };
    open.add(request);
    return () => {
      if (open.delete(request) && request.repeats < 2) touch();
      noteRest();
    };
  }
  function noteRest() {
    if (open.size === 0 && document.readyState === "complete") callForLook();
  }
  function openRequests() {
    return [...open].map(({ started, ...request }) => ({ ...request, ageMs: now() - started }));
  }
  function takeWrites() {
    const writes = unreported;
    unreported = [];
    return writes;
  }
  function decide(id, mayGo) {
    held.get(id)?.(mayGo);
    held.delete(id);
  }
  function countSending(url, body) {
    const repeats = (sent.get(url + body) ?? 0) + 1;
    sent.set(url + body, repeats);
    return repeats;
  }
  function record(method, url, repeats = 0) {
    const request = { method, url, end: "open" };
    if (dataRequests.length < MOST_RECORDED) dataRequests.push(request);
    const finish = begin(url, { repeats });
    return (end) => {
      const wasDropped = end === "failed" && [...open].some(({ isNavigation }) => isNavigation);
      if (request.end === "open") request.end = wasDropped ? "aborted" : end;
      finish();
    };
  }
  function hold(write, then) {
    held.set(++lastId, then);
    unreported.push({ ...write, id: lastId, body: write.body.length > BODY_CHARACTERS ? "" : write.body });
    callForLook();
  }
  var isGet = (method) => method === "GET";
  var textOf = (body) => typeof body === "string" ? body : "";
  var resolve = (url) => new URL(String(url), document.baseURI).href;
  function watchFetch() {
    const { Request, Promise: NativePromise } = window;
    const { text } = Request.prototype;
    const repeatsOf = /* @__PURE__ */ new WeakMap();
    wrap(window, "fetch", async (fetch2, self, args) => {
      const request = new Request(...args);
      const { method, url } = request;
      if (request.keepalive && !isGet(method)) return new NativePromise(() => {
      });
      const body = isGet(method) ? "" : await text.call(request.clone()).finally(begin(url));
      const repeats = countSending(url, body);
      const end = record(method, url, repeats);
      if (!isGet(method) && !await new NativePromise((decided) => hold({ method, url, body }, decided))) {
        end("held");
        throw new TypeError("Failed to fetch");
      }
      try {
        const response = await fetch2.call(self, request);
        repeatsOf.set(response, repeats);
        end({ status: response.status || 200 });
        return response;
      } catch (error) {
        end(request.signal.aborted ? "aborted" : "failed");
        throw error;
      }
    });
    for (const reader of ["json", "text", "blob", "arrayBuffer"]) {
      wrap(
        Response.prototype,
        reader,
        (read, response, args) => read.apply(response, args).finally(begin(response.url, { repeats: repeatsOf.get(response) }))
      );
    }
  }
  function watchXhr() {
    const opened = /* @__PURE__ */ new WeakMap();
    const { open: open2 } = XMLHttpRequest.prototype;
    wrap(XMLHttpRequest.prototype, "open", (open3, request, args) => {
      open3.apply(request, args);
      const isAsync = args.length < 3 || Boolean(args[2]);
      opened.set(request, { method: String(args[0]).toUpperCase(), url: resolve(args[1]), isAsync });
    });
    wrap(XMLHttpRequest.prototype, "send", (send, request, args) => {
      const opening = opened.get(request);
      if (!opening) return send.apply(request, args);
      const { method, url, isAsync } = opening;
      const body = textOf(args[0]);
      const end = record(method, url, countSending(url, body));
      const ended = () => end(request.status ? { status: request.status } : "failed");
      const go = (mayGo) => {
        if (opened.get(request) !== opening || request.readyState !== request.OPENED)
          return void end("aborted");
        if (!mayGo) {
          end("held");
          open2.call(request, "GET", NOWHERE, isAsync);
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
      if (isGet(method) || !isAsync) go(isGet(method));
      else hold({ method, url, body }, go);
    });
  }
  function awaitSocket(socket, event) {
    const end = begin(socket.url);
    for (const type of [event, "close"]) socket.addEventListener(type, end, { once: true });
    return socket;
  }
  function watchSockets() {
    window.WebSocket = new Proxy(WebSocket, {
      construct: (...call) => awaitSocket(Reflect.construct(...call), "open")
    });
    wrap(WebSocket.prototype, "send", (send, socket, args) => {
      if (socket.readyState !== socket.OPEN) return send.apply(socket, args);
      const { url } = socket;
      hold({ method: "POST", url, body: textOf(args[0]) }, (mayGo) => {
        touch();
        if (mayGo) send.apply(awaitSocket(socket, "message"), args);
        else record("POST", url)("held");
      });
    });
  }
  function watchNavigation(fetch2) {
    let allowed = "";
    window.navigation?.addEventListener("navigate", (event) => {
      const { url, sameDocument } = event.destination;
      if (page.isRetired) return event.stopImmediatePropagation();
      if (!sameDocument && event.downloadRequest === null && url.startsWith("http")) {
        const end = begin(url, { isNavigation: true });
        const isElsewhere = new URL(url).origin !== origin;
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
        const leavesPage = ({ status, headers }) => status !== 204 && !/^attachment/i.test(headers.get("content-disposition") ?? "") && /html|^text\/plain|json|^image|^$/.test(headers.get("content-type") ?? "");
        const probe = (tries) => fetch2(url, { method: "HEAD", mode: "same-origin" }).then(
          (answer2) => leavesPage(answer2) || end(),
          () => tries > 1 && setTimeout(() => probe(tries - 1), 50)
        );
        if (!isElsewhere) probe(3);
      }
    });
  }
  function holdForms() {
    const isHeld = (form, button) => {
      const isPost = /^post$/i.test(button?.getAttribute("formmethod") ?? form.getAttribute("method") ?? "");
      if (isPost) record("POST", resolve(form.getAttribute("action") ?? ""))("held");
      return isPost;
    };
    wrap(HTMLFormElement.prototype, "submit", (submit, form) => void (isHeld(form) || submit.call(form)));
    const holdSubmit = (event) => {
      if (isHeld(event.target, event.submitter)) event.preventDefault();
    };
    addEventListener("submit", holdSubmit, true);
    const dropPing = (event) => {
      for (const target of event.composedPath()) if (target instanceof Element) target.removeAttribute("ping");
    };
    addEventListener("click", dropPing, true);
  }
  function watchRequests() {
    watchNavigation(fetch.bind(window));
    watchFetch();
    watchXhr();
    watchSockets();
    holdForms();
    wrap(Navigator.prototype, "sendBeacon", () => true);
    if ("fetchLater" in window) Object.assign(window, { fetchLater: () => ({ activated: false }) });
  }

  // extension/in-page/pixels.ts
  function watchPixels() {
    const { get, set } = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
    const waiting = /* @__PURE__ */ new WeakMap();
    Object.defineProperty(HTMLImageElement.prototype, "src", {
      get() {
        return waiting.get(this) ?? get.call(this);
      },
      set(source) {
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
      }
    });
  }

  // extension/in-page/timers.ts
  var CLAMPED_DEPTH = 5;
  var FRAME_MS = 16;
  var timers = /* @__PURE__ */ new Map();
  var dueTimers = new MessageChannel();
  var skippedMs = 0;
  function shiftClocks() {
    const shifted = (read, clock) => read.call(clock) + skippedMs;
    wrap(Performance.prototype, "now", shifted);
    wrap(Date, "now", shifted);
    const { now: dateNow } = Date;
    const ShiftedDate = new Proxy(Date, {
      construct: (native, args, kind) => Reflect.construct(native, args.length > 0 ? args : [dateNow()], kind)
    });
    Date.prototype.constructor = ShiftedDate;
    Object.assign(window, { Date: ShiftedDate });
  }
  function skipTime(milliseconds) {
    skippedMs += milliseconds;
    for (const timer of timers.values()) timer.due -= milliseconds;
  }
  function watchTimers() {
    shiftClocks();
    const { setTimeout: once, setInterval: repeat, clearTimeout: clear } = window;
    let firing;
    const cancel = (id) => {
      timers.delete(id);
      clear(id);
    };
    const schedule = (native) => (action, wait, ...args) => {
      if (typeof action !== "function") return native(action, wait);
      const delay = Number(wait) | 0;
      const timer = {
        due: now() + delay,
        delayMs: delay,
        depth: firing ? firing.depth + 1 : 0,
        repeats: native === repeat || Boolean(firing?.repeats),
        fire() {
          if (native === once || page.isRetired) cancel(id);
          timer.due = now() + delay;
          firing = timer;
          try {
            if (!page.isRetired) action.apply(window, args);
          } finally {
            firing = void 0;
          }
        }
      };
      const id = native(timer.fire, delay);
      timers.set(id, timer);
      if (delay <= 0 && timer.depth < CLAMPED_DEPTH) dueTimers.port2.postMessage(id);
      return id;
    };
    const later = schedule(once);
    Object.assign(window, {
      setTimeout: later,
      setInterval: schedule(repeat),
      requestAnimationFrame: (paint) => later(() => paint(now() + skippedMs), FRAME_MS),
      requestIdleCallback: (work) => later(() => work({ didTimeout: false, timeRemaining: () => FRAME_MS }), 1),
      clearTimeout: cancel,
      clearInterval: cancel,
      cancelAnimationFrame: cancel,
      cancelIdleCallback: cancel
    });
    dueTimers.port1.onmessage = ({ data: id }) => {
      const timer = timers.get(id);
      if (timer && timer.due <= now()) timer.fire();
    };
  }
  function fireDueTimers() {
    const inOrder = [...timers].sort(([, one], [, other]) => one.due - other.due);
    for (const [id, { due }] of inOrder) if (due <= now()) dueTimers.port2.postMessage(id);
    return inOrder.map(([, { due, delayMs, depth, repeats }]) => ({
      leftMs: Math.max(0, due - now()),
      delayMs,
      depth,
      repeats
    }));
  }

  // extension/in-page/monitor.ts
  var { parse, stringify } = JSON;
  var { CustomEvent } = window;
  var addedScripts = /* @__PURE__ */ new Map();
  var resources;
  var lastScriptEnd = 0;
  var failedScripts = /* @__PURE__ */ new Set();
  var serviceWorker;
  var hasThrown = false;
  var hasUnseenWork = false;
  var isClickUnanswered = false;
  function watchScripts() {
    wrap(Document.prototype, "createElement", (create, owner, args) => {
      const element = create.apply(owner, args);
      if (element instanceof HTMLScriptElement || element instanceof HTMLLinkElement) {
        addedScripts.set(element, now());
        const end = () => void (addedScripts.delete(element) && touch());
        for (const type of ["load", "error"]) element.addEventListener(type, end);
      }
      return element;
    });
  }
  function noteScriptEnds(entries) {
    for (const { initiatorType, name, responseEnd } of entries)
      if (initiatorType === "script" || initiatorType === "other" && /\.m?js($|\?)/.test(name))
        lastScriptEnd = Math.max(lastScriptEnd, responseEnd);
  }
  function loadingScripts() {
    return [...addedScripts].flatMap(([element, made]) => {
      const url = "src" in element ? element.src : element.rel === "modulepreload" && element.href;
      return url && element.isConnected ? [{ url, ageMs: now() - made, repeats: 0 }] : [];
    });
  }
  function noteFailedScript(event) {
    hasThrown ||= event.target === window;
    if (event.target instanceof HTMLScriptElement) failedScripts.add(event.target.src);
    else if (event instanceof ErrorEvent && /SyntaxError.*'<'/.test(event.message))
      failedScripts.add(event.filename);
  }
  function watchUnseenWork() {
    const noted = (result) => {
      hasUnseenWork = true;
      return result;
    };
    for (const name of ["Worker", "WebSocket", "EventSource"]) {
      const construct = (...call) => noted(Reflect.construct(...call));
      Object.assign(window, { [name]: new Proxy(window[name], { construct }) });
    }
    wrap(IDBFactory.prototype, "open", (open2, factory, args) => noted(open2.apply(factory, args)));
    class InertWorker extends EventTarget {
      port = new MessageChannel().port1;
    }
    if ("SharedWorker" in window) Object.assign(window, { SharedWorker: InertWorker });
    if ("ServiceWorkerContainer" in window) {
      wrap(ServiceWorkerContainer.prototype, "register", (_register, _container, [script]) => {
        serviceWorker = new URL(String(script), document.baseURI).href;
        return Promise.reject(new DOMException("Service workers are off here", "SecurityError"));
      });
    }
  }
  function keepingArrays(key, value) {
    return Array.isArray(this[key]) ? this[key] : value;
  }
  function answer(event) {
    const question = parse(event.detail);
    const { release = [], refuse = [], skipMs = 0, retire, leaveFor } = question;
    if (leaveFor) location.replace(leaveFor);
    skipTime(skipMs);
    for (const id of release) decide(id, true);
    for (const id of refuse) decide(id, false);
    page.isRetired ||= Boolean(retire);
    noteScriptEnds(resources.takeRecords());
    const sinceScriptMs = now() - lastScriptEnd;
    const monitored = {
      requests: [...openRequests(), ...loadingScripts()],
      writes: takeWrites(),
      timers: fireDueTimers(),
      quietMs: Math.min(quietMs(), sinceScriptMs),
      // No event says when an `import()` has been compiled and run.
      hasUnseenWork: hasUnseenWork || isClickUnanswered || sinceScriptMs < quietMs(),
      dataRequests,
      failedScripts: [...failedScripts],
      serviceWorker,
      hasThrown
    };
    dispatchEvent(new CustomEvent(ANSWER_EVENT, { detail: stringify(monitored, keepingArrays) }));
  }
  function muteIfRetired(event) {
    if (page.isRetired) event.stopImmediatePropagation();
  }
  function noteClick() {
    touch();
    isClickUnanswered = true;
  }
  function listen() {
    addEventListener("click", noteClick, true);
    addEventListener(ASK_EVENT, answer);
    addEventListener("load", touch);
    addEventListener("load", noteRest);
    for (const type of ["error", "unhandledrejection"]) addEventListener(type, noteFailedScript, true);
    for (const type of ["beforeunload", "pagehide", "visibilitychange"])
      addEventListener(type, muteIfRetired, true);
  }
  function monitor() {
    watchRequests();
    watchPixels();
    watchScripts();
    watchTimers();
    watchUnseenWork();
    Object.assign(window, {
      alert() {
      },
      print() {
      },
      confirm: () => false,
      prompt: () => null,
      open: () => null
    });
    listen();
    resources = new PerformanceObserver((entries) => {
      noteScriptEnds(entries.getEntries());
      noteRest();
    });
    resources.observe({ type: "resource" });
    new MutationObserver((changes) => {
      isClickUnanswered = false;
      touch();
      if (changes.some((change) => change.target === document)) listen();
    }).observe(document, { subtree: true, childList: true, characterData: true });
  }

  // extension/in-page/terminal-monitor.ts
  wrap(
    Element.prototype,
    "attachShadow",
    (attach, host, [options]) => attach.call(host, { ...options, mode: "open" })
  );
  monitor();
})();
