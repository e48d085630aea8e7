import { lstatSync, readFileSync, type Stats } from "node:fs";
import { hasCode, messageOf, PrecedentError } from "./errors.ts";
import { isUnsettled, stampOf } from "./file-stamp.ts";

export const MAX_FILE_BYTES = 16 * 1024 * 1024;

// The byte order mark is kept so that an edited file is written back as it was saved.
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function withoutBom(text: string): string {
  return text.startsWith("\uFEFF") ? text.slice(1) : text;
}

/** Text as parsers want it: no byte order mark, and `\n` between lines. */
export function normalized(text: string): string {
  return withoutBom(text).replace(/\r\n?/g, "\n");
}

/** Edits the normalized text, and gives the result the byte order mark and line endings of the original. */
export function editKeepingStyle(text: string, edit: (text: string) => string): string {
  const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  return mark + edit(normalized(text)).replaceAll("\n", /\r\n?|\n/.exec(text)?.[0] ?? "\n");
}

/** A file's text, or `undefined` if there is none. Fails with `unreadable`, calling the file `name`. */
export function readTextFile(file: string, name = file): string | undefined {
  return readChecked(file, name, decode);
}

function decode(file: string): string {
  return utf8.decode(readFileSync(file));
}

const remembered = new Map<string, { stamp: number; text: string }>();

/** For the few small files that a server asks for on every call. */
function decodeIfChanged(file: string, stats: Stats): string {
  const [known, stamp] = [remembered.get(file), isUnsettled(stats) ? undefined : stampOf(stats)];
  if (known && known.stamp === stamp) return known.text;
  const text = decode(file);
  if (stamp !== undefined) remembered.set(file, { stamp, text });
  return text;
}

function readChecked(file: string, name: string, read: (file: string, stats: Stats) => string): string | undefined {
  const unreadable = (reason: string, cause?: unknown): PrecedentError =>
    new PrecedentError("unreadable", `${name} cannot be read: ${reason}.`, { cause });
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isSymbolicLink()) throw unreadable("it is a symbolic link");
    if (!stats.isFile()) throw unreadable("it is not a file");
    if (stats.size > MAX_FILE_BYTES) throw unreadable(`it is larger than ${MAX_FILE_BYTES >> 20} MB`);
    return read(file, stats);
  } catch (error) {
    if (error instanceof PrecedentError) throw error;
    if (hasCode(error, "ENOENT", "ENOTDIR")) return undefined;
    if (hasCode(error, "ERR_ENCODING_INVALID_ENCODED_DATA")) throw unreadable("it is not saved as UTF-8", error);
    throw unreadable(messageOf(error), error);
  }
}

/** A JSON object from a file, or `undefined` if there is no file. Fails with `unreadable`. */
export function readJsonFile(file: string): Record<string, unknown> | undefined {
  const text = readChecked(file, file, decodeIfChanged);
  return text === undefined ? undefined : parseJsonObject(text, file);
}

export function parseJsonObject(text: string, name: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(withoutBom(text));
    if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
    throw new Error("it does not hold an object");
  } catch (cause) {
    throw new PrecedentError("unreadable", `${name} is not valid JSON: ${messageOf(cause)}.`, {
      guidance: "It was left as it is. Mend it by hand, or bring it back from a backup.",
      cause,
    });
  }
}
