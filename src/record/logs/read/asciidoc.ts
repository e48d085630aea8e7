import downdoc from "downdoc";

const ATTRIBUTE = /^:([\w-]+): +(\S.*)$/gm;
const REVISION = /^= .*\n(?:[^:\n].*\n)?v?\d[\w.]*, ([^:\n]+)/;

/** AsciiDoc as Markdown, with its attributes as fields. `rest` has the lines whose words Markdown has no place for. */
export function fromAsciiDoc(text: string): { markdown: string; fields: Record<string, string>; rest: string } {
  // The converter's time grows with the square of a line's length.
  const wrapped = text.trimStart().replace(/^.{2000,}/gm, (line) => line.replace(/(.{1000}\S{0,1000}) /g, "$1\n"));
  const markdown = downdoc(wrapped.replace(/\[line-through\]/g, "[.line-through]"));
  const header = text.split(/^== /m, 1)[0] ?? "";
  const revised = REVISION.exec(header)?.[1];
  const attributes = [...header.matchAll(ATTRIBUTE)].map(([, name = "", value = ""]) => [name, value]);

  const kept = new Set(wordsOf(markdown));
  const isLost = (line: string) =>
    !/^\[.*\]$/.test(line) &&
    wordsOf(line.replace(/\b(?:xref|link|image):|\{[\w-]+\}/g, "")).some((word) => !kept.has(word));
  return {
    markdown,
    fields: Object.fromEntries([...attributes, ...(revised ? [["revdate", revised]] : [])]),
    rest: text.split("\n").filter(isLost).join("\n"),
  };
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
