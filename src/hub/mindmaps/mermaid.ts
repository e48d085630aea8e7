import { type Branch, walk } from "./branch.ts";
import { indentOf, Nesting } from "./nesting.ts";

/** Longer marks first. */
const SHAPES = ["(())", "))((", "{{}}", "[]", "()", ")("];
const NAMED: Record<string, string> = { quot: '"', amp: "&", lt: "<", gt: ">" };
/** Blank lines, comments, icons, classes, and the fence around a diagram. */
const NO_NODE = /^(?:$|%%|::icon\(|:::|```|~~~)/;
const KEYWORD = /^mindmap(?:\s+%%.*)?$/;
/** A shape that its line does not close. */
const OPEN_LABEL = /^[^\s()[\]{}]*(?:\(\(|\)\)|\{\{|[[(])(?:"[^"]*|[^"()[\]{}]*)$/;
const MAX_LABEL_LINES = 20;
/** Mermaid reads a label as Markdown, and shows nothing of a list, a rule or a link. */
const MARKUP = /["#&<>`%*_[~\\@]|^[-+]|(?<=^\d{1,9})[.)]|(?<=www)\.|:(?=\S)/gi;

/** Nothing unless the lines are a Mermaid mind map. */
export function parseMermaid(lines: string[]): Branch[] | undefined {
  const contents = lines.map((line) => line.trim());
  const start = startOf(contents);
  if (!KEYWORD.test(contents[start] ?? "")) return undefined;
  const nesting = new Nesting();
  for (let at = start + 1; at < lines.length; at++) {
    if (NO_NODE.test(contents[at] as string)) continue;
    const end = endOfNode(contents, at);
    const text = textIn(contents.slice(at, end + 1).join(" "));
    if (text.trim()) nesting.add(indentOf(lines[at] as string), text, at + 1);
    at = end;
  }
  return nesting.tops;
}

/** Mermaid has no place for notes and links. */
export function toMermaid(top: Branch): string {
  const lines = [...walk(top)].map(([{ text }, depth], place) => {
    const label = `"${text.replace(MARKUP, (mark) => `#${mark.charCodeAt(0)};`)}"`;
    return "  ".repeat(depth + 1) + (depth === 0 ? `root((${label}))` : `n${place}(${label})`);
  });
  return `mindmap\n${lines.join("\n")}\n`;
}

/** The first line after comments and settings, which stand between `---` lines or between `%%{` and `}%%`. */
function startOf(contents: string[]): number {
  let closing: string | undefined;
  return contents.findIndex((content) => {
    if (closing) closing = content.endsWith(closing) ? undefined : closing;
    else if (content === "---") closing = content;
    else if (content.startsWith("%%{") && !content.includes("}%%")) closing = "}%%";
    else return !NO_NODE.test(content);
    return false;
  });
}

/** A label may run over several lines. One that is never closed is taken as plain text. */
function endOfNode(contents: string[], start: number): number {
  let node = contents[start] as string;
  for (let at = start + 1; at < Math.min(contents.length, start + MAX_LABEL_LINES) && OPEN_LABEL.test(node); at++) {
    node += contents[at];
    if (labelIn(node) !== undefined) return at;
  }
  return start;
}

function textIn(node: string): string {
  return (labelIn(node) ?? node)
    .replace(/^"(`?)(.*)\1"$/, "$2")
    .replace(/<br ?\/?>/gi, " ")
    .replace(/#(\d{1,6}|quot|amp|lt|gt);/g, (_, name: string) => NAMED[name] ?? String.fromCodePoint(Number(name)));
}

/** A comment may follow the shape. */
function labelIn(node: string): string | undefined {
  return insideShape(node.replace(/(?<=[\])(}]) *%%.*/, "")) ?? insideShape(node);
}

/** Mermaid also takes `Revenue (Q3)` for an id and a label, and drops the first word. Here that is all text. */
function insideShape(node: string): string | undefined {
  const shaped = node.replace(/^[^()[\]{}]*(?=\(\(|\)\)|\{\{|[[()]")|^[^\s()[\]{}]*/, "");
  const shape = SHAPES.find(
    (marks) => shaped.startsWith(marks.slice(0, marks.length / 2)) && shaped.endsWith(marks.slice(marks.length / 2)),
  );
  return shape && shaped.slice(shape.length / 2, -shape.length / 2);
}
