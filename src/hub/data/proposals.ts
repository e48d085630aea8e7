import { hasCode } from "../../lib/errors.ts";
import { readFrontMatter } from "../../lib/front-matter.ts";
import { normalized } from "../../lib/text-file.ts";
import { annotationIn } from "../../record/triggers/annotation.ts";
import type { Commit } from "./sql-store.ts";

/** The titles of the documents that a commit left waiting for a person, whatever their kind and however they came. */
export function newlyProposed({ changes }: Commit): string[] {
  return changes.flatMap(({ path, before, after }) => {
    const title = titleIfProposed(after);
    return title === undefined || titleIfProposed(before) !== undefined ? [] : [title || path];
  });
}

function titleIfProposed(text: string | undefined): string | undefined {
  if (!text || !/proposed/i.test(text)) return undefined;
  try {
    const { fields, body } = readFrontMatter(normalized(text));
    const title = fields.text("title") ?? /^# (.*)/m.exec(body)?.[1] ?? "";
    if (fields.text("status")?.toLowerCase() === "proposed") return title;
    return annotationIn(fields).proposed && `Triggers of ${title}`;
  } catch (error) {
    if (hasCode(error, "unreadable")) return undefined;
    throw error;
  }
}
