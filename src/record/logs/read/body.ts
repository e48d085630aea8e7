import { contained } from "../../../lib/markdown.ts";
import type { AdrDocument } from "./document.ts";
import type { Block } from "./syntax-tree.ts";

/**
 * A file's whole text, fit to stand inside another document: its headings sink by `levels`, a code block left open is
 * closed, and the front matter follows as a block of code.
 */
export function bodyOf({ lines, tree, extras }: AdrDocument, levels: number): string {
  const body: (string | undefined)[] = [...lines];
  for (const block of tree) if (block.type === "heading") sink(block, levels, body);
  const text = body.filter((line) => line !== undefined).join("\n");
  const closed = contained(text.replace(/^\n+/, "").trimEnd(), () => false);
  const blocks = extras.map(({ syntax, text }) => {
    const fence = "`".repeat((text.match(/^ *`{3,}/gm) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
    return `${fence}${syntax}\n${text.replace(/\n?$/, "\n")}${fence}`;
  });
  return [closed, ...blocks].join("\n\n");
}

function sink({ depth, start: first, end }: Block, levels: number, lines: (string | undefined)[]): void {
  const last = end - 1;
  // An underlined heading spans several lines, of which the last is the underline.
  const text = first === last ? lines[first]?.replace(/^\s*#+\s*/, "") : lines.slice(first, last).join(" ").trim();
  lines.fill(undefined, first, last + 1);
  lines[first] = `${"#".repeat(Math.min(depth + levels, 6))} ${text}`;
}
