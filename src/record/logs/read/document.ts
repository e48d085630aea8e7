import { getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { hasCode } from "../../../lib/errors.ts";
import { Fields, readFrontMatter } from "../../../lib/front-matter.ts";
import { splitFrontMatter } from "../../../lib/markdown.ts";
import type { Markup } from "../log-files.ts";
import { fromAsciiDoc } from "./asciidoc.ts";
import type { Topic } from "./languages.ts";
import { isNotice } from "./notices.ts";
import { field, flatten, outlineOf, type Part } from "./outline.ts";
import { fromRestructuredText } from "./restructured-text.ts";
import { type Block, syntaxTreeOf } from "./syntax-tree.ts";
import { languageOf, topicOf } from "./topics.ts";

/** A file, read for its structure. Other markups are turned into Markdown first. */
export interface AdrDocument {
  /** What it holds beside its lines: front matter, a sidecar, or what Markdown has no place for. */
  extras: { syntax: string; text: string }[];
  /** The paths that its front matter says it governs. */
  files: string[];
  /** The lines after the front matter. */
  lines: string[];
  /** The top-level blocks of those lines. */
  tree: Block[];
  headings: { node: Block; part: Part }[];
  /** The heading that names the document, if it has one. */
  heading: { node: Block; part: Part } | undefined;
  /** The parts that come from a sidecar, front matter or attributes. */
  fields: Part[];
  /** Every part in the order of the text, those fields first. */
  parts: Part[];
  /** The language of its labels. */
  language: string;
}

interface Source {
  markdown: string;
  values?: Fields;
  extra?: AdrDocument["extras"][number];
}

const TOML_FRONT_MATTER = /^\+\+\+ *\n([\s\S]*?\n)\+\+\+ *(?:\n|$)/;

export function readDocument(text: string, markup: Markup = "markdown", sidecar?: string): AdrDocument {
  const own = sourceOf(text, markup);
  const sources = sidecar === undefined ? [own] : [sidecarSource(sidecar), own];
  const values = sources.flatMap(({ values }) => values ?? []);
  const fields = values.flatMap((all) => all.keys().map((key) => field(key, all.list(key).join(", "))));
  const lines = own.markdown.split("\n");
  const tree = syntaxTreeOf(lines);
  const body = flatten(outlineOf(tree));
  const top = new Set(tree);
  const headings = body.flatMap((part) => (part.node && top.has(part.node) ? { node: part.node, part } : []));
  const isNamed = fields.some(({ topic, value }) => topic === "title" && value);
  const heading = titleHeading(headings, isNamed);
  const parts = [...fields, ...body.flatMap((part, index) => columnFields(part, body[index + 1]))];
  return {
    extras: sources.flatMap(({ extra }) => (extra?.text.trim() ? extra : [])),
    files: values.flatMap(filesIn),
    lines,
    tree,
    headings,
    heading,
    fields,
    parts,
    language: languageOf(parts.flatMap(({ topic, label }) => (topic ? label : []))),
  };
}

export function partsAbout({ parts }: AdrDocument, ...topics: Topic[]): Part[] {
  return topics.flatMap((topic) => parts.filter((part) => part.topic === topic));
}

function sourceOf(text: string, markup: Markup): Source {
  if (markup === "restructuredtext") return { markdown: fromRestructuredText(text) };
  const { head, yaml, body } = splitFrontMatter(text);
  if (markup === "asciidoc") {
    const { markdown, fields, rest } = fromAsciiDoc(body);
    const extra = { syntax: "asciidoc", text: head + rest };
    return { markdown, values: head ? frontMatterOf(head) : new Fields(fields), extra };
  }
  const [block = "", toml = ""] = TOML_FRONT_MATTER.exec(text) ?? [];
  if (block) return { markdown: text.slice(block.length), values: tomlOf(toml), extra: { syntax: "toml", text: toml } };
  const values = frontMatterOf(head);
  // Rules around a block of Markdown only look like front matter.
  return values ? { markdown: body, values, extra: { syntax: "yaml", text: yaml } } : { markdown: `${yaml}\n${body}` };
}

/** One that is not valid YAML still gives the fields that stand on a line of their own. */
function sidecarSource(text: string): Source {
  const pairs = [...text.matchAll(/^([\w-]+): +([^#\n]*)/gm)].map(([, key, value]) => [key, value]);
  const values = frontMatterOf(`---\n${text.replace(/^---\n/, "")}\n---\n`) ?? new Fields(Object.fromEntries(pairs));
  return { markdown: "", values, extra: { syntax: "yaml", text } };
}

function tomlOf(text: string): Fields | undefined {
  try {
    // As text, a date keeps the day that was written, whatever its zone.
    return new Fields(getStaticTOMLValue(parseTOML(text.replace(/= *(\d{4}-\d\d-\d\d)\S*/g, '= "$1"'))));
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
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
    // MADR's template has its values in braces, which people leave, and which YAML would take for a map.
    const unbraced = block.replace(
      /^((?:status|date): *)\{([^{}:\n]*)\} *$/gim,
      (_, key, text) => key + JSON.stringify(text),
    );
    return readFrontMatter(unbraced).fields;
  } catch (error) {
    if (hasCode(error, "unreadable")) return undefined;
    throw error;
  }
}

/** The first heading names the document, unless it opens a usual section or the front matter does the naming. */
function titleHeading(headings: AdrDocument["headings"], isNamed: boolean): AdrDocument["heading"] {
  const { node, part } =
    headings.find(({ part }) => !isNotice(part.text) && !/^(?:table of )?contents$/i.test(part.text)) ?? {};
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
  if (header.topic === "alternatives" || !topics.includes("status") || topics.filter(Boolean).length < 2)
    return [header];
  const values = next.text.split(" | ");
  return labels.map((label, column) => field(label, values[column] ?? "", next.links));
}
