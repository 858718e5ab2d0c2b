const ROOT = __ROOT__;
// Routes that do not go to ROOT + route. null leaves one alone.
const EXCEPTIONS = new Map(__EXCEPTIONS__);
const PATTERNS = __PATTERNS__;

const isUgly = (pair) => /^_escaped_fragment_(=|$)/.test(pair);
const pairsOf = (query) => query.replace(/^\?/, "").split("&");
const nameOf = (pair) => pair.split("=")[0];

function split(route) {
  const [, path, query, section] = /^([^?#]*)\??([^#]*)#?([\s\S]*)/.exec(route);
  return { path, query, section };
}

// Nothing is left that could climb out of ROOT or name a host.
function safePath(path) {
  const segments = [];
  const text = path.replace(/[\t\n\r]/g, "");
  for (const segment of text.split(/[/\\]/)) {
    if (/^(\.|%2e){2}$/i.test(segment)) segments.pop();
    else if (!/^(\.|%2e)?$/i.test(segment)) segments.push(segment);
  }
  return segments.join("/") + (segments.length > 0 && text.endsWith("/") ? "/" : "");
}

const keyOf = (path) => safePath(path).replace(/[^!-~]|["<>^`{|}]/gu, encodeURIComponent);

// One that is itself a route would redirect again.
const isSection = (text) => !/^[!/]|#!|^$/.test(text.replace(/[\t\n\r]/g, ""));

// The route of an old address, in either form; null for any other.
function routeOf(address) {
  const url = new URL(address);
  const ugly = pairsOf(url.search).find(isUgly);
  if (ugly && !/^#[!/]/.test(url.hash)) {
    const decode = (_, hex) => String.fromCharCode(Number.parseInt(hex, 16));
    url.hash = `!${ugly.slice(19).replace(/%([2-6][\da-f]|7[\da-e])/gi, decode)}`;
  }
  if (!/^#[!/]/.test(url.hash)) return null;
  const text = url.hash.replace(/^#!?/, "");
  const decoded = (part) => new URLSearchParams(`a=${part.replace(/[+&]/g, encodeURIComponent)}`).get("a");
  // AngularJS 1.6 turns an old #/roles link into #!/home#%2Froles, and share buttons escape a whole route.
  const [, older] = /^[^#]*#(%2F.*)/i.exec(text) || [];
  return split(older ? decoded(older) : text.replace(/^%2F[^?#]*/i, decoded));
}

// A path, or a query or section for the same page.
function targetOf({ path, query, section }) {
  if (!query && /^([!;_*-]*$|javascript:void)/.test(path)) return isSection(section) ? "" : null;
  if (!path) return "";
  const key = keyOf(path);
  if (EXCEPTIONS.has(key)) return EXCEPTIONS.get(key);
  for (const [source, target] of PATTERNS) {
    const pattern = new RegExp(source);
    if (pattern.test(key)) return target && key.replace(pattern, target);
  }
  if (/^\/*(prettyPhoto|lightbox\[)/.test(path)) return null;
  return /^[^=/]+=/.test(path) ? `?${path}` : ROOT + safePath(path);
}

// The real address for an old one; null for any other, and for a route that is left alone.
function realAddress(address) {
  const url = new URL(address);
  const route = routeOf(address);
  if (!route) return null;
  const target = targetOf(route);
  if (target === null && !pairsOf(url.search).some(isUgly)) return null;

  const { path, query, section } = split(target || "");
  const inner = [query, route.query].filter(Boolean).flatMap((text) => text.split("&"));
  // The app read the route's parameters, so those win over the page's.
  const outer = pairsOf(url.search).filter((pair) => pair && !inner.map(nameOf).includes(nameOf(pair)));
  const search = [...outer, ...inner].filter((pair) => !isUgly(pair)).join("&");
  const hash = route.section || section;
  if (path) url.pathname = path;
  url.search = search && `?${search}`;
  url.hash = isSection(hash) ? `#${hash}` : "";
  return url;
}
