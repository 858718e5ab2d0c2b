// From the linker's module to the bindings, the whole module for the web checker, and the extension's two parts.
// Takes the module's path and its Cargo profile.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { TRAP, tabsCode } from "../parts";
import { byLikeness } from "./likeness";
import { NamedModule } from "./named-module";
import { type Defined, definedIn, reach } from "./reach";

const OUT = "extension/core/generated";
const [WHOLE, BOUND] = [`${OUT}/unbang.wasm`, `${OUT}/unbang_bg.wasm`];

/** What the popup and the background script call, and what the bindings need to pass values. */
const FOR_THE_POPUP =
  /^(advise|glossary_|hrefsToHighlight_|report(Csv|Json|Markdown)_|__externref_|__wbindgen_(malloc|realloc|free|exn_store)$)/;
const ONLY_FOR_THE_WEB = /^(addressForms|checkBlobs|deployFirst|mayHoldPages)_/;
const PANICS = /4core(9panicking|.*(slice_index_fail|slice_error_fail|unwrap_failed|expect_failed))/;

/** Where a function goes. They sort in this order, and each may call those before it. */
type Part = "popup" | "tabs" | "web";

/** A place in the source: a file's name, its length, a line and a column. */
function isSourcePlace({ bytes, uses: [file] }: Defined): boolean {
  return bytes.length === 16 && /\.rs\0$/.test(new TextDecoder().decode(file?.bytes));
}

/** In a browser a panic is a trap that shows no message, so what words one can go. */
function silencePanics(module: NamedModule, defined: Defined[]): void {
  for (const place of defined.filter(isSourcePlace))
    for (const { bytes } of [place, ...place.uses]) bytes.fill(0);
  for (const { name, place } of module.functions()) if (PANICS.test(name)) module.bodies[place] = TRAP;
}

function partsOf({ exports }: NamedModule, defined: Defined[]): (name: string) => Part {
  const reachOf = (isRoot: (name: string) => boolean): Set<string> => reach(defined, exports.filter(isRoot));
  const popup = reachOf((name) => FOR_THE_POPUP.test(name));
  const tabs = reachOf((name) => !ONLY_FOR_THE_WEB.test(name));
  const web = reachOf(() => true);
  // A function that the linker did not know of is the bindings' own.
  return (name) => (popup.has(name) || !web.has(name) ? "popup" : tabs.has(name) ? "tabs" : "web");
}

function bind(module: NamedModule): NamedModule {
  module.dropSections(/^(linking|reloc\.)/);
  writeFileSync(WHOLE, module.file());
  const options = ["--target", "web", "--omit-default-module-path", "--no-demangle", "--out-dir", OUT];
  execFileSync("wasm-bindgen", [...options, WHOLE], { stdio: "inherit" });
  return new NamedModule(BOUND);
}

/** Of two identical functions wasm-opt keeps the first, so the order also keeps each in a part that may be called. */
function optimize(module: NamedModule): NamedModule {
  writeFileSync(BOUND, module.file());
  const sort = "--reorder-functions-by-name";
  // With its inlining the module is slower, and zips larger.
  const options = [sort, "-O2", "--skip-pass=inlining-optimizing", sort, "--debuginfo"];
  execFileSync("wasm-opt", [...options, BOUND, "-o", BOUND], { stdio: "inherit" });
  return new NamedModule(BOUND);
}

const [path = "", profile] = process.argv.slice(2);
const isRelease = profile === "wasm";
mkdirSync(OUT, { recursive: true });
const linked = new NamedModule(path);
const defined = definedIn(linked);
const partOf = partsOf(linked, defined);
silencePanics(linked, defined);

const bound = bind(linked);
const names: string[] = [];
for (const part of ["popup", "tabs", "web"] satisfies Part[]) {
  const functions = bound.functions().filter(({ name }) => partOf(name) === part);
  for (const [rank, { place }] of (isRelease ? byLikeness(functions) : functions).entries())
    names[place] = part + String(rank).padStart(6, "0");
}
bound.rename(names);

const module = isRelease ? optimize(bound) : bound;
const functions = module.functions();
module.dropSections(/^/);
writeFileSync(WHOLE, module.file());
const popupBodies = functions.map(({ name, body }) => (/^(tabs|web)/.test(name) ? TRAP : body));
writeFileSync(`${OUT}/popup.wasm`, module.file(popupBodies));
writeFileSync(`${OUT}/tabs.code`, tabsCode(functions.filter(({ name }) => name.startsWith("tabs"))));
