import downdoc from "downdoc";

const ATTRIBUTE = /^:([\w-]+): +(\S.*)$/gm;
const REVISION = /^= .*\n(?:[^:\n].*\n)?v?\d[\w.]*, ([^:\n]+)/;

/** AsciiDoc as Markdown, with its attributes as fields. `rest` has the lines whose words Markdown has no place for. */
export function fromAsciiDoc(text: string): { markdown: string; fields: Record<string, string>; rest: string } {
  const markdown = downdoc(text.trimStart().replace(/\[line-through\]/g, "[.line-through]"));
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
