import { posix } from "node:path";
import { normalized } from "../../lib/text-file.ts";
import type { Dependency, Ecosystem } from "../dependencies/dependency.ts";
import { dependenciesIn, isManifest } from "../dependencies/manifests.ts";
import { fragmentReaderOf } from "./fragments.ts";
import { type CodeLine, codeLines, syntaxOf } from "./syntax.ts";

/** Something that a line puts to use, as opposed to mentioning it. */
export interface Use {
  /** A `service` is a container image, a connection string or a cloud resource; `code` is an identifier. */
  kind: "dependency" | "import" | "service" | "code";
  name: string;
  /** From 1. */
  line: number;
  ecosystem?: Ecosystem;
  version?: string;
  /** It is in a program's string, which may be an example or a test's input. */
  mayBeData?: boolean;
}

/** A whole file, or consecutive lines of one. */
export interface Passage {
  lines: string[];
  firstLine: number;
}

/** A file before and after a change. */
export interface Revision {
  path: string;
  renamedFrom?: string;
  before: Passage[];
  after: Passage[];
}

// Longer lines are minified code or data.
const MAX_LINE = 2000;

/** Each gives a name in its first group, and counts only where it starts outside a string. */
const IMPORTS = [
  /\b(?:from|import|require|require_once)\s{0,3}\(?\s{0,3}["'](?:package:|npm:|jsr:|node:|https:\/\/(?:esm\.sh|unpkg\.com|cdn\.jsdelivr\.net\/npm)\/)?(@?\w[^"'\s@]*)(?:@[^"'\s]*)?["']/g,
  /^\s*from\s+(\w[\w.]*)\s+import\b/g,
  /^\s*(?:pub |global )?(?:import(?: static)?|using|use|extern crate)\s+(?!type\b|crate\b|self\b|super\b)(\w[\w.:\\]*)\s*(?:$|[;*{]|as \w+\s*;?$|,[\w, ]*$)/g,
  /^\s*#include\s*<([\w./-]+)>/g,
];
const GO_IMPORT = /^\s*(?:import )?(?:[\w.]+ +)?"([a-z]+\.[a-z.]+\/[\w./-]+)"\s*$/;
const RESOURCE = /^\s*resource\s+"(\w+)"/;
const CONNECTION = /(?:["'`=]|^[\w -]*: )(?:jdbc:)?(?!http)([a-z][a-z0-9]+)(?:\+\w+)?:\/\//;
const PYTHON_IMPORTS = /(?:^|[;:])\s*import\s+([\w., ]+)/g;
/** What is called, built, extended or read from. */
const IDENTIFIER = /(?<![\w$])[A-Za-z_]\w{2,80}(?=\(|<\w|\.[A-Za-z_]|::)|(?<=\b(?:new|extends) |@)[A-Z]\w{2,80}/g;
const MEMBER = /(?<![\w$])[A-Z]\w{1,80}(?:\.|::)\w{2,80}/g;
const VARIABLE = /\b(?:env(?:iron)?(?:\.get)?|getenv)\W{1,3}([A-Z][A-Z0-9]*_\w+)/gi;
const SQL_CALL = /\b(?:SELECT|PERFORM|CALL) +(\w+)\(/g;

/** What a passage depends on, imports, connects to and calls. */
export async function usesIn(path: string, { lines, firstLine }: Passage): Promise<Use[]> {
  const readFragment = fragmentReaderOf(posix.basename(path));
  const declared = firstLine === 1 || !readFragment ? await dependenciesIn(path, lines.join("\n")) : undefined;
  const uses =
    declared?.map(useOf) ??
    (readFragment?.(lines) ?? []).flatMap((names, at) =>
      names.map((name): Use => ({ kind: "dependency", name, line: at + 1 })),
    );
  const isOnlyAList = isManifest(path) && !syntaxOf(path)?.isConfig;
  return [...uses, ...(isOnlyAList ? [] : usesInCode(path, lines))].map((use) => ({
    ...use,
    line: use.line + firstLine - 1,
  }));
}

export async function usesInAll(path: string, passages: Passage[]): Promise<Use[]> {
  return (await Promise.all(passages.map((passage) => usesIn(path, passage)))).flat();
}

export function linesOf(passages: Passage[]): string[] {
  return passages.flatMap(({ lines }) => lines);
}

export function wholeFile(text: string | undefined): Passage[] {
  return text ? [{ lines: normalized(text).split("\n"), firstLine: 1 }] : [];
}

export function useOf({ ecosystem, name, version, line }: Dependency): Use {
  return { kind: ecosystem === "image" ? "service" : "dependency", name, line, ecosystem, version };
}

function usesInCode(path: string, given: string[]): Use[] {
  const syntax = syntaxOf(path);
  if (!syntax) return [];
  const lines = given.map((line) => (line.length > MAX_LINE ? "" : line));
  const uses: Use[] = [];
  codeLines(lines, syntax).forEach((text, at) => {
    if (!text.withStrings.trim()) return;
    const add = (kind: Use["kind"], name: string | undefined): unknown =>
      name && uses.push({ kind, name, line: at + 1 });
    if (path.endsWith(".tf")) add("service", RESOURCE.exec(text.withStrings)?.[1]);
    const scheme = text.withStrings.includes("://") && CONNECTION.exec(text.withStrings)?.[1];
    if (scheme) uses.push({ kind: "service", name: scheme, line: at + 1, mayBeData: !syntax.isConfig });
    if (syntax.isConfig) return;
    const imports = path.endsWith(".go") ? (GO_IMPORT.exec(text.withStrings)?.slice(1) ?? []) : [];
    if (/import|from|require|us[ei]|extern|include/.test(text.code))
      imports.push(...IMPORTS.flatMap((pattern) => outsideStrings(pattern, text)));
    for (const [, list = ""] of path.endsWith(".py") ? text.code.matchAll(PYTHON_IMPORTS) : [])
      imports.push(...(list.match(/(?<=^|, *)[\w.]+/g) ?? []));
    for (const name of new Set(imports)) add("import", name);
    if (imports.length > 0) return;
    for (const pattern of [IDENTIFIER, MEMBER]) for (const name of text.code.match(pattern) ?? []) add("code", name);
    for (const name of outsideStrings(VARIABLE, text)) add("code", name);
    for (const [, name] of text.withStrings.matchAll(SQL_CALL)) add("code", name);
  });
  return uses;
}

function outsideStrings(pattern: RegExp, { withStrings, code }: CodeLine): string[] {
  const found = [...withStrings.matchAll(pattern)];
  return found.flatMap(({ 0: whole, 1: name = "", index }) => (code[index + whole.search(/\S/)] === " " ? [] : name));
}
