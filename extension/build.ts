// Bundles the extension for each browser, and the web checker, into dist/.

import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { initSync, pageByteLimit, routerProbe } from "./core/generated/unbang";
import { type Browser, manifest } from "./manifest";

const GENERATED = "extension/core/generated";

function entriesIn(folder: string): Record<string, string> {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return Object.fromEntries(names.map((name) => [name.replace(/\.ts$/, ""), `${folder}/${name}`]));
}

/** Scripts that cannot be modules. */
const SCRIPTS: Record<string, string> = {
  background: "extension/background.ts",
  content: "extension/content/main.ts",
  ...entriesIn("extension/injected"),
};

/** The popup's first script loads the rest of it, and must not hold it. */
const POPUP_APART: Plugin = {
  name: "popup apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/main$/ }, () => ({ path: "./popup.js", external: true })),
};

initSync({ module: readFileSync(`${GENERATED}/unbang.wasm`) });

async function bundle(outdir: string, browser: typeof BROWSER, options: BuildOptions): Promise<Metafile> {
  const { metafile } = await build({
    outdir,
    bundle: true,
    minify: true,
    target: "es2023",
    charset: "utf8",
    logLevel: "warning",
    define: { BROWSER: JSON.stringify(browser), PAGE_BYTE_LIMIT: String(pageByteLimit()) },
    ...options,
    metafile: true,
  });
  return metafile;
}

/** Each folder has an index.html and a main.tsx, which become NAME.html and NAME.js. They share their common code. */
async function buildPages(
  outdir: string,
  browser: typeof BROWSER,
  pages: Record<string, string>,
): Promise<void> {
  const entries = Object.entries(pages);
  const entryPoints = entries.map(([name, folder]) => ({ in: `${folder}/main.tsx`, out: name }));
  const { outputs } = await bundle(outdir, browser, { entryPoints, format: "esm", splitting: true });
  for (const [name, folder] of entries) {
    const chunks = outputs[`${outdir}/${name}.js`]?.imports ?? [];
    const preloads = chunks.map(({ path }) => `<link rel="modulepreload" href="${basename(path)}">`).join("");
    const html = readFileSync(`${folder}/index.html`, "utf8");
    writeFileSync(`${outdir}/${name}.html`, html.replace("</head>", `${preloads}</head>`));
  }
}

async function buildExtension(browser: Browser, version: string): Promise<void> {
  const outdir = `dist/${browser}`;
  await buildPages(outdir, browser, { popup: "extension/popup", ...entriesIn("extension/report") });
  await bundle(outdir, browser, {
    entryPoints: { "popup-call": "extension/popup/call.ts" },
    format: "esm",
    plugins: [POPUP_APART],
  });
  await bundle(outdir, browser, { entryPoints: SCRIPTS, format: "iife" });
  for (const part of ["popup.wasm", "tabs.code"]) cpSync(`${GENERATED}/${part}`, `${outdir}/${part}`);
  writeFileSync(`${outdir}/router-probe.js`, routerProbe());
  cpSync("extension/icons", `${outdir}/icons`, { recursive: true });
  writeFileSync(`${outdir}/manifest.json`, JSON.stringify(manifest(browser, version), null, 2));
}

const version = /^version = "(.+)"/m.exec(readFileSync("Cargo.toml", "utf8"))?.[1];
if (!version) throw new Error("Cargo.toml has no version");
rmSync("dist", { recursive: true, force: true });
await Promise.all([buildExtension("chromium", version), buildExtension("firefox", version)]);
await buildPages("dist/www", "web", { index: "www" });
cpSync(`${GENERATED}/unbang.wasm`, "dist/www/unbang.wasm");
cpSync("extension/icons/icon.svg", "dist/www/icon.svg");
cpSync("www/demo", "dist/www/demo", { recursive: true });
