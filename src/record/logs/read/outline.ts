import type { Topic } from "./languages.ts";
import { type Line, type Link, linesOf } from "./lines.ts";
import type { Block } from "./syntax-tree.ts";
import { topicOf } from "./topics.ts";
import { NO_LETTER, pattern, word } from "./vocabulary.ts";

/**
 * A piece of a document with everything that belongs under it. Templates write the same field as a heading, a bold
 * line, a bullet, a table row or a front-matter key; as parts they all have a label, a value and a topic.
 */
export interface Part {
  kind: "heading" | "item" | "row" | "paragraph";
  /** The whole line or paragraph, without markup. */
  text: string;
  /** What stands before a colon or in bold at the start, or a whole heading. Empty for plain prose. */
  label: string;
  isBold: boolean;
  /** All that is in bold. */
  strong: string[];
  /** Whether it is the row that heads a table. */
  isHeader?: boolean;
  /** The text after the label. */
  value: string;
  topic: Topic | undefined;
  links: Link[];
  parts: Part[];
  /** Of a heading: where it stands. */
  node?: Block;
}

// A label alone on its line heads what follows, like a heading below the sixth level.
const SECTION_LABEL = 7;
const OTHER_LABEL = 8;
const ASPECT_LABEL = 9;

/** Labels of what is said about an option, as opposed to an option's name. */
export const ASPECT = pattern`^${NO_LETTER}*(?:${word("pros", "cons")}|(?:neutral|risks?|trade-?offs?|description|approach|notes?|examples?|summary|comparison|conclusion|verdict|reasons?|rationale|why|rejected|discarded|selected|chosen)\b)(?: (?:and|of|not|it|was|we|this|rejected|chosen|because|summary|table|matrix|cons|approach|option|for|rejection))*${NO_LETTER}*$`;
const RULE_ROW = /^[|:\- ]*$/;
const NEXT_FIELD = / [·•|] (?=[^\s:：][^:：]{0,25}[:：])/;

export function outlineOf(blocks: Block[]): Part[] {
  const top: Part[] = [];
  const open: { part: Part; level: number }[] = [];
  for (const block of blocks) {
    for (const part of partsOf(block)) {
      const level = block.type === "heading" ? block.depth : labelLevel(part);
      while (level && (open.at(-1)?.level ?? 0) >= level) open.pop();
      (open.at(-1)?.part.parts ?? top).push(part);
      if (level && (part.kind === "heading" || !part.value)) open.push({ part, level });
    }
  }
  return top;
}

function partsOf(node: Block): Part[] {
  const { type, inline, children } = node;
  if (type === "heading") return [{ ...headingPart(linesOf(inline)), node }];
  if (type === "paragraph") return paragraphParts(linesOf(inline));
  if (type === "blockquote") return outlineOf(children);
  return children.flatMap((item) => {
    const [first, ...rest] = outlineOf(item.children);
    if (!first) return [];
    // An entry in a table of contents only points to its section.
    const points = first.links.some(
      ({ text, url }) => url.startsWith("#") && first.text.endsWith(text) && topicOf(text),
    );
    const plain = points ? { topic: undefined, label: "", value: first.text } : {};
    return [{ ...first, ...plain, kind: "item", parts: [...first.parts, ...rest] }];
  });
}

export function field(label: string, value: string, links: Link[] = []): Part {
  return {
    kind: "row",
    text: `${label} | ${value}`,
    label,
    isBold: false,
    strong: [],
    value,
    topic: topicOf(label),
    links,
    parts: [],
  };
}

/** These parts and all that are under them, in the order of the text. */
export function flatten(parts: Part[], all: Part[] = []): Part[] {
  for (const part of parts) {
    all.push(part);
    flatten(part.parts, all);
  }
  return all;
}

