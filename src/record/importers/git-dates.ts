import { PrecedentError } from "../../lib/errors.ts";
import { Git, PLAIN_DIFF } from "../../lib/git.ts";

/** The day on which git first saw each file under a folder, by relative path. Empty outside a repository. */
export function firstCommitDates(folder: string): Map<string, string> {
  const dates = new Map<string, string>();
  const fields = additionsUnder(folder).values();
  let date = "";
  for (const field of fields) {
    const kind = field.trim();
    if (/^\d/.test(kind)) date = kind;
    if (!/^[AR]/.test(kind)) continue;
    const path = fields.next().value ?? "";
    dates.set(kind === "A" ? path : (fields.next().value ?? ""), dates.get(path) ?? date);
  }
  return dates;
}

function additionsUnder(folder: string): string[] {
  const log = ["log", ...PLAIN_DIFF, "--reverse", "--relative", "-M", "--diff-filter=AR", "--name-status", "-z"];
  try {
    return new Git(folder).fields([...log, "--format=%as", "--", "."]);
  } catch (error) {
    if (error instanceof PrecedentError) return [];
    throw error;
  }
}
