const ROOT = __ROOT__;
// Routes that do not go to ROOT + route. null leaves one alone.
const EXCEPTIONS = new Map(__EXCEPTIONS__);
const PATTERNS = __PATTERNS__;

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

// One that is itself a route would redirect again.
const isSection = (text) => !/^[!/]|#!|^$/.test(text.replace(/[\t\n\r]/g, ""));

// A path, or a query or section for the same page.
function targetOf({ path, query, section }) {
  if (!query && /^([!;_*-]*$|javascript:void)/.test(path)) return isSection(section) ? "" : null;
  if (!path) return "";
  const key = safePath(path).replace(/[^!-~]|["<>^`{|}]/gu, encodeURIComponent);
  if (EXCEPTIONS.has(key)) return EXCEPTIONS.get(key);
  for (const [source, target] of PATTERNS) {
    const pattern = new RegExp(source);
    if (pattern.test(key)) return target && key.replace(pattern, target);
  }
  if (/^\/*(prettyPhoto|lightbox\[)/.test(path)) return null;
  return /^[^=/]+=/.test(path) ? `?${path}` : ROOT + safePath(path);
}

// The real address for an old one, in either form; null for any other.
function realAddress(address) {
  const url = new URL(address);
  const pairs = url.search.slice(1).split("&");
  const isUgly = (pair) => /^_escaped_fragment_(=|$)/.test(pair);
  const ugly = pairs.find(isUgly);
  if (ugly && !/^#[!/]/.test(url.hash)) {
    const decode = (_, hex) => String.fromCharCode(Number.parseInt(hex, 16));
    url.hash = `!${ugly.slice(19).replace(/%([2-6][\da-f]|7[\da-e])/gi, decode)}`;
  }
  if (!/^#[!/]/.test(url.hash)) return null;

  let text = url.hash.replace(/^#!?/, "");
  // AngularJS 1.6 turns an old #/roles link into #!/home#%2Froles.
  const [, older] = /^[^#]*#(%2F.*)/i.exec(text) || [];
  if (older) text = new URLSearchParams(`a=${older.replace(/[+&]/g, encodeURIComponent)}`).get("a");
  const route = split(text);
  const target = targetOf(route);
  if (target === null && !ugly) return null;

  const { path, query, section } = split(target || "");
  const queries = [pairs.join("&"), query, route.query].filter(Boolean).join("&");
  const search = queries.split("&").filter((pair) => !isUgly(pair));
  const hash = route.section || section;
  if (path) url.pathname = path;
  url.search = search.join("&") && `?${search.join("&")}`;
  url.hash = isSection(hash) ? `#${hash}` : "";
  return url;
}
