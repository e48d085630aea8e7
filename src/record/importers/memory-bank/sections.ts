import { editKeepingStyle, normalized } from "../../../lib/text-file.ts";
import { QUESTIONS_PATH, withQuestion } from "../../decisions/questions.ts";
import { bodyOf } from "../../logs/read/body.ts";
import { readDocument } from "../../logs/read/document.ts";
import type { Merge } from "../merge-log.ts";
import { markOf } from "../provenance.ts";
import type { ImportStatus } from "../report.ts";

/**
 * Keeps a file's text in one of the record's documents, between two comments. The first holds a hash of the text as
 * it was imported, which shows on a rerun whether the file, the record or both have changed.
 */
export async function mergeSection(merge: Merge, source: string, text: string, path: string): Promise<void> {
  const { context, draft, report, prefer } = merge;
  const read = async (one: string) => draft.writes.get(one) ?? (await context.store.read(one));
  const name = encodeURI(source);
  const [opening, closing] = [`<!-- Imported from ${name} `, `\n\n<!-- End of ${name} -->`];
  const incoming = bodyOf(readDocument(text), 1).replaceAll("<!-- End of ", "<!--  End of ");
  const section = (body: string) => `${opening}${markOf(incoming)} -->\n\n${body}${closing}`;

  const original = await read(path);
  const document = normalized(original ?? "");
  const start = document.indexOf(opening);
  const close = document.indexOf(closing, start);
  const end = close < 0 ? document.length : close + closing.length;
  const [, mark, kept = ""] =
    /^(\w+) -->\s*(.*)/s.exec(document.slice(start + opening.length, close < 0 ? end : close)) ?? [];
  const replace = (body: string) =>
    draft.write(
      path,
      editKeepingStyle(original ?? "", (all) => all.slice(0, start) + section(body) + all.slice(end)),
    );

  let outcome: ImportStatus = "unchanged";
  if (start < 0) {
    outcome = "added";
    draft.write(
      path,
      editKeepingStyle(original ?? "", (all) => `${`${all.trimEnd()}\n\n${section(incoming)}`.trimStart()}\n`),
    );
  } else if (mark !== markOf(incoming)) {
    if (mark === markOf(kept) || (prefer === "source" && close >= 0)) outcome = "updated";
    else if (prefer !== "record") outcome = "conflict";
    if (outcome !== "conflict") replace(outcome === "updated" ? incoming : kept);
  }
  if (original === undefined && path.startsWith("context/")) {
    draft.write(
      QUESTIONS_PATH,
      withQuestion(await read(QUESTIONS_PATH), `BRIEF: ${path} - The Memory Bank's ${source}`).file,
    );
  }
  report.items.push({ source, outcome, detail: path });
}
