import { createScanner, getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { isTable, type KeyPath, type Syntax, unreadable } from "./config-text.ts";
import { lineEnding, lineStart, nextLine, splice } from "./lines.ts";

// jsonc-parser's own `modify` reformats the lines beside an edit and drops comments next to a removed value.

/** JSON, with comments and trailing commas. */
export const json: Syntax = {
  parse(text) {
    const value = valuesIn(text);
    if (!isTable(value)) throw unreadable("It should hold a JSON object.");
    return value;
  },

  set(text, path, value) {
    const root = tree(text);
    if (!root) {
      const eol = lineEnding(text);
      return json.set(`${text}${text === "" || text.endsWith("\n") ? "" : eol}{}${eol}`, path, value);
    }
    let node = root;
    for (const [depth, key] of path.entries()) {
      const member = memberOf(node, key);
      if (!member) return insert(text, node, key, nest(path.slice(depth + 1), value));
      node = valueIn(member);
    }
    return splice(text, node.offset, endOf(node), print(text, value, indentOf(text, node.parent ?? node, node)));
  },

  remove(text, path) {
    let member = tree(text);
    for (const key of path) member = member && memberOf(valueIn(member), key);
    return member ? removeMember(text, member) : text;
  },
};

/** Claude Code's own file is plain JSON and runs to megabytes, which the built-in parser reads ten times as fast. */
function valuesIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const root = tree(text);
    return root ? getNodeValue(root) : {};
  }
}

function tree(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return root;
  const line = text.slice(0, error.offset).split("\n").length;
  const fault = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
  throw unreadable(`It is not valid JSON: ${fault.toLowerCase()} on line ${line}.`);
}

const endOf = (node: Node) => node.offset + node.length;
const valueIn = (member: Node) => (member.type === "property" ? (member.children?.[1] as Node) : member);

/** Of two equal keys the last one counts, as in `JSON.parse`. */
function memberOf({ children = [] }: Node, key: string | number): Node | undefined {
  return typeof key === "number" ? children[key] : children.findLast((member) => member.children?.[0]?.value === key);
}

function nest(path: KeyPath, value: unknown): unknown {
  return path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);
}

const indentUnit = (text: string) => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
const marginAt = (text: string, offset: number) =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? "";

/** The indentation of a container's members, or nothing if they share a line with its opening bracket. */
function indentOf(text: string, holder: Node, member: Node | undefined): string | undefined {
  if (holder.type === "property") return indentOf(text, holder.parent as Node, holder);
  if (!member) return marginAt(text, holder.offset) + indentUnit(text);
  return lineStart(text, member.offset) > holder.offset ? marginAt(text, member.offset) : undefined;
}

function print(text: string, value: unknown, indent: string | undefined): string {
  if (indent === undefined) return JSON.stringify(value);
  return JSON.stringify(value, null, indentUnit(text)).replaceAll("\n", lineEnding(text) + indent);
}

/** Where the comma after a member is, if it has one. */
function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function insert(text: string, holder: Node, key: string | number, value: unknown): string {
  const last = holder.children?.at(-1);
  const indent = indentOf(text, holder, last);
  const eol = lineEnding(text);
  const name = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
  const member = (indent === undefined ? " " : eol + indent) + name + print(text, value, indent);
  const close = endOf(holder) - 1;
  const afterComments = text.slice(0, close).trimEnd().length;
  if (!last) {
    const closesOnOwnLine = lineStart(text, close) > afterComments;
    return splice(text, afterComments, afterComments, member + (closesOnOwnLine ? "" : eol + marginAt(text, close)));
  }
  if (indent === undefined) return splice(text, endOf(last), endOf(last), `,${member}`);
  if (commaAfter(text, last) !== undefined) return splice(text, afterComments, afterComments, `${member},`);
  return splice(splice(text, afterComments, afterComments, member), endOf(last), endOf(last), ",");
}

function removeMember(text: string, member: Node): string {
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(text, member) ?? (previous && commaAfter(text, previous));
  // Both cuts are made back to front, so that the offsets hold.
  const commaFollows = comma !== undefined && comma > member.offset;
  let rest = commaFollows ? splice(text, comma, comma + 1) : text;
  const before = rest.slice(lineStart(rest, member.offset), member.offset);
  const after = rest.slice(endOf(member), nextLine(rest, endOf(member)));
  if (before.trim() !== "") rest = splice(rest, member.offset - before.length + before.trimEnd().length, endOf(member));
  else if (after.trim() !== "") rest = splice(rest, member.offset, endOf(member));
  else rest = splice(rest, member.offset - before.length, endOf(member) + after.length);
  return comma === undefined || commaFollows ? rest : splice(rest, comma, comma + 1);
}
