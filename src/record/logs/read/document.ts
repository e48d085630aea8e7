import { hasCode } from "../../../lib/errors.ts";
import { type Fields, readFrontMatter } from "../../../lib/front-matter.ts";
import { splitFrontMatter } from "../../../lib/markdown.ts";
import { field, flatten, outlineOf, type Part } from "./outline.ts";
import { type Block, syntaxTreeOf } from "./syntax-tree.ts";
import { type Topic, topicOf } from "./topics.ts";

/** A Markdown file, read for its structure. */
export interface AdrDocument {
  frontMatter: string;
  /** The paths that its front matter says it governs. */
  files: string[];
  /** The lines after the front matter, as written. */
  lines: string[];
  /** The top-level blocks of those lines. */
  tree: Block[];
  /** The heading that names the document, if it has one. */
  heading: { node: Block; part: Part } | undefined;
  /** Every part in the order of the text, front matter first. */
  parts: Part[];
}

export function readDocument(text: string): AdrDocument {
  const { head, yaml: frontMatter, body: rest } = splitFrontMatter(text);
  const values = frontMatterOf(head);
  const fields = values?.keys().map((key) => field(key, values.list(key).join(", ")));
  // Rules around a block of Markdown only look like front matter.
  const lines = (fields ? rest : `${frontMatter}\n${rest}`).split("\n");
  const tree = syntaxTreeOf(lines);
  const body = flatten(outlineOf(tree));
  return {
    frontMatter: fields ? frontMatter : "",
    files: values ? filesIn(values) : [],
    lines,
    tree,
    heading: titleHeading(tree, body, fields?.some(({ topic }) => topic === "title") ?? false),
    parts: [...(fields ?? []), ...body.flatMap((part, index) => columnFields(part, body[index + 1]))],
  };
}

export function partsAbout({ parts }: AdrDocument, ...topics: Topic[]): Part[] {
  return topics.flatMap((topic) => parts.filter((part) => part.topic === topic));
}

/** `affects` may also name teams or products, which match no file and would only claim that the decision can fire. */
function filesIn(fields: Fields): string[] {
  // Commas part the entries, except within a glob's braces.
  const listed = (key: string): string[] => fields.list(key).flatMap((value) => value.split(/[,\n](?![^{]*})/));
  const looksLikePath = (entry: string): boolean => /[/\\*]|\.[a-z]\w*$/i.test(entry) && !/\s|:\/\//.test(entry.trim());
  return [...listed("files_affected"), ...listed("affects").filter(looksLikePath), ...listed("files")];
}

function frontMatterOf(block: string): Fields | undefined {
  try {
    return readFrontMatter(block).fields;
  } catch (error) {
    if (hasCode(error, "unreadable")) return undefined;
    throw error;
  }
}

/** The first heading names the document, unless it opens a usual section or the front matter does the naming. */
function titleHeading(tree: Block[], parts: Part[], isNamed: boolean): AdrDocument["heading"] {
  const node = tree.find(({ type }) => type === "heading");
  const part = parts.find(({ kind }) => kind === "heading");
  if (!node || !part || topicOf(part.text) || (node.depth > 1 && (part.topic || isNamed))) return undefined;
  // "Decision: Use X" as a title must not pass for the section that holds the decision.
  part.topic = undefined;
  return { node, part };
}

/** A table with `Status` and `Date` across its top holds one field in each column. */
function columnFields(header: Part, next: Part | undefined): Part[] {
  if (header.kind !== "row" || next?.kind !== "row") return [header];
  const labels = header.text.split(" | ");
  const topics = labels.map(topicOf);
  if (!topics.includes("status") || topics.filter(Boolean).length < 2) return [header];
  const values = next.text.split(" | ");
  return labels.map((label, column) => field(label, values[column] ?? "", next.links));
}
