import { existsSync } from "node:fs";
import { recordInRepo } from "../../core/projects/pointer.ts";
import { Git, PLAIN_DIFF } from "../../lib/git.ts";
import { DECISIONS_FOLDER, decisionNumberOf } from "./decision.ts";

/** A renamed file, such as one whose mistyped number was corrected, was not removed. */
const REMOVALS = [...PLAIN_DIFF, "--relative", "--find-renames", "--diff-filter=D", "--name-only", "-z"];

/** The highest number of a decision that this branch had and removed, whoever did it. */
export function highestRemovedInGit(repo: string): number {
  const folder = recordInRepo(repo);
  const git = new Git(folder);
  if (!existsSync(folder) || !git.commitOf("HEAD")) return 0;
  const numberOf = (path: string): number => decisionNumberOf(path) ?? 0;
  const committed = git.fields(["ls-tree", "-z", "--name-only", "HEAD", `${DECISIONS_FOLDER}/`]);
  const [last] = committed.sort((a, b) => numberOf(b) - numberOf(a));
  // Whatever had a higher number came after that one, which spares a walk through all of the repository's history.
  const adding = ["log", ...PLAIN_DIFF, "--follow", "--diff-filter=A", "--max-count=1", "--no-patch", "--format=%H"];
  const added = last && git.attempt([...adding, "HEAD", "--", `:(literal)${last}`]);
  const commits = added ? ["HEAD", "--not", `${added}^@`] : ["HEAD"];
  const removed = [
    ...git.fields(["log", ...REMOVALS, "--format=", "--full-history", ...commits, "--", DECISIONS_FOLDER]),
    ...git.fields(["diff", ...REMOVALS, "HEAD", "--", DECISIONS_FOLDER]),
  ];
  return removed.reduce((highest, path) => Math.max(highest, numberOf(path)), 0);
}
