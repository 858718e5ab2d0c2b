import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const APPS = fileURLToPath(new URL(".", import.meta.url));
export const LIBRARIES = join(APPS, "node_modules");

/** Builds `project` into the folder `out`: its `public` folder and a bundle, or else its files as they are. */
export async function buildApp(project, out, alias = {}) {
  rmSync(out, { recursive: true, force: true });
  if (!existsSync(join(project, "src"))) return cpSync(project, out, { recursive: true });
  cpSync(join(project, "public"), out, { recursive: true });
  const main = readdirSync(join(project, "src")).find((name) => name.startsWith("main."));
  await build({
    absWorkingDir: APPS,
    entryPoints: [join(project, "src", main)],
    outfile: join(out, "bundle.js"),
    nodePaths: [LIBRARIES],
    alias,
    bundle: true,
    jsx: "automatic",
    jsxImportSource: "react",
    tsconfigRaw: {},
    define: { "process.env.NODE_ENV": '"production"', global: "window" },
    logLevel: "error",
  });
}
