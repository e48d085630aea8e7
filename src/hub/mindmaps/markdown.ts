// Not a CommonMark parser: there an item indented too little or too much silently stops being a child, and people
// indent outlines every which way. Here any deeper indentation nests.
import { Refusal } from "../../lib/errors.ts";
import { fenceAfter, splitFrontMatter } from "../../lib/markdown.ts";
import { type Branch, cleanNote, MAX_LINKS, MAX_NOTE_LENGTH, walk } from "./branch.ts";
import { indentOf, Nesting } from "./nesting.ts";

const HEADING = /^(#{1,6})\s(.*)$/s;
const ITEM = /^(?:[-*+•◦▪‣–]|\d{1,9}[.)])(?:\s(.*))?$/s;
const RULE = /^(?:-{3,}|\*{3,}|_{3,}|\* \* \*)$/;
const UNDERLINE = /^(?:=+|-{2,})$/;
const LINK = /^(?:D\d+|[A-Z][A-Z\d]*-\d+|file:[^[\]]+)$/;
/** Headings rank from 1 to 6, and everything else by its indentation, below them. */
const FIRST_ITEM_RANK = 7;

/** Headings and list items become nodes. Any other text becomes the note of the node before it, or else of the first. */
export function parseMarkdown(lines: string[]): Branch[] {
  const nesting = new Nesting();
  const notes = new Map<Branch | undefined, string[]>([[undefined, []]]);
  let note = notes.get(undefined) as string[];
  const add = (rank: number, written: string, at: number): void => {
    const { text, links } = splitLinks(written.trim());
    if (text === "" && links.length === 0) return;
    note = [];
    notes.set(nesting.add(rank, text, at + 1, links), note);
  };
  const { head, yaml } = splitFrontMatter(`${lines.join("\n")}\n`);
  const start = head.split("\n").length - 1;
  if (head) note.push(yaml);
  const isPlain = !lines.some((line) => HEADING.test(line.trim()) || ITEM.test(line.trim()));
  let fence: { mark: string; indent: number } | undefined;

  for (let at = start; at < lines.length; at++) {
    const line = lines[at] as string;
    const content = line.trim();
    const [heading, item, mark] = [HEADING.exec(content), ITEM.exec(content), fenceAfter(content, fence?.mark)];
    const below = lines[at + 1]?.trimEnd() ?? "";
    if (fence) {
      note.push(line.slice(Math.min(fence.indent, line.length - line.trimStart().length)));
      if (!mark) fence = undefined;
    } else if (mark) {
      note.push(content);
      fence = { mark, indent: line.length - line.trimStart().length };
    } else if (content.startsWith(">")) note.push(content.replace(/^>\s?/, ""));
    else if (content === "" || RULE.test(content)) note.push("");
    else if (heading) add((heading[1] as string).length, (heading[2] as string).replace(/\s#+$/, ""), at);
    else if (item) add(FIRST_ITEM_RANK + indentOf(line), item[1] ?? "", at);
    else if (indentOf(line) === 0 && UNDERLINE.test(below)) add(below.startsWith("=") ? 1 : 2, content, at++);
    else if (isPlain) add(FIRST_ITEM_RANK + indentOf(line), content, at);
    else note.push(content);
  }

  const preamble = cleanNote(notes.get(undefined)?.join("\n") ?? "");
  for (const [branch, own] of notes) {
    if (!branch) continue;
    const parts = [branch === nesting.tops[0] ? preamble : "", cleanNote(own.join("\n"))];
    branch.note = parts.filter(Boolean).join("\n\n");
    if (branch.note.length <= MAX_NOTE_LENGTH) continue;
    const name = JSON.stringify(branch.text.slice(0, 60));
    throw new Refusal("too_large", `The text below ${name} has more than ${MAX_NOTE_LENGTH} characters.`, {
      guidance: "Split it among nodes, or keep it in the drive and link to it.",
    });
  }
  return nesting.tops;
}

/** `parseMarkdown` reads this back as the same tree. */
export function toMarkdown(top: Branch): string {
  const lines: string[] = [];
  for (const [{ text, note, links }, depth] of walk(top)) {
    const indent = "  ".repeat(depth);
    const written = [endsLikeLink(text) ? `${text}\\` : text, ...links.map((link) => `[[${escapeLink(link)}]]`)].join(
      " ",
    );
    if (depth === 0) lines.push(`# ${written}${/(?:^|\s)#+$/.test(written) ? " #" : ""}`);
    else lines.push(`${indent.slice(2)}- ${written}`);
    if (note) for (const line of note.split("\n")) lines.push(`${indent}> ${line}`.trimEnd());
    if (depth === 0 && top.children.length > 0) lines.push("");
  }
  return `${lines.join("\n")}\n`;
}

/** Links stand at the end of a line, each in double brackets. A backslash after the brackets keeps them as text. */
function splitLinks(written: string): { text: string; links: string[] } {
  const links: string[] = [];
  let text = written;
  while (text.endsWith("]]") && links.length < MAX_LINKS) {
    const start = text.lastIndexOf("[[");
    const link = text.slice(start + 2, -2);
    if (start <= 0 || !LINK.test(link)) break;
    links.unshift(link.replace(/%(?:5B|5D|25)/g, decodeURIComponent));
    text = text.slice(0, start).trimEnd();
  }
  return { text: text.endsWith("\\") && endsLikeLink(text) ? text.slice(0, -1) : text, links };
}

function endsLikeLink(text: string): boolean {
  return /\]\]\\*$/.test(text);
}

function escapeLink(link: string): string {
  return link.replace(/[[\]%]/g, encodeURIComponent);
}
