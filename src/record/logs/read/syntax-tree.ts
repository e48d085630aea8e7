import MarkdownIt, { type Token } from "markdown-it";

/** A heading, paragraph, quotation, list or item of a list. Code and comments are left out. */
export interface Block {
  type: "heading" | "paragraph" | "blockquote" | "list" | "item";
  /** Of a heading, from 1 to 6. */
  depth: number;
  /** Its first line and the one after its last, counted from 0. */
  start: number;
  end: number;
  /** The words of a heading or paragraph, with their markup. */
  inline: Token[];
  children: Block[];
}

const LONGEST_LINE = 2000;
const DEEP_NESTING = /^(?:\s{0,8}(?:>|[-+*] |\d{1,9}[.)] )){5,}|^\s{60,}/;
const TYPES: Record<string, Block["type"]> = {
  heading_open: "heading",
  paragraph_open: "paragraph",
  blockquote_open: "blockquote",
  bullet_list_open: "list",
  ordered_list_open: "list",
  list_item_open: "item",
};

// Nothing is rendered, so links stay as they were written.
const parser = new MarkdownIt("commonmark", { maxNesting: 100 });
parser.normalizeLink = parser.normalizeLinkText = (url) => url;

/** The structure of these lines. The text itself is kept elsewhere, so the middle of a very long line is not read. */
export function syntaxTreeOf(lines: string[]): Block[] {
  // The end of a long line may close a comment or a link.
  const shown = lines.map((line) =>
    tidied(line.length > LONGEST_LINE ? line.slice(0, LONGEST_LINE) + line.slice(-10) : line),
  );
  const top: Block[] = [];
  const open: Block[] = [];
  for (const token of parser.parse(shown.join("\n"), {})) {
    const [parent, type] = [open.at(-1), TYPES[token.type]];
    if (type) {
      const [start, end] = token.map ?? [0, 0];
      const block = { type, depth: Number(token.tag.slice(1)) || 0, start, end, inline: [], children: [] };
      (parent?.children ?? top).push(block);
      open.push(block);
    } else if (token.type === "html_block") (parent?.children ?? top).push(...shownIn(token));
    else if (token.nesting < 0) open.pop();
    else if (parent && token.children) parent.inline = token.children;
  }
  return top;
}

/** The words of a block of HTML, such as a banner or a table of fields, as a paragraph. */
function shownIn({ content, map }: Token): Block[] {
  if (/^\s*<(?:!--|style|script|pre|svg)/i.test(content)) return [];
  const text = content
    .replace(/\s*<t[dh]\b[^<>]*>\s*/gi, " | ")
    .replace(/<\/?(?:b|strong)>/gi, "**")
    .replace(/<\/tr>/gi, "\n")
    .replace(/<[^<>]*>/g, "")
    .trim();
  const inline = parser.parseInline(text, {})[0]?.children;
  const [start, end] = map ?? [0, 0];
  return text && inline ? [{ type: "paragraph", depth: 0, start, end, inline, children: [] }] : [];
}

/** What people mean as a heading or bullet, though they pasted a no-break space or left the space out. */
function tidied(line: string): string {
  return line
    .normalize()
    .replace(/[\u00a0\u202f\u3000\r]/g, " ")
    .replace(/^(#.*) \{#[\w-]+\} *$/, "$1")
    .replace(/^(?::::|!!!) ?(\w+)(.*)/, "> $1$2")
    .replace(DEEP_NESTING, "    ")
    .replace(/^(#{1,6})(?=\d+\. |\p{Lu}\p{Ll})/u, "$1 ");
}
