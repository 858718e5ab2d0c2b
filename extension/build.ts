// Bundles the extension for each browser, and the web checker, into dist/.

import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { initSync, pageByteLimit, routerProbe } from "./core/generated/unbang";
import { type Browser, manifest } from "./manifest";

const WASM = "extension/core/generated/unbang_bg.wasm";

function entriesIn(folder: string): Record<string, string> {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return Object.fromEntries(names.map((name) => [name.replace(/\.ts$/, ""), `${folder}/${name}`]));
}

/** Each folder has an index.html and a main.tsx, which become NAME.html and NAME.js. */
const PAGES: Record<string, string> = {
  popup: "extension/popup",
  ...entriesIn("extension/report"),
};

/** Scripts that cannot be modules. */
const SCRIPTS: Record<string, string> = {
  background: "extension/background.ts",
  content: "extension/content/main.ts",
  ...entriesIn("extension/injected"),
};

initSync({ module: readFileSync(WASM) });

async function bundle(outdir: string, browser: Browser | "web", options: BuildOptions): Promise<void> {
  await build({
    outdir,
    bundle: true,
    minify: true,
    target: "es2023",
    charset: "utf8",
    logLevel: "warning",
    define: { BROWSER: JSON.stringify(browser), PAGE_BYTE_LIMIT: String(pageByteLimit()) },
    ...options,
  });
}

async function buildPages(
  outdir: string,
  browser: Browser | "web",
  pages: Record<string, string>,
): Promise<void> {
  const entries = Object.entries(pages);
  const entryPoints = entries.map(([name, folder]) => ({ in: `${folder}/main.tsx`, out: name }));
  await bundle(outdir, browser, { entryPoints, format: "esm" });
  for (const [name, folder] of entries) cpSync(`${folder}/index.html`, `${outdir}/${name}.html`);
  cpSync(WASM, `${outdir}/unbang.wasm`);
}

async function buildExtension(browser: Browser, version: string): Promise<void> {
  const outdir = `dist/${browser}`;
  await buildPages(outdir, browser, PAGES);
  await bundle(outdir, browser, { entryPoints: SCRIPTS, format: "iife" });
  writeFileSync(`${outdir}/router-probe.js`, routerProbe());
  cpSync("extension/icons", `${outdir}/icons`, { recursive: true });
  writeFileSync(`${outdir}/manifest.json`, JSON.stringify(manifest(browser, version), null, 2));
}

const version = /^version = "(.+)"/m.exec(readFileSync("Cargo.toml", "utf8"))?.[1];
if (!version) throw new Error("Cargo.toml has no version");
rmSync("dist", { recursive: true, force: true });
await Promise.all([buildExtension("chromium", version), buildExtension("firefox", version)]);
await buildPages("dist/www", "web", { index: "www" });
cpSync("extension/icons/icon.svg", "dist/www/icon.svg");
cpSync("www/demo", "dist/www/demo", { recursive: true });
