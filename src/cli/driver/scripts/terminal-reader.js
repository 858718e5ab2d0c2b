// Built from extension/in-page by build.sh. Do not edit.
"use strict";
var unbang = (() => {
  var __defProp = Object.defineProperty;
  var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __export = (target, all2) => {
    for (var name in all2)
      __defProp(target, name, { get: all2[name], enumerable: true });
  };
  var __copyProps = (to, from, except, desc) => {
    if (from && typeof from === "object" || typeof from === "function") {
      for (let key of __getOwnPropNames(from))
        if (!__hasOwnProp.call(to, key) && key !== except)
          __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
    }
    return to;
  };
  var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

  // extension/in-page/terminal-reader.ts
  var terminal_reader_exports = {};
  __export(terminal_reader_exports, {
    start: () => start
  });

  // extension/content/trees.ts
  var HTML = "http://www.w3.org/1999/xhtml";
  var HOSTS = new Set(
    "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" ")
  );
  function awaitsForeignPage({ src = "" }, inner) {
    return inner.URL === "about:blank" && src.startsWith("http") && !src.startsWith(`${origin}/`);
  }
  function findTrees(top, shadowRootOf) {
    const trees = [{ document: top, shadowRoots: [] }];
    let foreignFrames = 0;
    for (const { document: document2, shadowRoots } of trees) {
      const visit = (root) => {
        const walker = document2.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
        for (let node = walker.nextNode(); node; node = walker.nextNode()) {
          const name = node.localName;
          if (HOSTS.has(name) || name.includes("-")) {
            const shadowRoot = node.namespaceURI === HTML && shadowRootOf(node);
            if (shadowRoot) shadowRoots.push(shadowRoot);
          } else if (name === "iframe" || name === "frame" || name === "object") {
            const inner = node.contentDocument;
            if (inner && !awaitsForeignPage(node, inner))
              trees.push({ document: inner, shadowRoots: [], frame: inner.URL });
            else if (name !== "object") foreignFrames++;
          }
        }
      };
      visit(document2);
      for (const shadowRoot of shadowRoots) visit(shadowRoot);
    }
    return { trees, foreignFrames };
  }
  function rootsOf({ document: document2, shadowRoots }) {
    return [document2, ...shadowRoots];
  }

  // extension/content/snapshot.ts
  var RAW_TEXT = "script,style";
  function isReadBackAsItIs(root) {
    const comments = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_COMMENT);
    while (comments.nextNode()) if (/^-?>|--!?>/.test(comments.currentNode.data)) return false;
    const endsEarly = (raw) => /<\/(script|style)|<!--/i.test(raw.textContent);
    return root.ownerDocument.contentType === "text/html" && !Array.from(root.querySelectorAll(RAW_TEXT)).some(endsEarly);
  }
  function serialize(root) {
    if (isReadBackAsItIs(root)) return "host" in root ? root.innerHTML : root.outerHTML;
    const inert = root.ownerDocument.implementation.createHTMLDocument();
    for (const element of "host" in root ? root.children : [root])
      inert.body.append(inert.importNode(element, true));
    for (const raw of inert.body.querySelectorAll(RAW_TEXT)) raw.replaceChildren();
    const comments = inert.createTreeWalker(inert.body, NodeFilter.SHOW_COMMENT);
    while (comments.nextNode()) comments.currentNode.data = "";
    return inert.body.innerHTML;
  }
  function snapshot(page, { shadowRootOf, byteLimit }) {
    return snapshotOf(page, findTrees(page, shadowRootOf), byteLimit);
  }
  function snapshotOf(page, { trees, foreignFrames }, byteLimit) {
    const documents = [];
    let room = byteLimit;
    for (const { document: document2, shadowRoots } of trees) {
      const roots = document2.documentElement ? [document2.documentElement, ...shadowRoots] : [];
      const text = roots.map(serialize).join("");
      room -= text.length;
      if (room < 0) return { url: page.URL, documents: [], foreignFrames, tooLarge: true };
      const html = new TextEncoder().encode(text);
      documents.push({ url: document2.URL, base: document2.baseURI, charset: document2.characterSet, html });
    }
    return { url: page.URL, documents, foreignFrames, tooLarge: false };
  }

  // extension/in-page/looks.ts
  var MOST_ELEMENTS = 2e3;
  var CLEAR = /^rgba\(.*, 0\)$/;
  function styleRules(trees) {
    const counts = /* @__PURE__ */ new Map();
    const roots = trees.flatMap(rootsOf);
    for (const sheet of roots.flatMap((root) => [...root.styleSheets])) {
      const address = sheet.href ?? "";
      if (sheet.disabled || address && !address.startsWith(`${location.origin}/`)) continue;
      try {
        counts.set(address, (counts.get(address) ?? 0) + sheet.cssRules.length);
      } catch {
      }
    }
    return [...counts];
  }
  function settingOf(element, known) {
    const unknown = [];
    let outer = element;
    for (; outer && !known.has(outer); outer = outer.parentElement) unknown.push(outer);
    let setting = known.get(outer) ?? { backdrop: "rgb(255, 255, 255)", isClipped: false };
    for (const inner of unknown.reverse()) {
      const { backgroundColor, overflowY, height } = getComputedStyle(inner);
      setting = {
        backdrop: CLEAR.test(backgroundColor) ? setting.backdrop : backgroundColor,
        isClipped: setting.isClipped || overflowY !== "visible" && height === "0px"
      };
      known.set(inner, setting);
    }
    return setting;
  }
  function isInvisible(element, known) {
    if (!element.checkVisibility({ opacityProperty: true })) return true;
    const { color, fontSize } = getComputedStyle(element);
    const { backdrop, isClipped } = settingOf(element, known);
    const isOffPage = element.getBoundingClientRect().right < 0;
    return isClipped || isOffPage || fontSize === "0px" || color === backdrop || CLEAR.test(color);
  }
  function invisibleText(trees) {
    const texts = /* @__PURE__ */ new Map();
    for (const root of trees.flatMap(rootsOf)) {
      for (const animation of root.getAnimations()) {
        const ends = animation.playbackRate !== 0 && animation.effect?.getComputedTiming().endTime !== Infinity;
        animation[ends ? "finish" : "cancel"]();
      }
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node && texts.size < MOST_ELEMENTS; node = walker.nextNode()) {
        const { parentElement: element, data } = node;
        if (element && !texts.has(element) && /\S/.test(data)) texts.set(element, data);
      }
    }
    const known = /* @__PURE__ */ new Map();
    return [...texts].filter(
      ([element]) => element.checkVisibility({ visibilityProperty: true }) && isInvisible(element, known)
    ).map(([, text]) => text);
  }

  // extension/in-page/content.ts
  function textOf(element) {
    return element?.innerText ?? "";
  }
  function oneLine(text) {
    return text.replace(/\s+/g, " ").trim();
  }
  function label(text) {
    return oneLine(text).slice(0, 120).toWellFormed();
  }
  function isRendered(element) {
    return element !== null && (element.checkVisibility() || getComputedStyle(element).display === "contents");
  }
  function visibleText(trees) {
    const parts = trees.flatMap(({ document: document2, shadowRoots }) => [
      document2.body,
      ...shadowRoots.flatMap((root) => [...root.children].filter((child) => child.checkVisibility()))
    ]);
    return parts.filter(isRendered).map(textOf).join("\n");
  }
  function all(trees, selector) {
    return trees.flatMap(rootsOf).flatMap((root) => [...root.querySelectorAll(selector)]);
  }
  function assetsOf(trees, failedScripts) {
    const entries = performance.getEntriesByType("resource");
    const answers = new Map(entries.map((entry) => [entry.name, entry]));
    const assets = /* @__PURE__ */ new Map();
    const add = (kind, url, written, isBroken) => {
      const hasFailed = isBroken || (answers.get(url)?.responseStatus ?? 0) >= 400;
      if (url.startsWith("http") && !assets.has(url) && !/^\s*(#|$)/.test(written ?? url))
        assets.set(url, { kind, url, written: written ?? "", hasFailed });
    };
    for (const script of all(trees, "script[src]"))
      add("script", script.src, script.getAttribute("src"), failedScripts.includes(script.src));
    for (const link of all(trees, "link[rel~=stylesheet i][href]:not([disabled])")) {
      const { contentType = "" } = answers.get(link.href) ?? {};
      add("style", link.href, link.getAttribute("href"), contentType === "text/html" || !link.sheet);
    }
    for (const image of all(trees, "img[src]")) {
      const isBroken = image.complete && image.naturalWidth === 0 && !/\.svg($|\?)/.test(image.src);
      add("image", image.src, image.getAttribute("src"), isBroken);
    }
    for (const embed of all(trees, ":is(video,audio,source,track,iframe,embed)[src]"))
      add("other", embed.src, embed.getAttribute("src"), false);
    for (const url of failedScripts) add("script", url, null, true);
    const fromStyles = entries.filter(({ initiatorType }) => initiatorType === "css").map(({ name }) => name);
    for (const url of fromStyles.sort()) add("other", url, null, false);
    return [...assets.values()];
  }
  function fieldsOf(trees) {
    const fields = all(trees, "input,select,textarea");
    return fields.filter((field) => field.checkVisibility({ visibilityProperty: true })).map((field) => label(`${field.type} ${field.name || field.placeholder || field.ariaLabel || ""}`));
  }
  function contentOf(trees, failedScripts) {
    const headings = all(trees, "h1,h2,h3,h4,h5,h6,[role=heading]").filter(
      (heading) => heading.checkVisibility()
    );
    const links = all(trees, "a[href]").filter((link) => typeof link.href === "string");
    const robots = document.querySelectorAll("meta[name=robots i],meta[name=googlebot i]");
    return {
      headings: headings.map((heading) => oneLine(textOf(heading))).filter(Boolean),
      lines: [],
      links: links.map((link) => ({
        text: label(link.textContent),
        href: link.getAttribute("href") ?? "",
        url: link.href,
        target: link.target
      })),
      assets: assetsOf(trees, failedScripts),
      fields: fieldsOf(trees),
      styleRules: styleRules(trees),
      invisible: invisibleText(trees).map(label),
      showsImages: all(trees, "img").some((image) => image.checkVisibility({ visibilityProperty: true })),
      canonical: document.querySelector("link[rel~=canonical i][href]")?.href,
      robots: [...robots].map((meta) => meta.content).join(", ") || void 0,
      loadedFrom: performance.getEntriesByType("navigation")[0]?.name
    };
  }

  // extension/in-page/main-area.ts
  var SURROUNDINGS = "nav,footer,aside,[role=navigation],[role=contentinfo],body > header,[role=banner]";
  var MEDIA = "img,svg,canvas,video,iframe,input,select,textarea";
  var MOST_CHARACTERS = 2e3;
  function isEmptyMount({ isMount, text, hasMedia }) {
    return isMount && !text && !hasMedia;
  }
  function mainArea(mounts) {
    const candidates = mounts.flatMap((selector) => [...document.querySelectorAll(selector)]);
    const mount = candidates.find(
      (element) => element.checkVisibility() && !element.shadowRoot && !element.closest(SURROUNDINGS)
    );
    const area = mount ?? document.body;
    let text = textOf(area);
    for (const part of area?.querySelectorAll(SURROUNDINGS) ?? []) text = text.replace(textOf(part).trim(), "");
    return {
      isMount: Boolean(mount),
      text: text.trim().slice(0, MOST_CHARACTERS),
      hasMedia: [...area?.querySelectorAll(MEDIA) ?? []].some(
        (media) => !media.closest(SURROUNDINGS) && media.checkVisibility()
      )
    };
  }

  // extension/in-page/protocol.ts
  var ASK_EVENT = "unbang-ask";
  var ANSWER_EVENT = "unbang-answer";
  var REST_EVENT = "unbang-rest";

  // extension/in-page/reader.ts
  var GLANCE_CHARACTERS = 4e3;
  function ask(question) {
    let json2 = "";
    const take = (event) => {
      json2 = event.detail;
    };
    addEventListener(ANSWER_EVENT, take, { once: true });
    dispatchEvent(new CustomEvent(ASK_EVENT, { detail: JSON.stringify(question) }));
    return JSON.parse(json2);
  }
  var Reader = class {
    constructor(shadowRootOf, byteLimit) {
      this.shadowRootOf = shadowRootOf;
      this.byteLimit = byteLimit;
    }
    shadowRootOf;
    byteLimit;
    imagesFirstSeen = /* @__PURE__ */ new WeakMap();
    mounts = [];
    trees() {
      return findTrees(document, this.shadowRootOf).trees;
    }
    /** Ends when the page next comes to rest, or has something to send. */
    atRest() {
      return new Promise((resolve) => addEventListener(REST_EVENT, resolve, { once: true }));
    }
    look({ release, refuse, skipMs, click, mounts, wantsText }) {
      this.mounts = mounts;
      const link = click === null ? void 0 : this.linkTo(click);
      link?.removeAttribute("ping");
      link?.click();
      const { requests, writes, timers, quietMs, hasUnseenWork } = ask({ release, refuse, skipMs });
      return {
        isLoaded: document.readyState === "complete",
        requests: [...requests, ...this.loadingImages()],
        writes,
        timers,
        quietMs: link ? 0 : quietMs,
        hasUnseenWork,
        text: wantsText ? visibleText(this.trees()).slice(0, GLANCE_CHARACTERS).toWellFormed() : null,
        hasEmptyMount: wantsText && requests.length > 0 && isEmptyMount(mainArea(mounts)),
        missedClick: click !== null && !link
      };
    }
    linkTo(href) {
      return all(this.trees(), "a[href]").find((link) => link.getAttribute("href") === href);
    }
    loadingImages() {
      const isAwaited = (image) => !image.complete && image.loading !== "lazy" && image.src.startsWith(`${origin}/`);
      return [...document.images].filter(isAwaited).map((image) => {
        const firstSeen = this.imagesFirstSeen.get(image) ?? performance.now();
        this.imagesFirstSeen.set(image, firstSeen);
        return { url: image.src, ageMs: performance.now() - firstSeen, repeats: 0 };
      });
    }
    /** After this the page does nothing more. */
    read() {
      const { dataRequests, failedScripts, hasThrown, serviceWorker } = ask({ retire: true });
      const [entry] = performance.getEntriesByType("navigation");
      const { shadowRootOf, byteLimit } = this;
      const trees = this.trees();
      return {
        snapshot: snapshot(document, { shadowRootOf, byteLimit }),
        status: entry?.responseStatus ?? 0,
        title: document.title,
        text: visibleText(trees).slice(0, byteLimit),
        content: { ...contentOf(trees, failedScripts), serviceWorker },
        requests: dataRequests,
        main: mainArea(this.mounts),
        hasThrown,
        asksForPassword: all(trees, "input[type=password i]").some((field) => field.checkVisibility())
      };
    }
    /** Otherwise the next route would be a change of fragment, which loads nothing. */
    stepAside() {
      history.replaceState(null, "", `${origin}/unbang-leaves`);
    }
    /** Loads an address afresh in the page's place, as if it had been typed. */
    leaveFor(url) {
      const policy = Object.assign(document.createElement("meta"), {
        name: "referrer",
        content: "no-referrer"
      });
      (document.head ?? document.documentElement).append(policy);
      this.stepAside();
      ask({ leaveFor: url });
    }
    /** Empties the site's storage, so that the next page starts as a new visitor's. Never in the user's session. */
    async forget() {
      localStorage.clear();
      sessionStorage.clear();
      for (const { name } of await indexedDB.databases()) if (name) indexedDB.deleteDatabase(name);
    }
  };

  // extension/in-page/script-free.ts
  var RISKY = [
    ...["noscript", "noembed", "noframes", "xmp", "plaintext", "template"],
    ...["animate", "set", "foreignObject", "style"].map((name) => ({
      name,
      namespace: "http://www.w3.org/2000/svg"
    })),
    { name: "math", namespace: "http://www.w3.org/1998/Math/MathML" }
  ];
  var REPLACED = 'meta[charset], meta[http-equiv], meta[name="fragment" i], link[rel*="preload" i], base';
  function scriptFree(html, url) {
    const parsed = /<base/i.test(html) ? new DOMParser().parseFromString(html, "text/html") : void 0;
    const written = parsed?.querySelector("base[href]");
    const base = URL.parse(written?.getAttribute("href") ?? "", url);
    const page = Document.parseHTML(html, { sanitizer: { removeElements: RISKY } });
    for (const element of page.querySelectorAll(REPLACED)) element.remove();
    const charset = page.createElement("meta");
    charset.setAttribute("charset", "utf-8");
    const href = base?.protocol.startsWith("http") ? base.href : url;
    page.head.prepend(charset, Object.assign(page.createElement("base"), { href: href.split("#")[0] }));
    return `<!doctype html>${page.documentElement.outerHTML}`;
  }
  function copyOf({
    snapshot: {
      documents: [page]
    }
  }) {
    try {
      return page && scriptFree(new TextDecoder().decode(page.html), page.url);
    } catch {
      return void 0;
    }
  }

  // extension/in-page/terminal-reader.ts
  function json(value) {
    return JSON.stringify(value, (_key, item) => {
      if (item instanceof Uint8Array) return new TextDecoder().decode(item);
      return typeof item === "string" ? item.toWellFormed() : item;
    });
  }
  function start(byteLimit) {
    const reader = new Reader((element) => element.shadowRoot, byteLimit);
    let atRest = document.readyState === "complete" ? void 0 : reader.atRest();
    return {
      async look(afterMs, orders) {
        if (afterMs > 0) await Promise.race([atRest, new Promise((wake) => setTimeout(wake, afterMs))]);
        atRest = reader.atRest();
        return json(reader.look(orders));
      },
      async read(keepsCopy) {
        const page = reader.read();
        if (keepsCopy) page.copy = copyOf(page);
        reader.stepAside();
        await reader.forget();
        return json(page);
      }
    };
  }
  return __toCommonJS(terminal_reader_exports);
})();
