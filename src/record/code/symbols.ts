import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Language as Grammar, type Node, Parser } from "web-tree-sitter";
import type { CodeSymbol } from "./chunks.ts";
import type { Language } from "./languages.ts";

/** Source that makes a parser struggle is served by lines instead. */
const PARSE_TIMEOUT_MS = 5000;
// Finding a node's parent or its neighbour costs a walk from the root, so both are bounded.
const MAX_NESTING = 16;
const MAX_PREFACE_LINES = 100;

const FUNCTION_VALUE = /^(?:arrow_function|function_expression|generator_function|lambda)$/;
/** What may stand between a declaration and the block that holds it, and is part of its text. */
const WRAPPER =
  /^(?:export_statement|decorated_definition|expression_statement|(?:lexical|variable|ambient|type|const|var)_declaration|var_spec_list)$/;
const PREFACE = /comment|decorator|attribute/;
const HOLDS_METHODS = ["class", "impl", "interface", "module"];

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Parser>();

/** The declarations of a source file, in order, each after the one that holds it. */
export async function symbolsOf(text: string, { grammar, kinds }: Language): Promise<CodeSymbol[]> {
  const parser = await parserFor(grammar);
  const deadline = Date.now() + PARSE_TIMEOUT_MS;
  const tree = parser.parse(text, null, { progressCallback: () => Date.now() > deadline });
  if (!tree) {
    parser.reset();
    return [];
  }
  try {
    const symbols: CodeSymbol[] = [];
    const open: { symbol: CodeSymbol; endIndex: number }[] = [];
    for (const node of tree.rootNode.descendantsOfType(Object.keys(kinds))) {
      while ((open.at(-1)?.endIndex ?? Number.POSITIVE_INFINITY) <= node.startIndex) open.pop();
      if (Date.now() > deadline) return [];
      if (open.length >= MAX_NESTING) continue;
      const symbol = symbolOf(node, kinds[node.type] as string, open.at(-1)?.symbol, grammar);
      if (!symbol) continue;
      symbols.push(symbol);
      open.push({ symbol, endIndex: node.endIndex });
    }
    return symbols;
  } finally {
    tree.delete();
  }
}

function symbolOf(
  node: Node,
  declared: string,
  holder: CodeSymbol | undefined,
  grammar: string,
): CodeSymbol | undefined {
  const field = (...names: string[]): Node | undefined => {
    for (const name of names) {
      const child = node.childForFieldName(name);
      if (child) return child;
    }
    return undefined;
  };
  const isFunction = declared === "variable" && FUNCTION_VALUE.test(field("value", "right")?.type ?? "");
  // A variable that holds no function is a symbol only at the top of a file.
  if (declared === "variable" && !isFunction && (holder || !isAtTop(node))) return undefined;
  const written = field("name", "left", "key", "property", "type")?.text.replace(/<.*/s, "");
  const [, owner, name] =
    /^(?:(.*)(?:\.|::))?([#@$\p{L}_][$\p{L}\p{N}_]*[?!=]?)$/u.exec(written?.slice(0, 200) ?? "") ?? [];
  if (!name) return undefined;

  const receiver = /(\w+)(?:\[.*\])?\)$/.exec(field("receiver")?.text.slice(-200) ?? "")?.[1];
  const kind = isFunction ? "function" : declared;
  const isMethod =
    kind === "function" &&
    HOLDS_METHODS.includes(holder?.kind ?? "") &&
    (holder?.kind !== "module" || grammar === "ruby");
  const whole = withWrappers(node);
  return {
    name,
    owner: receiver ?? owner?.replace(/\.prototype$/, "") ?? holder?.name,
    kind: isMethod ? "method" : kind,
    start: firstRowOf(whole) + 1,
    end: lastRowOf(whole) + 1,
  };
}

function isAtTop(node: Node): boolean {
  let parent = node.parent;
  while (parent && WRAPPER.test(parent.type)) parent = parent.parent;
  return !parent?.parent;
}

/** A declaration with its `export` or its decorators, but not with others that share them. */
function withWrappers(node: Node): Node {
  const { parent } = node;
  const isOwn =
    parent &&
    WRAPPER.test(parent.type) &&
    (parent.namedChildCount === 1 || (!parent.type.endsWith("_declaration") && !parent.type.endsWith("_list")));
  return isOwn ? withWrappers(parent) : node;
}

/** The comments and attributes right above a declaration belong to it. */
function firstRowOf(node: Node): number {
  let row = node.startPosition.row;
  const highest = row - MAX_PREFACE_LINES;
  // The comment before the first statement of a body lies outside that body.
  let above = node.previousNamedSibling ?? node.parent?.previousNamedSibling;
  while (above && row > highest && PREFACE.test(above.type) && lastRowOf(above) >= row - 1) {
    const before = above.previousNamedSibling;
    if (before && lastRowOf(before) === above.startPosition.row) break;
    row = Math.min(row, above.startPosition.row);
    above = before;
  }
  return row;
}

function lastRowOf({ endPosition }: Node): number {
  return endPosition.column === 0 ? endPosition.row - 1 : endPosition.row;
}

async function parserFor(grammar: string): Promise<Parser> {
  const wasm = (name: string): Buffer => readFileSync(join(import.meta.dirname, "parsers", `${name}.wasm`));
  runtime ??= Parser.init({ wasmBinary: wasm("web-tree-sitter") });
  await runtime;
  const parser = parsers.get(grammar) ?? new Parser().setLanguage(await Grammar.load(wasm(`tree-sitter-${grammar}`)));
  parsers.set(grammar, parser);
  return parser;
}
