import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { isTable, type KeyPath, type Syntax, type Table, unreadable } from "./config-text.ts";
import { appendParagraph, lineEnding, lineStart, nextLine, removeParagraph, splice } from "./lines.ts";

/** TOML, whose tables may be written with headers, with dotted keys or inline. Lists are replaced whole. */
export const toml: Syntax = {
  parse: (text) => getStaticTOMLValue(tree(text)) as Table,

  set(text, path, value) {
    const all = statements(text);
    const holder = all.findLast(({ node, key }) => node.type === "TOMLKeyValue" && startsWith(path, key));
    if (holder?.node.type === "TOMLKeyValue")
      return setWithin(text, holder.node.value, path.slice(holder.key.length), value);
    if (all.some(({ key }) => startsWith(key, path))) return toml.set(toml.remove(text, path), path, value);
    if (isTable(value)) return appendTable(text, path, value);

    const parent = path.slice(0, -1);
    const sibling = all.findLast(({ key, table }) => table && startsWith(key, parent) && startsWith(parent, table));
    if (!sibling && parent.length > 0) return appendTable(text, parent, { [path.at(-1) as string]: value });
    const eol = lineEnding(text);
    const line = assignment(path.slice(sibling?.table?.length), value);
    if (!sibling) return line + eol + text;
    const at = nextLine(text, (sibling.node.type === "TOMLTable" ? sibling.node.key : sibling.node).range[1]);
    return splice(text, at, at, text[at - 1] === "\n" ? line + eol : eol + line);
  },

  remove(text, path) {
    const node = statements(text).find(({ key }) => startsWith(key, path))?.node;
    return node ? toml.remove(cut(text, node), path) : text;
  },
};

/** A table header or an assignment, with its full key. `table` is the header that it is under, unless it is inline. */
interface Statement {
  node: AST.TOMLTable | AST.TOMLKeyValue;
  key: KeyPath;
  table?: KeyPath;
}

function tree(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw unreadable(`It is not valid TOML: ${error.message.toLowerCase()} on line ${error.lineNumber}.`);
  }
}

function statements(text: string): Statement[] {
  function walk(node: Statement["node"], prefix: KeyPath, table?: KeyPath): Statement[] {
    if (node.type === "TOMLTable") {
      const key = node.resolvedKey;
      return [{ node, key, table: key }, ...node.body.flatMap((inner) => walk(inner, key, key))];
    }
    const key = [...prefix, ...getStaticTOMLValue(node.key)];
    const inline = node.value.type === "TOMLInlineTable" ? node.value.body : [];
    return [{ node, key, table }, ...inline.flatMap((inner) => walk(inner, key))];
  }
  return tree(text).body[0].body.flatMap((node) => walk(node, [], []));
}

const startsWith = (path: KeyPath, prefix: KeyPath) => prefix.every((key, index) => path[index] === key);

function setWithin(text: string, node: AST.TOMLContentNode, rest: KeyPath, value: unknown): string {
  const [start, end] = node.range;
  if (rest.length === 0) return splice(text, start, end, inline(value));
  if (node.type !== "TOMLInlineTable") throw new TypeError("A TOML list can only be replaced whole.");
  const last = node.body.at(-1)?.range[1];
  const at = last ?? start + 1;
  return splice(text, at, at, (last ? ", " : "") + assignment(rest, value));
}

function cut(text: string, node: Statement["node"]): string {
  const [start, end] = node.range;
  if (node.type === "TOMLTable") return removeParagraph(text, start, end);
  if (node.parent.type !== "TOMLInlineTable") return splice(text, lineStart(text, start), nextLine(text, end));
  const { body, range } = node.parent;
  const [previous, next] = [body[body.indexOf(node) - 1], body[body.indexOf(node) + 1]];
  if (previous) return splice(text, previous.range[1], end);
  return next ? splice(text, start, next.range[0]) : splice(text, range[0], range[1], "{}");
}

function appendTable(text: string, path: KeyPath, table: Table): string {
  return appendParagraph(text, [`[${dotted(path)}]`, ...assignments(table)]);
}

/** A whole TOML document of top-level keys. */
export function tomlDocument(table: Table): string {
  return appendParagraph("", assignments(table));
}

const assignments = (table: Table) => Object.entries(table).map(([key, value]) => assignment([key], value));
const assignment = (path: KeyPath, value: unknown) => `${dotted(path)} = ${inline(value)}`;
const dotted = (path: KeyPath) => path.map((key) => (/^[\w-]+$/.test(`${key}`) ? key : inline(key))).join(".");

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (isTable(value)) return `{ ${assignments(value).join(", ")} }`;
  if (typeof value === "string" && value.endsWith("\n") && !/'''|[^\P{Cc}\n]/u.test(value)) return `'''\n${value}'''`;
  return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
}
