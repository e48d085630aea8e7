import { Git, PLAIN_DIFF } from "./git.ts";

export interface Commit {
  hash: string;
  message: string;
  /** Every file that it wrote or deleted, from the folder that was asked about. */
  changed: string[];
  /** Those of them that are new. */
  added: string[];
}

/**
 * The latest commits that touch a folder, newest first. Merges repeat the work of others, and a commit with no parent
 * adds every file, so both are left out.
 */
export function recentCommits(folder: string, count: number): Commit[] {
  const git = new Git(folder);
  const head = git.commitOf("HEAD");
  if (!head) return [];
  const fields = git.fields([
    ...["log", "-z", `--max-count=${count}`, "--min-parents=1", "--max-parents=1", "--encoding=UTF-8"],
    ...["--format=%H%n%B", "--name-status", "--no-renames", "--relative", ...PLAIN_DIFF, head],
    ...(git.attempt(["rev-parse", "--show-prefix"]) ? ["--", "."] : ["--"]),
  ]);
  const commits: Commit[] = [];
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at]?.trim() ?? "";
    if (field.length > 1) {
      const [hash = "", ...lines] = field.split("\n");
      commits.push({ hash, message: lines.join("\n"), changed: [], added: [] });
      continue;
    }
    // One letter is a file's status, and its path follows.
    const path = fields[++at] ?? "";
    commits.at(-1)?.changed.push(path);
    if (field === "A") commits.at(-1)?.added.push(path);
  }
  return commits;
}
