import { isMap, isNode, isScalar, type Pair, parseDocument, stringify } from "yaml";
import { messageOf, PrecedentError } from "./errors.ts";
import { type FrontMatterSplit, MAX_FRONT_MATTER, opensFrontMatter, splitFrontMatter } from "./markdown.ts";
import { editKeepingStyle } from "./text-file.ts";

/** A `Date` is written as a bare day; `undefined` leaves the key out. */
export type FieldValue = string | number | boolean | Date | string[] | null | undefined;

const NOTHING = /^(?:null|~|none|n\/a|)$/i;

/** Front matter as people type it: keys in any case, with hyphens or spaces, and every value read as text. */
export class Fields {
  readonly #values: Map<string, unknown>;

  constructor(values: Record<string, unknown>) {
    this.#values = new Map(Object.entries(values).map(([key, value]) => [canonicalKey(key), value]));
  }

  keys(): string[] {
    return [...this.#values.keys()];
  }

  text(key: string): string | undefined {
    return this.list(key)[0];
  }

  /** False where YAML has taken some of the value for keys of its own, which `list` leaves out. */
  isText(key: string): boolean {
    return [this.#values.get(key) ?? []].flat().every((value) => typeof value === "string");
  }

  /** A single value counts as a list of one. */
  list(key: string): string[] {
    const values = [this.#values.get(key)].flat().filter((value) => typeof value === "string");
    return values.map((value) => value.trim()).filter((value) => !NOTHING.test(value));
  }
}

/** Splits normalized text into its front matter, which may be absent, and the rest. */
export function readFrontMatter(text: string): { fields: Fields; body: string } {
  const block = locate(text);
  if (!block) return { fields: new Fields({}), body: text };
  const document = parse(block.yaml);
  try {
    return { fields: new Fields(document.toJS() ?? {}), body: block.body };
  } catch (error) {
    throw invalid(messageOf(error));
  }
}

export function writeFrontMatter(fields: Record<string, FieldValue>): string {
  return `---\n${Object.entries(fields)
    .map(([key, value]) => lineOf(key, value))
    .join("")}---\n`;
}

/** Sets these keys and leaves every other byte alone: comments, unknown keys, order and quoting. */
export function editFrontMatter(original: string, fields: Record<string, FieldValue>): string {
  return editKeepingStyle(original, (text) => {
    const block = locate(text);
    if (!block) return `${writeFrontMatter(fields)}\n${text}`;
    const { contents } = parse(block.yaml);
    const pairs: Pair[] = isMap(contents) ? contents.items : [];
    const edits = Object.entries(fields).map(([key, value]) => ({
      pair: pairs.find((item) => isScalar(item.key) && canonicalKey(String(item.key.value)) === key),
      line: lineOf(key, value),
    }));
    // From the last key to the first, so that the offsets of those still to come hold.
    const edited = pairs.reduceRight((text, pair) => {
      const edit = edits.find((one) => one.pair === pair);
      return edit ? withLine(text, pair, edit.line) : text;
    }, block.yaml);
    const yaml = edited + edits.map(({ pair, line }) => (pair ? "" : line)).join("");
    parse(yaml);
    return block.opening + yaml + block.closing + block.body;
  });
}

function withLine(yaml: string, pair: Pair, line: string): string {
  if (!isNode(pair.key) || !pair.key.range) return yaml + line;
  const start = pair.key.range[0];
  const valueEnd = (isNode(pair.value) && pair.value.range?.[1]) || pair.key.range[1];
  const end = start + yaml.slice(start, valueEnd).trimEnd().length;
  const rest = yaml.slice(end);
  return yaml.slice(0, start) + (line ? line.trimEnd() + rest : rest.replace(/^[ \t]*\n/, ""));
}

// YAML 1.1 quotes the most, so that no parser takes a string such as `no` or `12:30` for something else.
function lineOf(key: string, value: FieldValue): string {
  if (value === undefined) return "";
  if (value === null) return `${key}: null\n`;
  if (value instanceof Date) return `${key}: ${value.toISOString().slice(0, 10)}\n`;
  // Kept on one line, a value cannot be taken for Markdown.
  if (/[\n\r]/.test(String(value))) return `${key}: ${JSON.stringify(value)}\n`;
  return stringify({ [key]: value }, { version: "1.1", singleQuote: true, indentSeq: false, lineWidth: 0 });
}

function locate(text: string): FrontMatterSplit | undefined {
  const block = splitFrontMatter(text);
  if (block.head) return block;
  if (opensFrontMatter(text)) throw invalid(`no closing --- line within ${MAX_FRONT_MATTER >> 10} KB`);
  return undefined;
}

function parse(yaml: string): ReturnType<typeof parseDocument> {
  // Text copied from a web page may have a no-break space after a key. Offsets stay as they are.
  const spaced = yaml.replace(/^([\w -]+:)\u00a0/gm, "$1 ");
  const document = parseDocument(spaced, { schema: "failsafe", prettyErrors: false, logLevel: "error" });
  const [error] = document.errors;
  if (error) throw invalid(`${error.message} on line ${yaml.slice(0, error.pos[0]).split("\n").length + 1}`);
  if (document.contents !== null && !isMap(document.contents)) throw invalid("it is not a list of `key: value` lines");
  return document;
}

function invalid(reason: string): PrecedentError {
  return new PrecedentError("unreadable", `The front matter is not valid: ${reason}.`);
}

/** Camel case is left alone: beside our `created_at`, a `createdAt` is another tool's key. */
export function canonicalKey(key: string): string {
  return key
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}
