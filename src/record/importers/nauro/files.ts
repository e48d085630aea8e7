import { lstatSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { checkPath, isDocumentName } from "../../../core/store/paths.ts";
import { findSecrets } from "../../../core/store/secrets.ts";
import { hasCode, messageOf } from "../../../lib/errors.ts";
import { MAX_FILE_BYTES, readTextFile } from "../../../lib/text-file.ts";
import type { ImportReport } from "../report.ts";
import { filesUnder, masked } from "../source-files.ts";

/** History comes over in another form; locks and the graph are not content. */
const NOT_CONTENT = /^(?:snapshots|journal)\/|\.(?:lock|rmwlock)$|^nauro-graph\.html$/;

/** A Nauro project's documents, byte for byte unless they hold a secret, and whatever else people put beside them. */
export function filesOf(folder: string, report: ImportReport) {
  const documents = new Map<string, string>();
  const attachments = new Map<string, Buffer>();
  for (const source of filesUnder(folder).filter((path) => !NOT_CONTENT.test(path))) {
    const file = join(folder, source);
    let fault: string | undefined;
    try {
      checkPath(source);
      const stats = lstatSync(file);
      if (isDocument(source) || !stats.isFile() || stats.size > MAX_FILE_BYTES) {
        documents.set(source, masked(readTextFile(file, "It") ?? "", source, report));
      } else {
        const bytes = readFileSync(file);
        if (findSecrets(bytes.toString("latin1")).length > 0) fault = "It seems to hold a secret.";
        else attachments.set(source, bytes);
      }
    } catch (error) {
      if (!hasCode(error, "unreadable", "invalid_path")) throw error;
      fault = messageOf(error);
    }
    report.items.push({ source, outcome: fault ? "failed" : "added", detail: fault });
  }
  return { documents, attachments };
}

export function isDocument(path: string): boolean {
  try {
    checkPath(path);
    return isDocumentName(posix.basename(path));
  } catch {
    return false;
  }
}
