import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { Checkout } from "../../core/projects/checkout.ts";
import { RECORD_IN_REPO } from "../../core/projects/pointer.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { PrecedentError, UsageError } from "../../lib/errors.ts";
import { findGitCheckout } from "../../lib/git-checkout.ts";
import type { Decisions } from "../decisions/decisions.ts";
import { DECISIONS } from "../decisions/kind.ts";
import { worthTelling } from "../discovery/reminders.ts";
import { LABELS } from "../memories/entry.ts";
import { CONVENTIONS } from "../memories/kinds.ts";
import { labelled, sourcesOf } from "../memories/sources.ts";
import { checkChanges, type DiffReport, revisionOf, type Whereabouts } from "./check-changes.ts";
import { type FileChange, movedInto, parseDiff } from "./diff.ts";
import { manifestsAmong, type Repeat, repeatsIn } from "./repeats.ts";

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
  const sources = await sourcesOf(context, CONVENTIONS);
  const inForce = (among: typeof sources) => labelled(among, LABELS.inForce).map(({ item }) => item);
  let conventions = inForce(sources);
  const { prefix, submodule, ...place } = whereaboutsOf(checkout);
  const where = { ...place, repository: repository ?? place.repository, prefix };
  const check = async (rules: Pick<Decisions, "find">, changes: FileChange[]): Promise<DiffReport> => {
    if (!submodule) return checkChanges(rules, changes, where, conventions);
    const moved = changes.map((change) => movedInto(submodule, change));
    return seenFrom(submodule, await checkChanges(rules, moved, where, conventions));
  };
  if (diff !== undefined) {
    if (staged || base !== undefined) throw new UsageError("Give either a diff, or `base` and `staged`, not both.");
    const given = parseDiff(diff);
    return { ...(await check(current, given)), history: await historyOf(context, given) };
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
  // A host runs a tool that only reads without asking, so there it must not reach the network with the user's login.
  if (!context.call.machine?.isServer) git.allowFetching();
  const commit = base === undefined ? undefined : requireCommit(git, base);
  let decisions: Pick<Decisions, "find"> = current;
  if (commit && !submodule) {
    const { decisionsAtBase, documentsAt } = await import("./base-decisions.ts");
    decisions =
      (await decisionsAtBase(context, { git, root: join(checkout.git.root, prefix) }, commit, prefix)) ?? current;
    const [own, ...shared] = sources;
    const agreed =
      own &&
      context.call.isInRepo &&
      (await documentsAt(git, commit, prefix + RECORD_IN_REPO, CONVENTIONS, own.entries));
    if (agreed) conventions = [...agreed.find(LABELS.inForce), ...inForce(shared)];
  }
  const changes = changesIn(git, checkout.git.root, prefix, { base: commit, staged }, (warning) =>
    context.warn(warning),
  );
  const start = commit && (() => git.attempt(["merge-base", commit, "HEAD"]) ?? commit);
  return { ...(await check(decisions, changes)), history: await historyOf(context, changes, start || undefined) };
}

/** History is read up to where the changes start, since a package that the branch brings back is gone only until then. */
async function historyOf(
  context: ToolContext,
  changes: FileChange[],
  start?: () => string,
): Promise<Repeat[] | undefined> {
  const revisions = manifestsAmong(changes.map((change) => revisionOf(change, "")));
  if (revisions.length === 0 || !context.call.checkout?.git) return undefined;
  const { findings } = await (await import("../discovery/findings-here.ts")).discoverHere(context, {
    commit: start?.(),
  });
  const repeats = await worthTelling(context, await repeatsIn(findings, revisions));
  return repeats.length > 0 ? repeats : undefined;
}

/** `submodule` is the working tree's folder in the project, when the project is the repository around it. */
function whereaboutsOf(checkout: Checkout | undefined): Whereabouts & { submodule?: string } {
  if (!checkout?.git) return { repository: checkout, prefix: "" };
  const between = (from: string, to: string): string => relative(from, to).replaceAll(sep, "/");
  const folder = between(checkout.git.root, checkout.root);
  if (!folder.startsWith("..")) return { repository: checkout, prefix: folder && `${folder}/` };
  // A project's folder may also lie above its repositories, and its paths then start from each.
  if (!checkout.git.gitFolder.includes(`${sep}modules${sep}`) && !existsSync(join(checkout.root, ".gitmodules")))
    return { repository: { ...checkout, root: checkout.git.root }, prefix: "" };
  const repository = { ...checkout, git: findGitCheckout(checkout.root) };
  return { repository, prefix: "", submodule: between(checkout.root, checkout.git.root) };
}

function seenFrom(folder: string, report: DiffReport): DiffReport {
  const inside = <One extends { path: string }>(one: One): One => ({ ...one, path: one.path.slice(folder.length + 1) });
  return {
    ...report,
    rejected: report.rejected.map(inside),
    doubtful: report.doubtful.map(inside),
    governing: report.governing.map((one) => ({ ...one, files: one.files.map(inside) })),
  };
}
