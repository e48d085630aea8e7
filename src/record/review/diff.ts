import { stripVTControlCharacters } from "node:util";
import { Refusal } from "../../lib/errors.ts";
import { normalized, withoutBom } from "../../lib/text-file.ts";

export interface DiffLine {
  sign: "+" | "-" | " ";
  text: string;
  /** In the new file. */
  number: number;
}

export interface FileChange {
  /** From the top of the git working tree. For a removed file, where it was. */
  path: string;
  renamedFrom?: string;
  /** No file was at this path before: it is created, moved or copied there. */
  isNew?: boolean;
  /** Runs of lines. A binary file has none. */
  hunks: DiffLine[][];
}

const HUNK = /^(@{2,9}) (?:-[\d,]+ )+\+(\d+)(?:,(\d+))? @@/;
const MAX_PREFIX = 40;
const QUOTED = '"(?:[^"\\\\]|\\\\.)*"';
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Reads the output of `git diff`, `git show`, `git format-patch` or `diff -u`. Wrong counts in hunks are borne with. */
export function parseDiff(given: string): FileChange[] {
  const isColoured = given.includes("\x1b[") && /^.\[[\d;]*m(?:diff |--- |@@ )/m.test(given);
  // Git counts lines by their line feeds, so a lone carriage return ends one only in a text that has none.
  const lines = withoutBom(isColoured ? stripVTControlCharacters(given) : given).split(
    given.includes("\n") ? /\r?\n/ : "\r",
  );
  const files: FileChange[] = [];
  /** A file whose `diff --git` line has been read, and none of its hunks. */
  let opened: FileChange | undefined;
  const open = (path: string): FileChange => files[files.push({ path, hunks: [] }) - 1] as FileChange;
  const namesFileAt = (at: number): boolean =>
    Boolean(lines[at]?.startsWith("--- ") && lines[at + 1]?.startsWith("+++ ") && lines[at + 2]?.startsWith("@@"));

  for (let at = 0; at < lines.length; at++) {
    const line = (lines[at] as string).trimEnd();
    if (/^diff --(?:git|cc) /.test(line)) opened = open(pathInHeader(line));
    else if (opened && line.startsWith("rename from ")) opened.renamedFrom = unquoted(line.slice(12));
    else if (opened && /^(?:rename|copy) to /.test(line))
      Object.assign(opened, { path: unquoted(line.replace(/^\w+ to /, "")), isNew: true });
    else if (opened && line.startsWith("new file mode ")) opened.isNew = true;
    else if (namesFileAt(at)) {
      const [before = "", after = ""] = [line, lines[++at] ?? ""].map((one) =>
        unquoted(one.slice(4).replace(/\t.*/, "").trimEnd()),
      );
      opened ??= open(
        sharedPath(before, after) ?? (after === "/dev/null" ? before : after).replace(/^(?:[ab]|\.)\//, ""),
      );
      if (before === "/dev/null") opened.isNew = true;
    } else if (line.startsWith("@@") && files.length > 0) {
      opened = undefined;
      const [, marks = "@@", first = "1", count = "1"] = HUNK.exec(line) ?? [];
      const hunk: DiffLine[] = [];
      files.at(-1)?.hunks.push(hunk);
      const columns = marks.length - 1;
      for (let number = Number(first); at + 1 < lines.length; at++) {
        const next = lines[at + 1] as string;
        const isOverdue = number >= Number(first) + Number(count);
        if (next[0] === "\\") continue;
        if (!/^[-+ ]|^$/.test(next) || (isOverdue && next === "-- ")) break;
        if (namesFileAt(at + 1)) break;
        const signs = next.slice(0, columns);
        const sign = signs.includes("-") ? "-" : signs.includes("+") ? "+" : " ";
        hunk.push({ sign, text: withoutBom(next.slice(columns)), number });
        if (sign !== "-") number++;
      }
    }
  }
  if (files.length > 0 || !given.trim()) return files;
  throw new Refusal("not_a_diff", "The text is not a unified diff: it names no file.", {
    guidance: "Pass the output of `git diff`, with its --- and +++ lines.",
  });
}

/** A file that is new as a whole. */
export function addedFile(path: string, text: string): FileChange {
  const lines = normalized(text).split("\n");
  return { path, isNew: true, hunks: [lines.map((line, index) => ({ sign: "+", text: line, number: index + 1 }))] };
}

/** A submodule's change, as the repository around it names it. */
export function movedInto(folder: string, change: FileChange): FileChange {
  const { path, renamedFrom } = change;
  return { ...change, path: `${folder}/${path}`, renamedFrom: renamedFrom && `${folder}/${renamedFrom}` };
}

/** `diff --git a/x b/x` holds one path twice, perhaps with spaces in it. A rename's paths follow on lines of their own. */
function pathInHeader(line: string): string {
  const names = line.replace(/^diff --\w+ /, "");
  if (line.startsWith("diff --cc")) return unquoted(names);
  // The two prefixes may differ in length, so the space between the paths is only near the middle.
  const middle = names.length >> 1;
  for (let at = Math.max(0, middle - MAX_PREFIX); at <= middle + MAX_PREFIX; at++) {
    if (names[at] !== " ") continue;
    const [before, after] = [unquoted(names.slice(0, at)), unquoted(names.slice(at + 1))];
    const path = before === after ? after : sharedPath(before, after);
    if (path) return path;
  }
  return unquoted(names.slice(names.search(/ "?b\//) + 1)).replace(/^b\//, "");
}

/** The path in `a/x` and `b/x`, or in `old/x` and `new/x`: two that differ in their first folder and nothing else. */
function sharedPath(before: string, after: string): string | undefined {
  const [first, second] = [before, after].map((path) => /^[^/]+\/(.+)/s.exec(path)?.[1]);
  return before !== after && first === second ? first : undefined;
}

/** Git writes an unusual path as a C string, with its bytes in octal. */
function unquoted(path: string): string {
  if (!new RegExp(`^${QUOTED}$`).test(path)) return path;
  const bytes = Buffer.from(path.slice(1, -1))
    .toString("latin1")
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, "latin1").toString();
}
