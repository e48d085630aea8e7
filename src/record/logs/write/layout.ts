import { splitFrontMatter } from "../../../lib/markdown.ts";
import type { Topic } from "../read/languages.ts";
import { topicOf } from "../read/topics.ts";
import { type Heading, syntaxOf } from "./markup.ts";

export interface Section {
  heading: Heading;
  topic: Topic | undefined;
  lines: string[];
  /** Its template says that it may be left out. */
  isOptional: boolean;
}

/** A line such as `* Status: accepted`, `**Date**: …`, `:Author: …` or `| Status | … |`. */
export interface Field {
  label: string;
  value: string;
  topic: Topic | undefined;
  /** The same line with another value. */
  like(value: string): string;
}

/** An ADR or a template, cut into the pieces that a new one is modelled on. */
export interface Layout {
  /** Its lines, or nothing if there is none. */
  frontMatter: string[] | undefined;
  /** The lines above the title. */
  opening: string[];
  title: Heading | undefined;
  /** The lines between the title and the first section. */
  header: string[];
  sections: Section[];
}

const FIELD =
  /^(\s*(?:[-*+>] +)?[*_:]{0,2})([\p{L}][\p{L}\p{N} _()/-]{0,30}?)([*_]{0,2} ?(?:::|[:：])[*_]{0,2}(?: +|$|(?<=：)))(.*?)((?: \+|\\|<br ?\/?>)?\s*)$/u;
const ROW = /^(\| *[*_]{0,2})([\p{L}][^|*_]{0,30}?)([*_:]{0,3} *\| *)([^|]*?)( *\|?\s*)$/u;

/** `text` is normalized. */
export function layoutOf(file: string, text: string): Layout {
  const { head, yaml, body } = splitFrontMatter(text);
  const lines = body.split("\n");
  const headings = syntaxOf(file).headingsIn(lines);
  const [first, ...rest] = headings;
  const isAlone = !rest.some(({ style }) => style === first?.style);
  const isTitle =
    first && (topicOf(first.text) ? isAlone && first.style.length === 1 : isAlone || !/^title:/im.test(yaml));
  const below = isTitle ? rest : headings;
  const top = below.filter(({ style }) => style === (below.find(({ text }) => topicOf(text)) ?? below[0])?.style);
  return {
    frontMatter: head ? yaml.trimEnd().split("\n") : undefined,
    opening: isTitle ? lines.slice(0, first.start) : [],
    title: isTitle ? first : undefined,
    header: lines.slice(isTitle ? first.end : 0, top[0]?.start),
    sections: top.map((heading, at) => ({
      heading,
      topic: topicOf(heading.text) ?? (fieldIn(heading.text)?.topic === "status" ? "status" : undefined),
      isOptional: /optional/i.test(`${heading.text} ${lines[heading.start - 1]}`),
      lines: lines.slice(heading.end, top[at + 1]?.start),
    })),
  };
}

export function fieldIn(line: string): Field | undefined {
  const [, before, label, between = "", value = "", after] = FIELD.exec(line) ?? ROW.exec(line) ?? [];
  if (label === undefined) return undefined;
  const gap = /[ ：]$/.test(between) ? between : `${between} `;
  return { label, value, topic: topicOf(label), like: (other) => `${before}${label}${gap}${other}${after}` };
}

/** What a section is called, however it is numbered or capitalized. */
export function nameOf({ heading }: Section): string {
  return heading.text
    .replace(/<!--.*-->/, "")
    .replace(/\P{L}+/gu, " ")
    .trim()
    .toLowerCase();
}