/** What a labelled part says: its value, then what stands under it up to the first subheading. */
export function contentOf(part: Part): Part[] {
  const own = part.value || part.links.length > 0 ? [{ ...part, text: part.value, label: "", parts: [] }] : [];
  return [...own, ...part.parts.filter(({ kind }) => kind !== "heading")];
}

function labelLevel({ kind, label, topic }: Part): number | undefined {
  if (kind !== "paragraph" || !label) return undefined;
  if (ASPECT.test(label)) return ASPECT_LABEL;
  return topic ? SECTION_LABEL : OTHER_LABEL;
}

function headingPart(lines: Line[]): Part {
  const part = labelled(joined(lines.map((line) => ({ ...line, bold: "" }))));
  return { ...part, kind: "heading", label: part.label || part.text, value: part.label ? part.value : "" };
}

/** Fields and table rows are often typed on neighbouring lines, which Markdown runs together into one paragraph. */
function paragraphParts(lines: Line[]): Part[] {
  const groups: Line[][] = [];
  let standsAlone = true;
  for (const line of lines.flatMap(fieldsOn)) {
    const { label, value, topic } = labelled(line);
    const isField = topic !== undefined || (label !== "" && /[:：]/.test(line.text) && !/^\p{Ll}/u.test(label));
    if (standsAlone || isField || isRow(line)) groups.push([line]);
    else groups.at(-1)?.push(line);
    standsAlone = isRow(line) || (label !== "" && value === "");
  }
  const whole = groups.map(joined);
  return whole.flatMap((line, index) => (isRow(line) ? rowParts(line, whole[index + 1]) : [labelled(line)]));
}

/** "Status: Accepted · Date: 2026-03-15" is two fields. */
function fieldsOn(line: Line): Line[] {
  const texts = line.text.split(NEXT_FIELD);
  if (texts.length === 1 || isRow(line) || !labelled(line).label) return [line];
  return texts.map((text) => ({
    text,
    bold: line.strong.find((one) => text.startsWith(one)) ?? "",
    strong: line.strong.filter((one) => text.includes(one)),
    links: line.links.filter((link) => text.includes(link.text)),
  }));
}

function isRow({ text }: Line): boolean {
  return text.startsWith("|") || (text.includes(" | ") && topicOf(text.split(" | ", 1)[0] ?? "") !== undefined);
}

function rowParts({ text, links }: Line, next: Line | undefined): Part[] {
  if (RULE_ROW.test(text)) return [];
  const [label = "", ...cells] = text.replace(/^\||\|$/g, "").split("|");
  const row = field(label.trim(), cells.map((cell) => cell.trim()).join(" | "), links);
  return [{ ...row, isHeader: next !== undefined && RULE_ROW.test(next.text) }];
}

function joined(lines: Line[]): Line {
  const text = lines.map((line) => line.text).join(" ");
  return {
    text: text.trim(),
    bold: lines[0]?.bold ?? "",
    strong: lines.flatMap((line) => line.strong),
    links: lines.flatMap((line) => line.links),
  };
}

function labelled(line: Line): Part {
  const { text, links, strong } = line;
  const label = labelOf(line);
  const value = label ? text.slice(text.indexOf(label) + label.length).replace(/^[\s:：.–—-]+/, "") : text;
  return {
    kind: "paragraph",
    text,
    label,
    isBold: line.bold !== "",
    strong,
    value,
    topic: topicOf(label),
    links,
    parts: [],
  };
}

function labelOf({ text, bold }: Line): string {
  const beforeColon = /^((?:[^\s:：]{1,30} ){0,3}[^\s:：]{1,30}) ?(?::(?: |$|(?=[ぁ-鿿]))|：)/.exec(text)?.[1];
  if (beforeColon && (!bold || topicOf(beforeColon))) return beforeColon;
  if (bold && text.includes(bold)) return bold.replace(/ ?[:：.]$/, "");
  return /^\P{Ll}[^.]*$/u.test(text) && topicOf(text) ? text : "";
}
