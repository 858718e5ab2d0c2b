// As much of WebAssembly's binary format as it takes to move functions between files.

export type Bytes = Uint8Array<ArrayBuffer>;

export const SECTION = { custom: 0, code: 10, data: 11 };

export class Reader {
  private at = 0;

  constructor(private readonly bytes: Bytes) {}

  /** An unsigned LEB128 number. A signed one is skipped as well. */
  number(): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++] ?? 0;
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Bytes that follow their length. */
  run(): Bytes {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  name(): string {
    return new TextDecoder().decode(this.run());
  }

  /** Items that follow their count. */
  list<Item>(item: () => Item): Item[] {
    return Array.from({ length: this.number() }, item);
  }

  /** The sections, or subsections, from here to the end. */
  sections(): Section[] {
    const sections: Section[] = [];
    while (this.at < this.bytes.length) sections.push({ id: this.number(), content: this.run() });
    return sections;
  }
}

export interface Section {
  id: number;
  content: Bytes;
}

export function number(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...number(value >>> 7)];
}

export function run(bytes: Bytes): ArrayLike<number>[] {
  return [number(bytes.length), bytes];
}

export function concat(parts: ArrayLike<number>[]): Bytes {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

const HEADER_BYTES = 8;

export class Module {
  sections: Section[];
  /** The code of each function that is not imported. */
  readonly bodies: Bytes[];
  private readonly header: Bytes;

  constructor(file: Bytes) {
    this.header = file.subarray(0, HEADER_BYTES);
    this.sections = new Reader(file.subarray(HEADER_BYTES)).sections();
    const code = new Reader(this.section(SECTION.code));
    this.bodies = code.list(() => code.run());
  }

  section(id: number): Bytes {
    const section = this.sections.find((section) => section.id === id);
    if (!section) throw new Error(`The module has no section ${id}.`);
    return section.content;
  }

  /** The module as a file, with `bodies` for its functions. */
  file(bodies = this.bodies): Bytes {
    const code = concat([number(bodies.length), ...bodies.flatMap(run)]);
    const parts = this.sections.flatMap(({ id, content }) => [
      [id],
      ...run(id === SECTION.code ? code : content),
    ]);
    return concat([this.header, ...parts]);
  }
}
