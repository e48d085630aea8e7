import { PrecedentError } from "../../../lib/errors.ts";

export type KeyPath = readonly (string | number)[];
export type Table = Record<string, unknown>;

/** A config language. Edits splice the text, so all that they do not name stays as it was written. */
export interface Syntax {
  parse(text: string): Table;
  /** Replaces or adds one value. What is missing on the way to it is created. */
  set(text: string, path: KeyPath, value: unknown): string;
  remove(text: string, path: KeyPath): string;
}

const BOM = "\uFEFF";

/** The text of a JSON or TOML config file, edited by key. An empty text is an empty config. */
export class ConfigText {
  readonly #syntax: Syntax;
  readonly #bom: string;
  #body: string;
  #values: Table;

  constructor(syntax: Syntax, text: string) {
    this.#syntax = syntax;
    this.#bom = text.startsWith(BOM) ? BOM : "";
    this.#body = text.slice(this.#bom.length);
    this.#values = syntax.parse(this.#body);
  }

  get text(): string {
    return this.#bom + this.#body;
  }

  get(path: KeyPath): unknown {
    let value: unknown = this.#values;
    for (const key of path) {
      if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
      value = (value as Table)[key];
    }
    return value;
  }

  /** The list at `path`, or an empty one if there is nothing there yet. */
  list(path: KeyPath): unknown[] {
    const value = this.get(path) ?? [];
    if (!Array.isArray(value)) throw wrongShape(path, "a list");
    return value;
  }

  set(path: KeyPath, value: unknown): this {
    if (JSON.stringify(this.get(path)) === JSON.stringify(value)) return this;
    path.forEach((key, depth) => {
      const holder = this.get(path.slice(0, depth));
      if (holder === undefined) return;
      if (typeof key === "string" && !isTable(holder)) throw wrongShape(path.slice(0, depth), "an object");
    });
    return this.#replace(this.#syntax.set(this.#body, path, value));
  }

  /** Sets each leaf of `value`, keeping the keys beside them. An undefined leaf is removed. */
  merge(path: KeyPath, value: unknown): this {
    if (value === undefined) return this.remove(path);
    if (!isTable(value) || !isTable(this.get(path))) return this.set(path, value);
    for (const [key, inner] of Object.entries(value)) this.merge([...path, key], inner);
    return this;
  }

  append(path: KeyPath, item: unknown): this {
    const { length } = this.list(path);
    return Array.isArray(this.get(path)) ? this.set([...path, length], item) : this.set(path, [item]);
  }

  /** Removes a value, and with it each container that held nothing else. */
  remove(path: KeyPath): this {
    if (this.get(path) === undefined) return this;
    this.#replace(this.#syntax.remove(this.#body, path));
    const parent = path.slice(0, -1);
    const left = this.get(parent);
    return parent.length > 0 && left !== undefined && Object.keys(left as object).length === 0
      ? this.remove(parent)
      : this;
  }

  #replace(body: string): this {
    this.#values = this.#syntax.parse(body);
    this.#body = body;
    return this;
  }
}

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function unreadable(reason: string): PrecedentError {
  return new PrecedentError("config_unreadable", reason, { guidance: "Mend the file and run this again." });
}

function wrongShape(path: KeyPath, expected: string): PrecedentError {
  return unreadable(`"${path.join(".")}" should be ${expected}.`);
}
