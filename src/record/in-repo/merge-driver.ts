import { join } from "node:path";
import { executablePath } from "../../core/projects/installation.ts";
import { RECORD_IN_REPO } from "../../core/projects/pointer.ts";
import { Git } from "../../lib/git.ts";
import type { GitCheckout } from "../../lib/git-checkout.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { writeTextFile } from "../../lib/write-file.ts";

const ATTRIBUTE = `**/${RECORD_IN_REPO}/**/*.md merge=precedent`;

/**
 * Has git merge the record's documents with `precedent merge-file`, in this clone alone: git shares no such setting.
 * Should this copy of Precedent or of Node go away, git merges line by line again.
 */
export function installMergeDriver({ root, commonFolder }: GitCheckout): void {
  // Git fills in what follows a percent sign, then hands the line to sh, on Windows too.
  const [node, script] = [process.execPath, executablePath()].map(
    (path) => `'${path.replaceAll("'", "'\\''").replaceAll("%", "%%")}'`,
  );
  const driver = `if test -x ${node} && test -f ${script}; then ${node} ${script} merge-file %O %A %B %P; else git merge-file %A %O %B; fi`;
  new Git(root).text(["config", "--local", "merge.precedent.driver", driver]);
  const file = attributesFile(commonFolder);
  const attributes = readTextFile(file) ?? "";
  if (!attributes.includes(ATTRIBUTE)) writeTextFile(file, `${attributes.replace(/[^\n]$/, "$&\n")}${ATTRIBUTE}\n`);
}

/** For a clone's first write to the record, after which there is something to merge. */
export function offerMergeDriver(git: GitCheckout): void {
  try {
    if (!readTextFile(attributesFile(git.commonFolder))?.includes(ATTRIBUTE)) installMergeDriver(git);
  } catch {
    // An agent's sandbox may keep .git read-only. The write stands, and `repair` merges without the driver.
  }
}

function attributesFile(commonFolder: string): string {
  return join(commonFolder, "info", "attributes");
}
