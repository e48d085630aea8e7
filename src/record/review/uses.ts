import { posix } from "node:path";
import { manifestReaderOf } from "./manifests.ts";
import { type CodeLine, codeLines, syntaxOf } from "./syntax.ts";

/** Something that a line puts to use, as opposed to mentioning it. */
export interface Use {
  /** A `service` is a container image, a connection string or a cloud resource; `code` is an identifier. */
  kind: "dependency" | "import" | "service" | "code";
  name: string;
  /** Its index among the lines. */
  line: number;
}

// Longer lines are minified code or data.
const MAX_LINE = 2000;

/** Each gives a name in its first group, and counts only where it starts outside a string. */
const IMPORTS = [
  /\b(?:from|import|require|require_once)\s{0,3}\(?\s{0,3}["'](?:package:|npm:|node:)?([@\w][^"'\s]*)["']/g,
  /^\s*from\s+(\w[\w.]*)\s+import\b/g,
  /^\s*(?:pub |global )?(?:import(?: static)?|using|use|extern crate)\s+(?!type\b|crate\b|self\b|super\b)(\w[\w.:\\]*)\s*(?:$|[;*{]|as \w+\s*;?$|,[\w, ]*$)/g,
  /^\s*#include\s*<([\w./-]+)>/g,
];
const GO_IMPORT = /^\s*(?:import )?(?:[\w.]+ +)?"([a-z]+\.[a-z.]+\/[\w./-]+)"\s*$/;
const SERVICES = [
  /^\s*(?:- )?(?:image|uses):\s*["']?([a-z][\w./-]*)/,
  /^FROM\s+(?:--\S+\s+)?([a-z][\w./-]*)/,
  /^\s*resource\s+"(\w+)"/,
];
const CONNECTION = /(?:["'`=]|^[\w -]*: )(?:jdbc:)?(?!http)([a-z][a-z0-9]+)(?:\+\w+)?:\/\//;
const INSTALL =
  /(?:^\s*(?:- )?(?:(?:RUN|run:) +)?|&& *)(?:sudo )?(?:(?:npm|pnpm|yarn|pip3?|uv|poetry|cargo|gem|go|apt|apt-get|apk|brew) +(?:install|add|get|i) |(?=npx |uvx ))((?:npx|uvx) \S+|[^&;|]+)/;
/** What is called, built, extended or read from. */
const IDENTIFIER = /(?<![\w$])[A-Za-z_]\w{2,80}(?=\(|<\w|\.[A-Za-z_]|::)|(?<=\b(?:new|extends) |@)[A-Z]\w{2,80}/g;
const VARIABLE = /\b(?:env(?:iron)?(?:\.get)?|getenv)\W{1,3}([A-Z][A-Z0-9]*_\w+)/gi;
const SQL_CALL = /\b(?:SELECT|PERFORM|CALL) +(\w+)\(/g;

/** What consecutive lines of a file depend on, import, connect to and call. */
export function usesIn(path: string, given: string[]): Use[] {
  const lines = given.map((line) => (line.length > MAX_LINE && !path.endsWith(".json") ? "" : line));
  const readManifest = manifestReaderOf(posix.basename(path));
  if (readManifest)
    return readManifest(lines).flatMap((names, line) => names.map((name): Use => ({ kind: "dependency", name, line })));
  const syntax = syntaxOf(path);
  if (!syntax) return [];
  const uses: Use[] = [];
  codeLines(lines, syntax).forEach((text, line) => {
    if (!text.withStrings.trim()) return;
    const add = (kind: Use["kind"], name: string | undefined): unknown => name && uses.push({ kind, name, line });
    for (const pattern of syntax.isConfig || path.endsWith(".tf") ? SERVICES : [])
      add("service", pattern.exec(text.withStrings)?.[1]);
    if (text.withStrings.includes("://")) add("service", CONNECTION.exec(text.withStrings)?.[1]);
    if (syntax.isConfig) {
      for (const word of INSTALL.exec(text.withStrings)?.[1]?.split(/\s+/) ?? [])
        add("dependency", /^["']?(@?\w[\w./-]*)/.exec(word)?.[1]);
      return;
    }
    const imports = path.endsWith(".go") ? (GO_IMPORT.exec(text.withStrings)?.slice(1) ?? []) : [];
    if (/import|from|require|us[ei]|extern|include/.test(text.code))
      imports.push(...IMPORTS.flatMap((pattern) => outsideStrings(pattern, text)));
    for (const name of imports) add("import", name);
    for (const name of text.code.match(IDENTIFIER) ?? []) add("code", name);
    for (const name of outsideStrings(VARIABLE, text)) add("code", name);
    for (const [, name] of text.withStrings.matchAll(SQL_CALL)) add("code", name);
  });
  return uses;
}

function outsideStrings(pattern: RegExp, { withStrings, code }: CodeLine): string[] {
  const found = [...withStrings.matchAll(pattern)];
  return found.flatMap(({ 0: whole, 1: name = "", index }) => (code[index + whole.search(/\S/)] === " " ? [] : name));
}
