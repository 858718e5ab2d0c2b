// A rendered screen as HTML that runs nothing.

import type { RenderedPage } from "../core";

interface SafeParser {
  parseHTML(html: string, options: { sanitizer: { removeElements: unknown[] } }): Document;
}

/** What could hide a script from one parser and show it to the next, or set a link's address later. */
const RISKY = [
  ...["noscript", "noembed", "noframes", "xmp", "plaintext", "template"],
  ...["animate", "set", "foreignObject", "style"].map((name) => ({
    name,
    namespace: "http://www.w3.org/2000/svg",
  })),
  { name: "math", namespace: "http://www.w3.org/1998/Math/MathML" },
];

const REPLACED = 'meta[charset], meta[http-equiv], meta[name="fragment" i], link[rel*="preload" i], base';

/** Relative addresses keep working, as the HTML gets a `<base>`: its own if it has one, or else `url`. */
export function scriptFree(html: string, url: string): string {
  const parsed = /<base/i.test(html) ? new DOMParser().parseFromString(html, "text/html") : undefined;
  const written = parsed?.querySelector("base[href]");
  const base = URL.parse(written?.getAttribute("href") ?? "", url);
  // The browser's sanitizer drops scripts, frames, plug-ins, event handlers and `javascript:` addresses.
  const page = (Document as unknown as SafeParser).parseHTML(html, { sanitizer: { removeElements: RISKY } });
  for (const element of page.querySelectorAll(REPLACED)) element.remove();
  const charset = page.createElement("meta");
  charset.setAttribute("charset", "utf-8");
  const href = base?.protocol.startsWith("http") ? base.href : url;
  page.head.prepend(charset, Object.assign(page.createElement("base"), { href: href.split("#")[0] }));
  return `<!doctype html>${page.documentElement.outerHTML}`;
}

/** Gives nothing where the page's Trusted Types policy forbids parsing HTML. */
export function copyOf({
  snapshot: {
    documents: [page],
  },
}: RenderedPage): string | undefined {
  try {
    return page && scriptFree(new TextDecoder().decode(page.html), page.url);
  } catch {
    return undefined;
  }
}
