import {
  editFrontMatter,
  type Fields,
  type FieldValue,
  readFrontMatter,
  writeFrontMatter,
} from "../../lib/front-matter.ts";
import { shortHash } from "../../lib/hash.ts";
import { checkMerged, outlineOf } from "../../lib/markdown.ts";
import { oneLine } from "../../lib/text.ts";
import { editKeepingStyle, normalized } from "../../lib/text-file.ts";
import type { TextDetails } from "./specs.ts";

export interface SpecFile {
  fields: Fields;
  content: string;
}

export function parseSpecFile(file: string): SpecFile {
  const text = normalized(file);
  checkMerged(text);
  const { fields, body } = readFrontMatter(text);
  return { fields, content: body };
}

/** Sets these fields, and the content if it is given. The rest of an existing file stays as it is. */
export function formatSpecFile(file: string | undefined, fields: Record<string, FieldValue>, content?: string): string {
  return editKeepingStyle(file ?? "", (text) => {
    const { body } = readFrontMatter(text);
    const head = text.slice(0, text.length - body.length).replace(/[^\n]$/, "$&\n");
    return (head ? editFrontMatter(head, fields) : writeFrontMatter(fields)) + (content ?? body);
  });
}

/** A content that no longer matches its digest was edited by hand, which makes it the next revision. */
export function revisionOf({ fields, content }: SpecFile): number {
  return (
    (Number.parseInt(fields.text("revision") ?? "", 10) || 0) + (fields.text("digest") === shortHash(content) ? 0 : 1)
  );
}

export function textDetailsOf(file: SpecFile): TextDetails & { title?: string; updated?: string } {
  const { fields, content } = file;
  const title =
    fields.text("title") ?? outlineOf(content.slice(0, 5000)).headings.find(({ depth }) => depth === 1)?.text;
  return {
    title: title && oneLine(title, 300),
    updated: fields.text("updated"),
    revision: revisionOf(file),
    author: fields.text("author"),
    source: fields.text("source"),
    gitCommit: fields.text("git_commit"),
    gitRef: fields.text("git_ref"),
    mergedFrom: fields.text("merged_from")?.toLowerCase(),
  };
}
