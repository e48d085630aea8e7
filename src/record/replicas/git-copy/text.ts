import { oneLine, someOf } from "../../../lib/text.ts";
import type { CopySource } from "./protocol.ts";

/** False for a project that has moved its decisions out of git again. */
export function isInGit(copy: Pick<CopySource, "in_repo" | "logs"> | undefined): boolean {
  return copy !== undefined && (copy.in_repo || copy.logs.length > 0);
}

/** "main at 3fa9c1d". */
export function commitText({ branch, commit }: CopySource): string {
  return `${oneLine(branch, 100)} ${commit ? `at ${commit.slice(0, 7)}` : "before its first commit"}`;
}

/** Two sentences: what the hub's copy is, and where the originals are. */
export function whereToEdit(copy: CopySource): string {
  const { in_repo: isInRepo, logs, repository } = copy;
  const folders = [...(isInRepo ? [".precedent/record"] : []), ...logs.map(({ path }) => oneLine(path, 100))];
  const what = isInRepo ? "This project's record is" : "This project's decisions are";
  const place = `${someOf(folders, 3)} in a checkout${repository ? ` of ${oneLine(repository, 100)}` : ""}`;
  return `${what} kept in git, and the hub has a read-only copy of ${commitText(copy)}. Make changes in ${place}, and merge them.`;
}
