import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { lineFinder } from "../dependency.ts";
import type { Tree } from "../tree.ts";

export function treeOf(text: string): Tree | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const lineAt = lineFinder(text);
  const convert = (node: Node): Tree => {
    const [name, value = node] = node.type === "property" ? (node.children ?? []) : [];
    return {
      key: name?.value ?? "",
      line: lineAt(node.offset),
      text: value.type === "string" ? value.value : undefined,
      children: value.children?.map(convert) ?? [],
    };
  };
  return root?.type === "object" && errors.length === 0 ? convert(root) : undefined;
}
