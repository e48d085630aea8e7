import { Refusal } from "../../lib/errors.ts";
import type { Branch } from "./branch.ts";
import { parseMarkdown } from "./markdown.ts";
import { parseMermaid } from "./mermaid.ts";

/** The trees in a Markdown outline, in plainly indented lines, or in a Mermaid mind map. There is at least one. */
export function parseOutline(outline: string): Branch[] {
  const lines = outline.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  const tops = parseMermaid(lines) ?? parseMarkdown(lines);
  if (tops.length > 0) return tops;
  throw new Refusal("invalid_argument", "The outline has no heading, list item or line to make a node of.");
}
