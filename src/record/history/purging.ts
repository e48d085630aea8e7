import type { ProjectRecord } from "../../core/projects/project-record.ts";
import type { Redaction } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { Refusal } from "../../lib/errors.ts";
import { slugOf, splitFrontMatter } from "../../lib/markdown.ts";
import { plural } from "../../lib/text.ts";
import { faultOf } from "../merge/fault.ts";

// A shorter text is likely to occur where it is no secret, and a purge cannot be undone.
export const MIN_LENGTH = 8;
const ESCAPED: Record<string, string> = { "'": "''?", '"': '\\\\?"' };

/** Refuses a text that is a word of the format, such as a field's name, before anything is changed for good. */
export async function checkKeepsFormat(
  context: ToolContext,
  record: ProjectRecord,
  redaction: Redaction,
): Promise<void> {
  const fieldsOf = (text: string): string =>
    [splitFrontMatter(text).yaml.match(/^\w+:/gm), text.match(/^## (?:Decision|Rejected Alternatives)\b/gim)].join();
  for await (const { path, cleanPath, before, after } of redactedFiles(context, record, redaction)) {
    if (fieldsOf(before) === fieldsOf(after) && (!faultOf(path, after) || faultOf(path, before))) continue;
    throw new Refusal(
      "invalid_argument",
      `Without that text, ${cleanPath} would lose a field or be unreadable. Nothing was purged.`,
      {
        guidance: "Check the text. If it is the secret, take it out of that file by hand, then purge again.",
      },
    );
  }
}

/** Redacts a record's files and history, and discards its index. */
export async function purgeRecord(
  context: ToolContext,
  record: ProjectRecord,
  redaction: Redaction,
): Promise<{ files: string[]; entries: number }> {
  const files = await redactFiles(context, record, redaction);
  // Once history is rewritten, this would first have to fill the index that is about to be discarded.
  await context.call.followCommits?.();
  const entries = (await record.store.rewriteHistory(redaction)) + (await record.purgeCopies(redaction));
  record.discardIndex();
  return { files, entries };
}

function redactFiles(context: ToolContext, record: ProjectRecord, redaction: Redaction): Promise<string[]> {
  return context.transact(async (draft) => {
    const changed: string[] = [];
    for await (const { path, cleanPath, after } of redactedFiles(context, record, redaction)) {
      draft.remove(path);
      draft.write(cleanPath, after);
      changed.push(cleanPath);
    }
    draft.summary = plural(changed.length, "file");
    return changed;
  }, record);
}

async function* redactedFiles(context: ToolContext, record: ProjectRecord, redaction: Redaction) {
  await record.store.refresh();
  for (const path of await record.store.list()) {
    const before = await context.readIfAble(path, (file) => file, record);
    if (before === undefined) continue;
    const [cleanPath, after] = [redaction.path(path), redaction.text(before)];
    if (cleanPath !== path || after !== before) yield { path, cleanPath, before, after };
  }
}

export function redactionOf(secret: string): Redaction {
  // Line breaks may have been changed or indented on the way in.
  const lines = secret.split(/\r?\n/).map((line) => patternOf(line.trim()));
  const pattern = new RegExp(lines.filter(Boolean).join("\\s+"), "g");
  // A title's secret is in the file's name too, in lower case and perhaps cut short.
  const slug = slugOf(secret);
  const cutShort = (path: string): string | undefined => {
    const stem = path.replace(/\.md$/, "");
    const tail = stem.slice(stem.lastIndexOf(slug.slice(0, MIN_LENGTH)));
    return tail.length >= MIN_LENGTH && stem.length > 40 && slug.startsWith(tail)
      ? `${stem.slice(0, -tail.length)}purged${path.slice(stem.length)}`
      : undefined;
  };
  return {
    text(value) {
      let bodyStart: number | undefined;
      return value.replace(pattern, (_, at: number) => {
        bodyStart ??= splitFrontMatter(value).head.length;
        // YAML would take square brackets for a list, and the document could no longer be read.
        return at < bodyStart ? "(PURGED)" : "[PURGED]";
      });
    },
    path(path) {
      const name = path.slice(path.indexOf("/") + 1);
      if (name === path || slug.length < MIN_LENGTH) return path;
      return cutShort(path) ?? path.slice(0, -name.length) + name.replaceAll(slug, "purged").replace(pattern, "purged");
    },
  };
}

/** Quotation marks and backslashes may have been escaped, in front matter or JSON. */
function patternOf(text: string): string {
  return text.replace(/['"]|\\+|[.*+?^${}()|[\]]/g, (mark) =>
    mark.startsWith("\\") ? `\\\\{${mark.length},${mark.length * 2}}` : (ESCAPED[mark] ?? `\\${mark}`),
  );
}
