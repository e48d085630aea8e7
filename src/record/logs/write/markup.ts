import { contained, fencedLines, outlineOf } from "../../../lib/markdown.ts";
import { type Markup, markupOf } from "../log-files.ts";

export interface Heading {
  text: string;
  /** Its first line, and the one after its last. */
  start: number;
  end: number;
  /** Equal for headings of one level. */
  style: string;
  /** Another heading like it. */
  like(text: string): string;
  /** One a level below it. */
  below(text: string): string;
}

/** How one markup writes what an ADR needs. */
export interface Syntax {
  headingsIn(lines: string[]): Heading[];
  title(text: string): string;
  link(text: string, target: string): string;
  /** A user's words, kept from becoming the document's structure. `under` is the heading above them. */
  prose(text: string, under: Heading | undefined): string;
}

const MARKDOWN: Syntax = {
  headingsIn(lines) {
    const fenced = fencedLines(lines);
    let isComment = false;
    return lines.flatMap((line, at) => {
      const wasComment = isComment;
      isComment = /<!--(?!.*-->)/.test(line) || (isComment && !line.includes("-->"));
      if (fenced[at] || wasComment) return [];
      const rule = /^([=-])\1{2,}\s*$/.exec(lines[at + 1] ?? "")?.[1];
      const isUnderlined = rule && /^[\p{L}\p{N}]/u.test(line) && !lines[at - 1]?.trim();
      if (!isUnderlined) return prefixed(/^(#{1,6})\s+(.*?)[\s#]*$/, line, at);
      const below = (text: string): string => `${rule === "=" ? "##" : "###"} ${text}`;
      return { ...underlined(line, at, rule), style: rule === "=" ? "#" : "##", below };
    });
  },
  title: (text) => `# ${text}`,
  link: (text, target) => `[${text.replace(/[[\]]/g, "\\$&")}](${target.replace(/[ ()]/g, percentEncoded)})`,
  prose(text, under) {
    const depth = under?.style.length ?? 1;
    const sunk = outlineOf(text).headings.reduceRight(
      (all, { start, end, ...heading }) =>
        heading.depth > depth
          ? all
          : `${all.slice(0, start)}${"#".repeat(Math.min(depth + 1, 6))} ${heading.text}${all.slice(end)}`,
      text,
    );
    return outsideCode(
      contained(sunk, () => false),
      (words) => words.replace(/<(?=!--|\/?(?:script|style|iframe)\b)|^(?=[=-]{3,}\s*$)/gi, "\\$&"),
    );
  },
};

/** In MDX a brace or a tag is code that the site's build runs. */
const MDX: Syntax = {
  ...MARKDOWN,
  prose: (text, under) =>
    outsideCode(MARKDOWN.prose(text, under), (words) =>
      words
        .replace(/(?<!\\)[{<]/g, "\\$&")
        .replace(/^(?:import|export)\b/, (word) => `&#${word.charCodeAt(0)};${word.slice(1)}`),
    ),
};

const ASCIIDOC: Syntax = {
  headingsIn: (lines) => lines.flatMap((line, at) => prefixed(/^(={1,6}|#{1,6})\s+(.*?)\s*$/, line, at)),
  title: (text) => `= ${text}`,
  link: (text, target) => `link:${target.replaceAll(" ", "%20")}[${text.replaceAll("]", "\\]")}]`,
  prose: (text) => text.replace(/^(?=[=#]+ |\w+::|:[\w!-]+:|\/\/|([-=.+*_])\1{3,}\s*$)/gm, "{empty}"),
};

const RULE = /^([=~^"'`#*+-])\1{2,}\s*$/;

const RESTRUCTURED_TEXT: Syntax = {
  headingsIn(lines) {
    const headings = lines.flatMap((line, at) => {
      const rule = RULE.exec(lines[at + 1] ?? "")?.[1];
      const hasOverline = rule !== undefined && lines[at - 1] === lines[at + 1];
      const isHeading = rule && line.trim() && !RULE.test(line) && (hasOverline || !lines[at - 1]?.trim());
      return isHeading ? underlined(line, at, rule, hasOverline) : [];
    });
    // A level is a style's place in the order of first use.
    const styles = [...new Set([...headings.map(({ style }) => style), "~", "^", '"'])];
    return headings.map((heading) => {
      const rule = styles[styles.indexOf(heading.style) + 1] ?? "+";
      return { ...heading, below: underlined("", 0, rule.charAt(0), rule.length > 1).like };
    });
  },
  title: underlined("", 0, "#", true).like,
  link: (text, target) => `\`${text.replace(/[`<]/g, "\\$&")} <${target}>\`__`,
  prose: (text) => text.replace(/^(\s*)(?=\.\. |([=~^"'`#*+-])\2{2,}\s*$)/gm, "$1\\"),
};

const SYNTAXES: Record<Markup, Syntax> = {
  markdown: MARKDOWN,
  asciidoc: ASCIIDOC,
  restructuredtext: RESTRUCTURED_TEXT,
};

export function syntaxOf(file: string): Syntax {
  return /\.mdx$/i.test(file) ? MDX : SYNTAXES[markupOf(file) ?? "markdown"];
}

function prefixed(pattern: RegExp, line: string, at: number): Heading | [] {
  const [, style, text = ""] = pattern.exec(line) ?? [];
  if (!style) return [];
  const below = (words: string): string => `${style.charAt(0)}${style.slice(0, 5)} ${words}`;
  return { text, start: at, end: at + 1, style, like: (words) => `${style} ${words}`, below };
}

function underlined(line: string, at: number, rule: string, hasOverline = false): Heading {
  const like = (text: string): string => {
    // The line must be as wide as the text, and these scripts take two columns a character.
    const bar = rule.repeat(Math.max(3, text.replace(/[\u1100-\uffff]/g, "..").length));
    return `${hasOverline ? `${bar}\n` : ""}${text}\n${bar}`;
  };
  const style = hasOverline ? rule + rule : rule;
  return { text: line.trim(), start: hasOverline ? at - 1 : at, end: at + 2, style, like, below: like };
}

function outsideCode(text: string, edit: (words: string) => string): string {
  const lines = text.split("\n");
  const fenced = fencedLines(lines);
  const edited = (line: string): string =>
    line
      .split(/(`[^`]*`)/)
      .map((piece, at) => (at % 2 === 0 ? edit(piece) : piece))
      .join("");
  return lines.map((line, at) => (fenced[at] ? line : edited(line))).join("\n");
}

function percentEncoded(character: string): string {
  return `%${character.charCodeAt(0).toString(16)}`;
}
