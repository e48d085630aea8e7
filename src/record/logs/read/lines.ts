import type { Token } from "markdown-it";

export interface Link {
  text: string;
  url: string;
}

/** One line of a paragraph or heading as a reader sees it, without markup. */
export interface Line {
  text: string;
  /** The bold words that the line starts with, if any. */
  bold: string;
  /** All that is in bold. */
  strong: string[];
  links: Link[];
}

export function linesOf(tokens: Token[]): Line[] {
  let line: Line = { text: "", bold: "", strong: [], links: [] };
  const lines = [line];
  // Markup that runs over several lines counts for the first.
  const open: { token: Token; first: Line; start: number }[] = [];
  for (const token of tokens) {
    const { type, content } = token;
    if (type === "text" || type === "code_inline") line.text += content;
    else if (type === "html_inline")
      line.text += /^<br/i.test(content) ? " " : /^<\/?(?:s|del|strike)>/i.test(content) ? "~~" : "";
    else if (type === "image") line.links.push({ text: content, url: String(token.attrGet("src")) });
    else if (token.nesting > 0) open.push({ token, first: line, start: line.text.length });
    else if (type === "softbreak" || type === "hardbreak") {
      line = { text: "", bold: "", strong: [], links: [] };
      lines.push(line);
    }

    const closed = token.nesting < 0 && open.pop();
    if (!closed) continue;
    const { first, start } = closed;
    const text = first.text.slice(start).trim();
    if (type === "strong_close" && !/[\p{L}\p{N}]/u.test(first.text.slice(0, start))) first.bold = text;
    if (type === "strong_close") first.strong.push(text);
    if (type === "link_close") first.links.push({ text, url: String(closed.token.attrGet("href")) });
  }
  return lines.map((one) => withLeadingBold({ ...one, text: withoutStruckText(one.text) }));
}

/** Markdown does not end bold text between a punctuation mark and a letter, which is usual in Japanese and Chinese. */
function withLeadingBold(line: Line): Line {
  const [, bold, rest = ""] = /^\*\*([^*]+)\*\*(.*)/.exec(line.text) ?? [];
  return bold ? { ...line, bold, text: `${bold}${bold.endsWith(":") ? " " : ""}${rest}` } : line;
}

/** What an author struck out, such as a former status, no longer holds. */
function withoutStruckText(text: string): string {
  return text
    .replace(/~~[^~]+~~/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
