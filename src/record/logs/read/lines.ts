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
  links: Link[];
}

export function linesOf(tokens: Token[]): Line[] {
  let line: Line = { text: "", bold: "", links: [] };
  const lines = [line];
  // Markup that runs over several lines counts for the first.
  const open: { token: Token; first: Line; start: number }[] = [];
  for (const token of tokens) {
    const { type, content } = token;
    if (type === "text" || type === "code_inline") line.text += content;
    else if (type === "html_inline") line.text += /^<br/i.test(content) ? " " : "";
    else if (type === "image") line.links.push({ text: content, url: String(token.attrGet("src")) });
    else if (token.nesting > 0) open.push({ token, first: line, start: line.text.length });
    else if (type === "softbreak" || type === "hardbreak") {
      line = { text: "", bold: "", links: [] };
      lines.push(line);
    }

    const closed = token.nesting < 0 && open.pop();
    if (!closed) continue;
    const { first, start } = closed;
    const text = first.text.slice(start).trim();
    if (type === "strong_close" && !/[\p{L}\p{N}]/u.test(first.text.slice(0, start))) first.bold = text;
    if (type === "link_close") first.links.push({ text, url: String(closed.token.attrGet("href")) });
  }
  return lines.map((one) => ({ ...one, text: withoutStruckText(one.text) }));
}

/** What an author struck out, such as a former status, no longer holds. */
function withoutStruckText(text: string): string {
  return text
    .replace(/~~[^~]+~~/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
