const SECRET = /(^|[/&;])([\w-]*(token|secret|password|jwt)|code|ticket|api_?key)=/i;
// These may be harmless, so they stay in the real address.
const LIKE_A_SECRET = /(token|secret|passw|jwt|code|ticket|key|otp|sig|auth|session|hash|saml)[\w-]*(=|%3D)/i;
const isOpaque = (text) => text.split(/%..|\W/).some((word) => word.length >= 12 && /\d/.test(word));
const SIGN_IN_TOKEN = /(^|&)(access|id|refresh)_?token=/i;

const show = (address) => history.replaceState(history.state, "", String(address));

// A Referer holds the path and the query, though never the fragment.
function hideAddressFromReferer() {
  if (document.getElementById("unbang-referrer")) return;
  const ours = Object.assign(document.createElement("meta"), { id: "unbang-referrer", name: "referrer" });
  const policies = document.getElementsByName("referrer");
  let heeded;
  // The latest policy wins, and the page may still have one to come.
  const insist = () => {
    const own = [...policies].filter((meta) => meta !== ours && meta.localName === "meta").pop() || null;
    if (own === heeded) return;
    heeded = own;
    ours.content = own && /^(no-referrer|never)$/i.test(own.content) ? "no-referrer" : "strict-origin";
    document.head.append(ours);
  };
  insist();
  new MutationObserver(insist).observe(document, { childList: true, subtree: true });
}

// Analytics quote the page's path and query. They get the query that the old address had, while a
// request that the app makes with the token itself is left as it is.
function hideQueryFromReports(real, old) {
  const quotes = ({ search }) =>
    [String, encodeURIComponent].flatMap((write) =>
      [real.origin, ""].flatMap((origin) =>
        ["=", write('"')].map((start) => start + write(origin + real.pathname + search)),
      ),
    );
  const [leaks, harmless] = [quotes(real), quotes(old)];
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

// Shows a real address that may hold a token. `old` has it in its fragment. A router reads only the query.
function showWithToken(real, old, query) {
  hideAddressFromReferer();
  if (SECRET.test(query)) hideQueryFromReports(real, old);
  const holds = (token) => location.pathname === real.pathname && token.test(location.search.slice(1));
  reloadFrom(old, () => holds(SECRET));
  // A form may read its token at any time, but a sign-in reads it once, so that one is only lent.
  if (SIGN_IN_TOKEN.test(query)) {
    real.hash = old.hash;
    afterFirstRender(() => holds(SIGN_IN_TOKEN) && show(old));
  }
  show(real);
}
