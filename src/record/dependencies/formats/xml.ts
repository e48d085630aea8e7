import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { lineFinder } from "../dependency.ts";
import type { Tree } from "../tree.ts";

export function treeOf(text: string): Tree | undefined {
  const lineAt = lineFinder(text);
  const convert = (element: XmlElement): Tree => {
    const line = lineAt(element.start);
    const elements = element.children.filter((child) => child instanceof XmlElement);
    const attributes = Object.entries(element.attributes).map(([key, text]) => ({ key, line, text, children: [] }));
    return {
      key: element.name,
      line,
      text: elements.length === 0 ? element.text.trim() : undefined,
      children: [...attributes, ...elements.map(convert)],
    };
  };
  try {
    const { root } = parseXml(text, { includeOffsets: true, ignoreUndefinedEntities: true });
    return root ? convert(root) : undefined;
  } catch (error) {
    if (error instanceof XmlError) return undefined;
    throw error;
  }
}
