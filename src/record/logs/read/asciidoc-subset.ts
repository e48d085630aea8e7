/** AsciiDoc in the one spelling that the converter knows, and what its header says. */
export interface Respelled {
  lines: string[];
  /** Those that are set above its first section, with the date of its revision line. */
  attributes: Record<string, string>;
}

const ATTRIBUTE = /^:(\w[\w-]*):(?:\s+(.*))?$/;
/** An attribute may repeat another, which doubles its length each time. */
const LONGEST_VALUE = 2000;
const HEADING = /^(={1,6}|#{1,6})\s+(\S.*)/;
/** From the highest level down. */
const UNDERLINES = "=-~^+";
const DELIMITER = /^([-./+=*_])\1{3,500}$/;
const VERBATIM = /^(?:([-./+])\1{3}|```)/;
const TABLE = /^[|,:]={3,}$/;
const FIELD = /^[*_]*\p{L}[\p{L} ]{0,30}[*_]*:/u;
const REVISION = /^(?:v?\d[\w.]*, )?([^:<]{0,30}\b\d{4}\b[^:<]{0,30})(?::|$)/;
/** What may stand before a cell's bar: how many columns and rows it takes, its alignment and its style. */
const CELL_START = /(?:(?<=^|\s)(?:(\d{0,2})(?:\.(\d{1,2}))?[+*])?[<^>]?(?:\.[<^>])?[adehlms]?)?(?<!\\)\|/;
const MOST_COLUMNS = 40;

export function respelled(text: string): Respelled {
  const given = text.split("\n").map((line) => line.trimEnd());
  const lines: string[] = [];
  const values = new Map<string, string>();
  const attributes: Record<string, string> = {};
  const filled = (line: string): string =>
    line.replace(/\{([\w-]+)\}/g, (reference, name) => values.get(name.toLowerCase()) ?? reference);
  let headings = 0;
  let isInHeader = false;

  for (let at = 0; at < given.length; at++) {
    const line = given[at] ?? "";
    const takeUntil = (closing: string): string[] => {
      const [start, end] = [at + 1, given.indexOf(closing, at + 1)];
      at = end < 0 ? given.length : end;
      return given.slice(start, at);
    };
    const heading = headingAt(given, at);
    const [, name, value = ""] = ATTRIBUTE.exec(line) ?? [];
    isInHeader &&= line !== "";

    if (heading) {
      lines.push(`${"=".repeat(heading.level)} ${filled(heading.text)}`);
      at += heading.length - 1;
      isInHeader = ++headings === 1 && heading.level === 1;
    } else if (line.startsWith("```") || (DELIMITER.test(line) && VERBATIM.test(line))) {
      const isFenced = line.startsWith("`");
      const [delimiter, inside] = [isFenced ? "----" : line.slice(0, 4), takeUntil(isFenced ? "```" : line)];
      if (isFenced) lines.push(`[source,${line.slice(3)}]`);
      if (delimiter === "////") continue;
      lines.push(delimiter);
      for (const one of inside) lines.push(one === delimiter ? `${one} ` : one);
      lines.push(delimiter);
    } else if (TABLE.test(line)) {
      const settings = lines.at(-1)?.startsWith("[") ? lines.pop() : undefined;
      for (const one of table(line.charAt(0), takeUntil(line), settings)) lines.push(inline(one));
    } else if (name) {
      const resolved = filled(value).slice(0, LONGEST_VALUE);
      values.set(name.toLowerCase(), resolved);
      // Antora hands a site only those that start with `page-`.
      if (headings < 2 && resolved) attributes[name.replace(/^page-/, "")] = resolved;
      lines.push(`:${name.toLowerCase()}: ${resolved}`.trimEnd());
    } else if (isInHeader && FIELD.test(line) && !line.endsWith("]")) {
      // People type a field right below the title, where it would pass for the author.
      lines.push("", inline(line));
      isInHeader = false;
    } else if (line || !lines.at(-1)?.endsWith("::")) {
      const revised = isInHeader && !line.startsWith("//") && REVISION.exec(line)?.[1];
      if (revised) attributes.revdate = revised;
      lines.push(DELIMITER.test(line) ? line.slice(0, 4) : inline(line));
    }
  }
  return { lines, attributes };
}

function headingAt(lines: string[], at: number): { level: number; text: string; length: number } | undefined {
  const [line = "", below = ""] = [lines[at], lines[at + 1]];
  const [, marks, text = ""] = HEADING.exec(line) ?? [];
  if (marks)
    return {
      level: marks.length,
      text: text.endsWith(` ${marks}`) ? text.slice(0, -marks.length - 1) : text,
      length: 1,
    };
  const level = UNDERLINES.indexOf(below.charAt(0)) + 1;
  const isUnderlined = level > 0 && /^(.)\1{1,500}$/.test(below) && Math.abs(line.length - below.length) < 2;
  const standsAlone = /^$|^\[.*\]$/.test(lines[at - 1] ?? "");
  return isUnderlined && standsAlone && /^[\p{L}\p{N}]/u.test(line) ? { level, text: line, length: 2 } : undefined;
}

function inline(line: string): string {
  return line
    .replace(/\[\.?line-through\]([#*_]{1,2})(.{1,300}?)\1/g, "[.line-through]#$2#")
    .replace(/, ?(?:window|role|opts)=[\w" -]{1,40}(?=[,\]])/g, "");
}

/** With one line to a row. A table's own lines may break anywhere, and only the count of columns says where a row ends. */
function table(separator: string, given: string[], settings = ""): string[] {
  const lines = given
    .filter((line) => !line.startsWith("//"))
    .map((line) => (line && separator !== "|" ? `|${line.replaceAll(separator, " |")}` : line));
  const sum = (counts: number[]): number => counts.reduce((all, count) => all + count, 0);
  const columns = /cols=(?:"([^"]*)"|'([^']*)'|([^,\]]*))/.exec(settings)?.slice(1).find(Boolean);
  const counts = columns
    ? columns
        .replace(/^\d+$/, "$&*")
        .split(/[,;]/)
        .map((one) => Number(/(\d+)\*/.exec(one)?.[1] ?? 1))
    : cellsIn(lines.find(Boolean) ?? "").map(({ across }) => across);
  const width = Math.min(sum(counts) || 1, MOST_COLUMNS);

  const rows: string[][] = [];
  const isTaken = new Set<number>();
  let place = 0;
  for (const { text, across, down } of cellsIn(lines.join("\n"))) {
    while (isTaken.delete(place)) place++;
    const row = Math.floor(place / width);
    while (rows.length <= row) rows.push([]);
    (rows[row] as string[])[place % width] = text;
    for (let below = 1; below < down; below++) isTaken.add(place + below * width);
    place += Math.min(across, width - (place % width));
  }
  const hasHeader = /(?<!no)header/.test(settings) || (!/noheader/.test(settings) && lines[0] && lines[1] === "");
  const written = rows.map((cells) => `|${Array.from({ length: width }, (_, at) => cells[at] ?? "").join(" |")}`);
  return [hasHeader ? "[%header]" : "[%noheader]", "|===", ...written, "|==="];
}

function cellsIn(text: string): { text: string; across: number; down: number }[] {
  const pieces = text.split(CELL_START).slice(1);
  return Array.from({ length: pieces.length / 3 }, (_, at) => {
    const [across, down, words = ""] = pieces.slice(at * 3, at * 3 + 3);
    const tidy = words.replace(/ \+$/gm, "").replace(/\s+/g, " ").replaceAll("\\|", "¦").trim();
    return { text: tidy, across: Number(across) || 1, down: Number(down) || 1 };
  });
}
