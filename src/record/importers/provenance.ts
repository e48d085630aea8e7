import type { Store } from "../../core/store/store.ts";
import { hasCode } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { DECISIONS_FOLDER, numberOfPath, STATUSES } from "../decisions/decision.ts";
import { type ParsedDecision, parseDecision } from "../decisions/parse.ts";

/** What an imported decision's front matter says of where it came from. */
export interface Provenance {
  /** The source's path within its log. */
  imported_from: string;
  /** Tells apart two logs that have the same paths. */
  import_log: string;
  /** A hash of the source as it was last imported. */
  import_source: string;
  /** A hash of what the import wrote, which shows whether anyone has changed it since. */
  import_result: string;
}

export interface Imported {
  path: string;
  text: string;
  decision: ParsedDecision;
  provenance: Provenance;
}

/** Kept as `import_reader`. Raise it when files are read better, and a rerun reads those that it imported again. */
export const READER = 3;

export function markOf(text: string): string {
  return shortHash(text).slice(0, 12);
}

/** Covers what an import sets. Other fields, such as triggers, are the record's own and outlast a rerun. */
export function resultMark({ title, date, status, supersededBy, prose }: ParsedDecision): string {
  return markOf(JSON.stringify([title, date, status, supersededBy, prose.trim()]));
}

/** Kept as `import_files`, it tells the paths that an import set from those that someone has set since. */
export function filesMark(files: string[]): string | undefined {
  return files.length > 0 ? markOf(JSON.stringify(files)) : undefined;
}

export function isAsImported({ decision, provenance }: Imported): boolean {
  return resultMark(decision) === provenance.import_result;
}

/** Whether its status and successor are all that anyone has changed since. */
export function hasOnlyMovedOn({ decision, provenance }: Imported): boolean {
  return STATUSES.some(
    (status) => resultMark({ ...decision, status, supersededBy: undefined }) === provenance.import_result,
  );
}

export function isReadAsNow({ decision }: Imported): boolean {
  return Number(decision.fields.text("import_reader")) >= READER;
}

/** The decisions that imports wrote (of one log, if given), the files that no longer parse, and every number in use. */
export async function earlierImports(store: Store, logId = "") {
  const paths = await store.list(DECISIONS_FOLDER);
  const imported: Imported[] = [];
  const broken: { path: string; text: string }[] = [];
  for (const path of paths) {
    let text = "";
    try {
      text = (await store.read(path)) ?? "";
      if (!/^import_log:/m.test(text) || !text.includes(logId)) continue;
      const decision = parseDecision(path, text);
      const read = (key: keyof Provenance) => decision.fields.text(key) ?? "";
      const provenance = {
        imported_from: read("imported_from"),
        import_log: read("import_log"),
        import_source: read("import_source"),
        import_result: read("import_result"),
      };
      if (provenance.import_log) imported.push({ path, text, decision, provenance });
    } catch (error) {
      if (!hasCode(error, "unreadable")) throw error;
      broken.push({ path, text });
    }
  }
  return { imported, broken, taken: new Set(paths.flatMap((path) => numberOfPath(path) ?? [])) };
}
