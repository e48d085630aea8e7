import { relative, sep } from "node:path";
import { RECORD_IN_REPO } from "../../core/projects/pointer.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { PrecedentError, UsageError } from "../../lib/errors.ts";
import type { Decisions } from "../decisions/decisions.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { LABELS } from "../memories/entry.ts";
import { CONVENTIONS } from "../memories/kinds.ts";
import { labelled, sourcesOf } from "../memories/sources.ts";
import { checkChanges, type DiffReport } from "./check-changes.ts";
import { parseDiff } from "./diff.ts";

export interface DiffRequest {
  /** A unified diff. With one, no checkout is needed. */
  diff?: string;
  /** A branch, tag or commit. */
  base?: string;
  staged?: boolean;
  /** The repository that a diff is of, where there is no checkout to tell. */
  repository?: string;
}

/** Checks a diff, or by default all uncommitted work in the call's checkout, against the project's decisions. */
export async function checkDiff(
  context: ToolContext,
  { diff, base, staged, repository }: DiffRequest,
): Promise<DiffReport> {
  const { checkout } = context.call;
  const current = await context.collection(DECISIONS);
  const conventions = labelled(await sourcesOf(context, CONVENTIONS), LABELS.inForce).map(({ item }) => item);
  const folder = checkout?.git ? relative(checkout.git.root, checkout.root).replaceAll(sep, "/") : "";
  // A project's folder may also lie above its repositories.
  const above = folder.startsWith("..") && checkout?.git ? checkout.git.root : undefined;
  const prefix = folder && !above ? `${folder}/` : "";
  const where = { repository: repository ?? (checkout && { ...checkout, root: above ?? checkout.root }), prefix };
  if (diff !== undefined) {
    if (staged || base !== undefined) throw new UsageError("Give either a diff, or `base` and `staged`, not both.");
    return checkChanges(current, parseDiff(diff), where, conventions);
  }
  if (!checkout?.git) {
    throw new PrecedentError("no_checkout", "There is no git checkout of this project here to read the changes from.", {
      guidance: "Pass the output of `git diff` as `diff`, or run this inside the repository.",
    });
  }

  const [{ Git }, { changesIn, requireCommit }] = await Promise.all([
    import("../../lib/git.ts"),
    import("./git-changes.ts"),
  ]);
  // In a pre-commit hook, this index holds what `git commit -a` is about to commit.
  const git = new Git(checkout.git.root, { GIT_INDEX_FILE: process.env.GIT_INDEX_FILE });
  const commit = base === undefined ? undefined : requireCommit(git, base);
  let decisions: Pick<Decisions, "find"> = current;
  if (commit && context.call.isInRepo) {
    const atBase = await (await import("./base-decisions.ts")).decisionsAt(
      git,
      commit,
      prefix + RECORD_IN_REPO,
      current,
    );
    if (!atBase) context.warn("The base has no record yet, so this branch's decisions were used.");
    for (const problem of atBase?.problems ?? []) context.problems.set(problem.path, problem);
    decisions = atBase ?? current;
  }
  const changes = changesIn(git, checkout.git.root, prefix, { base: commit, staged }, (warning) =>
    context.warn(warning),
  );
  return checkChanges(decisions, changes, where, conventions);
}
