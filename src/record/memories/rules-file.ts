import MarkdownIt, { type Token } from "markdown-it";
import { checkMerged, splitFrontMatter } from "../../lib/markdown.ts";
import { normalized } from "../../lib/text-file.ts";

export interface Rule {
  title?: string;
  content: string;
  category?: string;
}

interface Block {
  /** The token that opens it. */
  token: Token;
  source: string;
  /** The sources of a list's items. */
  items: string[];
  /** A heading's words, without markup. */
  words: string;
}

// Cursor's front matter is often not YAML (`globs: *.ts`), so it is read line by line.
// Rules around a block of Markdown only look like it, and have no key near their start.
const STARTS_WITH_KEY = /^(?:#.*\n|\n){0,5}[\w-]+:/;
/** Without such a heading, a rule under it would say the opposite. */
const FORBIDDING = /\b(?:don['’]?ts?|do not|never|avoid|forbidden|banned|anti-?patterns?|not to)\b/i;
const GENERATED_BLOCK = /^<!-- precedent:begin[\s\S]*?^<!-- precedent:end.*/m;
const SUPPORTING = ["fence", "code_block", "blockquote_open"];
const TABLE_OR_DEFINITION = /^(?:\||\[[^\]\n]+\]:)/;

// The definition of a link stays a paragraph, and so is kept.
const parser = new MarkdownIt("commonmark", { maxNesting: 100 }).disable("reference");

/**
 * The rules of a file such as CLAUDE.md or a Cursor rule. Each paragraph and each item of a list is one, with the
 * heading above it as its category. A list stays with a paragraph that leads into it with a colon, and code, tables
 * and quotations stay with what they follow.
 */
export function rulesIn(file: string): Rule[] {
  const whole = normalized(file).replaceAll("\u00a0", " ");
  checkMerged(whole);
  const frontMatter = frontMatterOf(whole);
  const rules: Rule[] = [];
  /** By depth, so there may be gaps. */
  const headings: string[] = [];
  let open: Rule | undefined;
  let previous = "";
  const begin = (content: string, isTitled = false): void => {
    const above = headings.filter(Boolean);
    const forbidding = above.findLastIndex((words) => FORBIDDING.test(words));
    const leadIn = forbidding < 0 ? [] : above.slice(forbidding).map((words) => words.replace(/:$/, ""));
    open = {
      title: isTitled ? above.at(-1)?.slice(0, 300) : undefined,
      content: [...leadIn, content].join(": "),
      category: above.at(-1)?.toLowerCase().slice(0, 100),
    };
    if (content.trim()) rules.push(open);
    else open = undefined;
  };
  for (const { token, source, items, words } of blocksOf(
    whole.slice(frontMatter.length).replace(GENERATED_BLOCK, ""),
  )) {
    const supports = SUPPORTING.includes(token.type) || TABLE_OR_DEFINITION.test(source);
    if (token.type === "heading_open") {
      headings.length = Number(token.tag.slice(1));
      headings.push(words);
      open = undefined;
    } else if (token.type === "hr" || (source.startsWith("<!--") && source.endsWith("-->"))) continue;
    else if (open && (supports || /:[*_]*$/.test(previous.slice(-8)))) open.content += `\n\n${source}`;
    else if (token.type === "bullet_list_open") for (const item of items) begin(withoutMarker(item));
    // Numbered steps make sense only together.
    else begin(source, supports || token.type === "ordered_list_open");
    previous = source;
  }
  const reach = reachOf(frontMatter);
  return reach ? rules.map((rule) => ({ ...rule, content: `${rule.content}\n\nApplies to ${reach}` })) : rules;
}

/** The globs that a file's rules are limited to. */
export function globsIn(file: string): string[] {
  const items = reachOf(frontMatterOf(normalized(file))).match(/(?:\{[^}]*\}|[^\s,"'[\]])+/g) ?? [];
  return items.filter((item) => /[*/]/.test(item));
}

function frontMatterOf(text: string): string {
  const { head, yaml } = splitFrontMatter(text);
  return STARTS_WITH_KEY.test(yaml) ? head : "";
}

/** What a rule is limited to by Cursor, Claude Code or Copilot, so that it does not turn into a rule for all. */
function reachOf(frontMatter: string): string {
  const field = (key: string): string => {
    const written = new RegExp(`^(?:${key}):(.*(?:\\n(?:[ \\t]|- ).*)*)`, "im").exec(frontMatter)?.[1] ?? "";
    const lines = written.split("\n").map((line) => line.trim().replace(/^(?:- |[>|]-?$)/, ""));
    return lines.filter((line) => !/^(?:\[\]|""|''|null|)$/.test(line)).join(key === "description" ? " " : ", ");
  };
  const always = field("alwaysApply").toLowerCase();
  if (always.startsWith("true")) return "";
  return field("globs|paths|applyTo") || (always ? field("description") : "");
}

function blocksOf(text: string): Block[] {
  const lines = text.split("\n");
  const sourceOf = ({ map, type }: Token): string => {
    const source = lines.slice(...(map ?? [])).join("\n");
    return type === "code_block" ? source.trimEnd() : source.trim();
  };
  const blocks: Block[] = [];
  for (const token of parser.parse(text, {})) {
    const block = blocks.at(-1);
    if (token.nesting < 0) continue;
    if (token.level === 0) blocks.push({ token, source: sourceOf(token), items: [], words: "" });
    else if (token.level === 1 && token.type === "list_item_open") block?.items.push(sourceOf(token));
    else if (block?.token.type === "heading_open")
      block.words = (token.children ?? []).map(({ content }) => content).join("");
  }
  return blocks;
}

function withoutMarker(item: string): string {
  const marker = /^[-*+]\s*/.exec(item)?.[0] ?? "";
  return item.slice(marker.length).replace(new RegExp(`^ {1,${Math.max(1, marker.length)}}`, "gm"), "");
}
