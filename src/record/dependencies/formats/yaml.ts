import { isCollection, isNode, isPair, isScalar, parseAllDocuments } from "yaml";
import { lineFinder } from "../dependency.ts";
import type { Tree } from "../tree.ts";

/** The documents' contents, as one. Errors are borne with, since so much YAML is a template of YAML. */
export function treeOf(given: string): Tree {
  const text = given.replace(/^[ \t]*\{\{.*\}\}[ \t]*$/gm, "").replace(/\$?\{\{(?!\{).{0,500}?\}\}/g, "$$template");
  const lineAt = lineFinder(text);
  const lineOf = (node: unknown): number => lineAt((isNode(node) && node.range?.[0]) || 0);
  const convert = (item: unknown): Tree => {
    const [key, value] = isPair(item) ? [item.key, item.value] : [undefined, item];
    return {
      key: isScalar(key) ? String(key.value) : "",
      line: lineOf(key ?? value),
      text: isScalar(value) ? String(value.value) : undefined,
      textLine: lineOf(value) + (isScalar(value) && value.type?.startsWith("BLOCK") ? 1 : 0),
      children: isCollection(value) ? value.items.map(convert) : [],
    };
  };
  const documents = parseAllDocuments(text, { schema: "failsafe", uniqueKeys: false, prettyErrors: false });
  return { key: "", line: 1, children: documents.flatMap(({ contents }) => convert(contents).children) };
}
