// Which functions each export can reach, by a call or through a pointer. The linker's own records tell:
// https://github.com/WebAssembly/tool-conventions/blob/main/Linking.md

import { type Bytes, Reader, SECTION } from "../binary";
import { type NamedModule, subsection } from "./named-module";

const KIND = { function: 0, data: 1, section: 3 };
const [UNDEFINED, EXPLICIT_NAME] = [0x10, 0x40];
const SYMBOL_TABLE = 8;
/** The one type of relocation that names no symbol, and those that end in an addend. */
const TYPE_INDEX = 6;
const WITH_ADDEND = new Set([3, 4, 5, 8, 9, 11, 14, 15, 16, 17, 21, 22, 23, 25]);

/** A function, or a piece of data. */
export interface Defined {
  name: string;
  /** Its code or data, as a view of the module's file. */
  bytes: Bytes;
  uses: Defined[];
}

function segmentsOf(module: NamedModule): Bytes[] {
  const data = new Reader(module.section(SECTION.data));
  return data.list(() => {
    // Flags, `i32.const`, the address and `end`.
    for (let skipped = 0; skipped < 4; skipped++) data.number();
    return data.run();
  });
}

function symbolsOf(module: NamedModule): (Defined | undefined)[] {
  const [linking] = module.customSections("linking");
  const _version = linking?.number();
  const [table, segments] = [subsection(linking, SYMBOL_TABLE), segmentsOf(module)];
  return table.list(() => {
    const [kind, flags] = [table.number(), table.number()];
    if (kind === KIND.data) {
      const name = table.name();
      if (flags & UNDEFINED) return undefined;
      const [segment, offset, size] = [segments[table.number()], table.number(), table.number()];
      return segment && { name, bytes: segment.subarray(offset, offset + size), uses: [] };
    }
    const bytes = module.bodies[table.number() - module.imported];
    const name = kind !== KIND.section && (!(flags & UNDEFINED) || flags & EXPLICIT_NAME) ? table.name() : "";
    return kind === KIND.function && bytes ? { name, bytes, uses: [] } : undefined;
  });
}

/** For each place in the file that names a symbol, that symbol's index. */
function mentionsIn(module: NamedModule): Map<number, number> {
  const mentions = new Map<number, number>();
  for (const relocations of module.customSections("reloc.")) {
    const start = module.sections[relocations.number()]?.content.byteOffset ?? Number.NaN;
    for (let left = relocations.number(); left > 0; left--) {
      const [type, offset, symbol] = [relocations.number(), relocations.number(), relocations.number()];
      if (WITH_ADDEND.has(type)) relocations.number();
      if (type !== TYPE_INDEX) mentions.set(start + offset, symbol);
    }
  }
  return mentions;
}

/** Takes the linker's output. */
export function definedIn(module: NamedModule): Defined[] {
  const [symbols, mentions] = [symbolsOf(module), mentionsIn(module)];
  const defined = symbols.filter((symbol) => symbol !== undefined);
  for (const { bytes, uses } of defined) {
    for (let at = bytes.byteOffset; at < bytes.byteOffset + bytes.length; at++) {
      const mentioned = symbols[mentions.get(at) ?? symbols.length];
      if (mentioned) uses.push(mentioned);
    }
  }
  return defined;
}

/** The names of all that these exports reach, as wasm-bindgen leaves them. */
export function reach(defined: Defined[], exports: string[]): Set<string> {
  // It grows while it is read.
  const reached = new Set(defined.filter(({ name }) => exports.includes(name)));
  for (const { uses } of reached) for (const used of uses) reached.add(used);
  // Identical functions are one, under several names.
  const starts = new Set(Array.from(reached, ({ bytes }) => bytes.byteOffset));
  const names = defined.filter(({ bytes }) => starts.has(bytes.byteOffset)).map(({ name }) => name);
  return new Set(names.map((name) => name.replace(/_[0-9a-f]{16}$/, "")));
}
