const ADORNMENT = /^([=\-~^"'`#*+_:.<>])\1{2,}$/;
const DIRECTIVE = /^(\s*)\.\. ([\w:-]+):: ?(.*)$/;
const BULLET = /^\s*(?:[-*+•]|\d+[.)]|#\.) /;
const CODE = /^(?:code|code-block|sourcecode|literalinclude|parsed-literal|raw|math|mermaid|uml|graphviz|toctree)$/;
const COLUMNS = /^=+(?: +=+)+$/;
/** Of a definition list, if indented lines follow at once. */
const TERM = /^[^\s:|].{0,60}(?<![.,]|::)$/;
const DEEPEST = 20;

/**
 * reStructuredText as Markdown, with every word kept. It covers what decisions are written with: sections, fields,
 * lists, tables, links, code and admonitions.
 */
export function fromRestructuredText(text: string): string {
  const lines = text.split("\n").map((line) => line.replaceAll("\t", "        ").trimEnd());
  return converted(lines, [], 0).join("\n");
}

/** `styles` has the adornments of the headings so far: each new one is a level lower. */
function converted(lines: string[], styles: string[], depth: number): string[] {
  const output: string[] = [];
  let isInList = false;
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] ?? "";
    const indent = indentOf(line);
    const pad = " ".repeat(indent);
    const heading = headingAt(lines, at);
    const [, , directive, argument = ""] = DIRECTIVE.exec(line) ?? [];
    const takeBlock = (deeperThan: number): string[] => {
      const start = at;
      for (let next = at; next < lines.length && (!lines[next] || indentOf(lines[next]) > deeperThan); next++)
        if (lines[next]) at = next + 1;
      return dedented(lines.slice(start, at));
    };
    const inner = (block: string[]) => (depth < DEEPEST ? converted(block, styles, depth + 1) : block);
    const add = (block: string[], prefix = pad) => {
      for (const one of block) output.push((prefix + one).trimEnd());
    };
    if (line && indent === 0) isInList = BULLET.test(line);

    if (heading) {
      if (!styles.includes(heading.style)) styles.push(heading.style);
      add([`${"#".repeat(Math.min(styles.indexOf(heading.style) + 1, 6))} ${inline(heading.text)}`], "");
      at += heading.length;
    } else if (indent > 0 && !isInList && !lines[at - 1] && depth < DEEPEST) {
      // Markdown would take an indented quotation or list for code.
      add(inner(takeBlock(0)), "");
    } else if (directive) {
      at++;
      const block = takeBlock(indent);
      if (CODE.test(directive)) add(fenced(block, argument.replaceAll("`", "")));
      else if (directive === "list-table") add([argument, "", ...listTable(block)]);
      else add([`**${directive}:** ${inline(argument)}`, ...inner(block)], `${pad}> `);
    } else if (/^\s*\.\.(?: |$)/.test(line)) {
      at++;
      const body = [line.trim().slice(3), ...takeBlock(indent)];
      const [, name, url] = /^_`?([^`:]+)`?: *(\S+)$/.exec(body.join("")) ?? [];
      add(["", url ? `[${name}]: ${url}` : `<!-- ${body.join("\n").replaceAll("-->", "-- >")} -->`]);
    } else if (COLUMNS.test(line)) {
      const start = at++;
      while (at < lines.length && !(COLUMNS.test(lines[at - 1] ?? "") && at > start + 1 && !lines[at])) at++;
      add(simpleTable(lines.slice(start, at)));
    } else if (/^\s*\+[-=+]+\+$/.test(line)) {
      if (line.includes("=")) add([line.trim().replaceAll("+", "|").replaceAll("=", "-")]);
      at++;
    } else if (
      TERM.test(line) &&
      !BULLET.test(line) &&
      indentOf(lines[at + 1]) > 0 &&
      !/^\S/.test(lines[at - 1] ?? "")
    ) {
      at++;
      add([`- **${inline(line.replaceAll("**", ""))}**`]);
      add(inner(takeBlock(0)), "  ");
    } else {
      at++;
      const isBeforeCode = line.endsWith("::") && !lines[at];
      const marked = line.replace(/^(\s*):([^:`]+):(?: +|$)/, "$1- $2: ").replace(/^(\s*)#\. /, "$11. ");
      add([inline(isBeforeCode ? marked.slice(0, -1) : marked)], "");
      const margin = BULLET.exec(line)?.[0].length ?? indent;
      const code = isBeforeCode ? takeBlock(margin) : [];
      if (code.length > 0) add(fenced(code, ""), " ".repeat(margin));
    }
  }
  return output;
}

function headingAt(lines: string[], at: number): { text: string; style: string; length: number } | undefined {
  const [first = "", second = "", third = ""] = lines.slice(at, at + 3);
  if (ADORNMENT.test(first))
    return second && third[0] === first[0] && ADORNMENT.test(third)
      ? { text: second.trim(), style: first.slice(0, 2), length: 3 }
      : undefined;
  return /^\S/.test(first) && ADORNMENT.test(second) ? { text: first, style: second.charAt(0), length: 2 } : undefined;
}

function inline(text: string): string {
  return text
    .replace(/(?::(?:doc|ref):)?(?<!`)`([^`<]{1,300}?) ?<([^`<>]{1,500})>`_{0,2}/g, "[$1]($2)")
    .replace(/:(?:doc|ref):`([^`\s]{1,300})`/g, "[$1]($1)")
    .replace(/(?<!`)`([^`]{1,300})`__?(?!\w)/g, "[$1]");
}

function listTable(lines: string[]): string[] {
  const [options = "", ...rows] = lines.join("\n").split(/^\* +- ?/m);
  const cells = rows.map((row) => row.split(/^ {1,3}-(?: |$)/m).map((cell) => cell.replace(/\s+/g, " ").trim()));
  return [`<!-- ${options.trim()} -->`, "", ...table(cells)];
}

function simpleTable([border = "", ...lines]: string[]): string[] {
  const starts = [...border.matchAll(/=+/g)].map(({ index }) => index);
  const rows = lines.filter((line) => /[^-= ]/.test(line));
  return table(rows.map((row) => starts.map((start, column) => row.slice(start, starts[column + 1]).trim())));
}

function table(rows: string[][]): string[] {
  const [header, ...rest] = rows.map((cells) => `| ${cells.map(inline).join(" | ")} |`);
  return header ? [header, `|${" --- |".repeat(rows[0]?.length ?? 0)}`, ...rest] : [];
}

function fenced(lines: string[], language: string): string[] {
  const fence = lines.some((line) => line.includes("```")) ? "~~~~~~" : "```";
  return [fence + language, ...lines.slice(lines[0] ? 0 : 1), fence];
}

function dedented(lines: string[]): string[] {
  const margin = lines.reduce((least, line) => (line ? Math.min(least, indentOf(line)) : least), Infinity);
  return lines.map((line) => line.slice(margin));
}

function indentOf(line = ""): number {
  return line.length - line.trimStart().length;
}
