import downdoc from "downdoc";
import { respelled } from "./asciidoc-subset.ts";

const BUILT_IN = { cpp: "C++", plus: "+", amp: "&", outfilesuffix: ".html" };

/** AsciiDoc as Markdown, with its attributes as fields. `rest` has the lines whose words Markdown has no place for. */
export function fromAsciiDoc(text: string): { markdown: string; fields: Record<string, string>; rest: string } {
  const { lines, attributes } = respelled(text);
  // The converter's time grows with the square of a line's length.
  const wrapped = lines.map((line) => (line.length < 2000 ? line : line.replace(/(.{1000}\S*) ?/g, "$1\n").trimEnd()));
  const markdown = downdoc(wrapped.join("\n").trimStart(), { attributes: BUILT_IN });

  const kept = new Set(wordsOf(markdown));
  const isLost = (line: string) =>
    !/^\[.*\]$/.test(line) &&
    wordsOf(line.replace(/\b(?:xref|link|image):|\{[\w-]+\}/g, "")).some((word) => !kept.has(word));
  return {
    markdown,
    fields: attributes,
    rest: text.split("\n").filter(isLost).join("\n"),
  };
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
