import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import type { Tree } from "../tree.ts";

const CHILDREN = new WeakMap<Tree, Map<string, Tree>>();

export function treeOf(text: string): Tree | undefined {
  const root: Tree = { key: "", line: 1, children: [] };
  try {
    for (const node of parseTOML(text, { tomlVersion: "1.1" }).body[0].body) {
      if (node.type === "TOMLKeyValue") assign(root, node);
      else {
        const table = reach(root, node.resolvedKey.map(String), node);
        for (const pair of node.body) assign(table, pair);
      }
    }
    return root;
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
}

function reach(from: Tree, keys: string[], { loc }: AST.TOMLNode): Tree {
  return keys.reduce((parent, key) => {
    const byKey = CHILDREN.get(parent) ?? new Map<string, Tree>();
    const child = byKey.get(key) ?? { key, line: loc.start.line, children: [] };
    if (!byKey.has(key)) parent.children.push(child);
    CHILDREN.set(parent, byKey.set(key, child));
    return child;
  }, from);
}

function assign(table: Tree, pair: AST.TOMLKeyValue): void {
  const keys = pair.key.keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value));
  fill(reach(table, keys, pair), pair.value);
}

function fill(tree: Tree, value: AST.TOMLContentNode): Tree {
  if (value.type === "TOMLValue") tree.text = String(value.value);
  else if (value.type === "TOMLInlineTable") for (const pair of value.body) assign(tree, pair);
  else tree.children = value.elements.map((item) => fill({ key: "", line: item.loc.start.line, children: [] }, item));
  return tree;
}
