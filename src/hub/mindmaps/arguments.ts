import * as v from "valibot";
import { described, filledText, integer, text } from "../../core/tools/arguments.ts";
import { MAX_LINKS, MAX_NOTE_LENGTH, MAX_TEXT_LENGTH } from "./branch.ts";

const MAX_OUTLINE_LENGTH = 3_000_000;

export const READS_MAPS = { effect: "read", permission: "mindmap:read", scope: "mindmap" } as const;
export const WRITES_MAPS = { effect: "write", permission: "mindmap:write", scope: "mindmap" } as const;

export const MAP = described(filledText(MAX_TEXT_LENGTH), "By name or id");
export const NODE = described(integer(1, 2 ** 31 - 1), "A node's id. The root's is 1");
export const REVISION = integer(1, 2 ** 31 - 1);
export const TEXT = filledText(MAX_TEXT_LENGTH);
export const NOTE = text(MAX_NOTE_LENGTH);
export const LINKS = v.pipe(v.array(filledText(600)), v.maxLength(MAX_LINKS));
export const OUTLINE = described(
  filledText(MAX_OUTLINE_LENGTH),
  "Markdown headings and nested lists, or a Mermaid mindmap. Other lines are notes. End a line with [[D042]], [[APP-12]] or [[file:path]] to link it",
);
export const PLACE = {
  parent: v.optional(described(NODE, "As the last child of this node")),
  before: v.optional(described(NODE, "Or just before this one")),
  after: v.optional(described(NODE, "Or just after this one")),
};
