const SECRET = /(^|[/&;])([\w-]*(token|secret|password|jwt)|code|ticket|api_?key)=/i;
const SIGN_IN_TOKEN = /(^|&)(access|id|refresh)_?token=/i;
// These may be harmless, so they are kept only from the Referer and the request line.
const LIKE_A_SECRET =
  /((token|secret|passw|jwt|saml)[\w-]*|code|ticket|key|otp|sig|signature|auth|session|hash)(_?id)?(=|%3D)/i;
const isOpaque = (text) => text.split(/%..|\W/).some((word) => word.length >= 12 && /\d/.test(word));
// A short code is a coupon's or a country's.
const isToken = (pair) => SECRET.test(pair) && (!/^(code|ticket)=/i.test(pair) || isOpaque(pair));

const show = (address) => history.replaceState(history.state, "", String(address));

// Only a request shows a page its own headers, and the answer must come before any other request leaves.
function servedReferrerPolicy() {
  try {
    const request = new XMLHttpRequest();
    request.open("HEAD", location.pathname, false);
    request.send();
    return request.getResponseHeader("Referrer-Policy") || "";
  } catch {
    return "";
  }
}

// A Referer holds the path and the query, though never the fragment.
function hideAddressFromReferer() {
  if (document.getElementById("unbang-referrer")) return;
  const ours = Object.assign(document.createElement("meta"), { id: "unbang-referrer", name: "referrer" });
  const policies = document.getElementsByName("referrer");
  const served = servedReferrerPolicy();
  let heeded;
  // The latest policy wins, and the page may still have one to come.
  const insist = () => {
    const own = [...policies].filter((meta) => meta !== ours && meta.localName === "meta").pop() || null;
    if (own === heeded) return;
    heeded = own;
    const hidesOrigin = /(no-referrer|never|same-origin)\s*$/i.test(own ? own.content : served);
    ours.content = hidesOrigin ? "no-referrer" : "strict-origin";
    document.head.append(ours);
  };
  insist();
  new MutationObserver(insist).observe(document, { childList: true, subtree: true });
}

// Analytics quote the page's address. They get it with the query that the old address had, and with the
// token in the fragment as before, if they send that.
function hideQueryFromReports(real, old) {
  const quotes = (search) =>
    [String, encodeURIComponent].flatMap((write) =>
      ["=", write('"')].map((start) => start + write(real.origin + real.pathname + search)),
    );
  // The router may have added a parameter, so the question mark stays.
  const [leaks, harmless] = [quotes(real.search), quotes(old.search || "?")];
  const isText = (value) => [String, URL, URLSearchParams].includes(value?.constructor);
  function clean(value) {
    if (!isText(value)) return isText(value?.body) ? { ...value, body: clean(value.body) } : value;
    const text = leaks.reduce((text, leak, at) => text.split(leak).join(harmless[at]), String(value));
    return typeof value === "string" ? text : new value.constructor(text);
  }
  const guarded = (send) =>
    new Proxy(send, { apply: (_, owner, values) => Reflect.apply(send, owner, values.map(clean)) });
  const requests = XMLHttpRequest.prototype;
  window.fetch = guarded(fetch);
  navigator.sendBeacon &&= guarded(navigator.sendBeacon);
  requests.open = guarded(requests.open);
  requests.send = guarded(requests.send);
  for (const { prototype } of [HTMLImageElement, HTMLScriptElement]) {
    const source = Object.getOwnPropertyDescriptor(prototype, "src");
    Object.defineProperty(prototype, "src", { ...source, set: guarded(source.set) });
  }
}

// A script's reload starts from the old address again. No page can do that for the browser's own button.
function reloadFrom(old, isShown) {
  window.navigation?.addEventListener("navigate", (event) => {
    if (event.navigationType !== "reload" || !isShown()) return;
    event.preventDefault();
    show(old);
    setTimeout(() => location.reload());
  });
}

// Runs `then` a moment after the app has changed the page's text, or has had 15 seconds to.
function afterFirstRender(then) {
  const text = () => document.documentElement.textContent;
  let textAsParsed;
  document.addEventListener("readystatechange", () => (textAsParsed = text()), { once: true });
  const look = (secondsLeft) =>
    secondsLeft > 0 && text() === textAsParsed ? setTimeout(look, 1000, secondsLeft - 1) : then();
  const wait = () => setTimeout(look, 1000, 14);
  if (document.readyState === "complete") wait();
  else addEventListener("load", wait);
}

// A router reads only the query, so the token is there too. `old` has it in the fragment alone.
function showWithToken(real, old, query) {
  const isShown = () => location.pathname === real.pathname && pairsOf(location.search).some(isToken);
  hideQueryFromReports(real, old);
  reloadFrom(old, isShown);
  // A form may read its token at any time. A sign-in reads it once, so that one leaves the query soon, and
  // stays out of the history, from where Back could send it.
  if (SIGN_IN_TOKEN.test(query)) {
    const removeToken = () => void (isShown() && show(old));
    afterFirstRender(removeToken);
    addEventListener("beforeunload", removeToken);
    history.pushState = new Proxy(history.pushState, {
      apply: (push, owner, values) => removeToken() ?? Reflect.apply(push, owner, values),
    });
  }
  show(Object.assign(real, { hash: old.hash }));
}
