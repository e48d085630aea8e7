import { join, relative, sep } from "node:path";
import { appendParagraph, lineEnding, lineStart, nextLine, removeParagraph, splice } from "./config/lines.ts";
import type { ManagedEntry } from "./managed-entry.ts";

const OPENING = "# >>> precedent: these hold paths of one machine >>>";
const CLOSING = "# <<< precedent <<<";

/** One line in our block of the checkout's .gitignore. */
export function ignoreEntry(root: string, file: string): ManagedEntry {
  const pattern = `/${relative(root, file).replaceAll(sep, "/")}`;
  return {
    file: join(root, ".gitignore"),
    name: `ignore ${pattern}`,
    needsReceipt: true,
    add(text) {
      const block = blockIn(text);
      if (!block) return appendParagraph(text, [OPENING, pattern, CLOSING]);
      return block.lines.includes(pattern) ? text : splice(text, block.end, block.end, pattern + lineEnding(text));
    },
    remove(text) {
      const block = blockIn(text);
      if (!block?.lines.includes(pattern)) return text;
      if (block.lines.length === 1) return removeParagraph(text, block.start, block.end);
      const at = text.indexOf(pattern, block.start);
      return splice(text, lineStart(text, at), nextLine(text, at));
    },
  };
}

function blockIn(text: string): { start: number; end: number; lines: string[] } | undefined {
  const end = text.lastIndexOf(CLOSING);
  const start = text.lastIndexOf(OPENING, end);
  if (start < 0 || end < 0) return undefined;
  return { start, end, lines: text.slice(nextLine(text, start), end).trim().split(/\r?\n/) };
}
