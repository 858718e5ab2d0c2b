// A module in a file, with the names that its functions have there.

import { readFileSync } from "node:fs";
import { type Bytes, concat, Module, number, Reader, run, SECTION } from "../binary";

const FUNCTION_NAMES = 1;

export interface NamedFunction {
  name: string;
  /** Among the module's own functions. */
  place: number;
  body: Bytes;
}

export function subsection(reader: Reader | undefined, id: number): Reader {
  const found = reader?.sections().find((section) => section.id === id);
  if (!found) throw new Error("The module lacks its names or its symbols.");
  return new Reader(found.content);
}

export class NamedModule extends Module {
  /** How many functions it imports. They are numbered before its own. */
  readonly imported: number;
  readonly exports: string[];
  private names: string[];

  constructor(path: string) {
    const file = new Uint8Array(readFileSync(path));
    super(file);
    const compiled = new WebAssembly.Module(file);
    this.imported = WebAssembly.Module.imports(compiled).filter(({ kind }) => kind === "function").length;
    this.exports = WebAssembly.Module.exports(compiled).map(({ name }) => name);
    const table = subsection(this.customSections("name")[0], FUNCTION_NAMES);
    const names = new Map(table.list(() => [table.number() - this.imported, table.name()] as const));
    this.names = this.bodies.map((_, place) => names.get(place) ?? "");
  }

  functions(): NamedFunction[] {
    return this.bodies.map((body, place) => ({ name: this.names[place] ?? "", place, body }));
  }

  /** Takes a name for each place. */
  rename(names: string[]): void {
    const text = (name: string): ArrayLike<number>[] => run(new TextEncoder().encode(name));
    const entries = names.flatMap((name, place) => [number(this.imported + place), ...text(name)]);
    const content = concat([
      ...text("name"),
      [FUNCTION_NAMES],
      ...run(concat([number(names.length), ...entries])),
    ]);
    this.dropSections(/^name$/);
    this.sections.push({ id: SECTION.custom, content });
    this.names = names;
  }

  /** Those whose name starts with `start`, each read up to its content. */
  customSections(start: string): Reader[] {
    const readers = this.sections
      .filter(({ id }) => id === SECTION.custom)
      .map(({ content }) => new Reader(content));
    return readers.filter((reader) => reader.name().startsWith(start));
  }

  dropSections(names: RegExp): void {
    this.sections = this.sections.filter(
      ({ id, content }) => id !== SECTION.custom || !names.test(new Reader(content).name()),
    );
  }
}
