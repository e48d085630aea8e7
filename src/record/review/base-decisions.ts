import { type FollowedLog, logsIn, POINTER, RECORD_IN_REPO } from "../../core/projects/pointer.ts";
import type { Collection, Kind, Problem } from "../../core/search/collection.ts";
import { isDocumentName } from "../../core/store/paths.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { hasCode, messageOf } from "../../lib/errors.ts";
import { type Git, PLAIN_DIFF } from "../../lib/git.ts";
import { parseJsonObject } from "../../lib/text-file.ts";
import type { Decisions } from "../decisions/decisions.ts";
import { DECISIONS } from "../decisions/kind.ts";
import type { FollowedLogs } from "../logs/follow/followed-logs.ts";

/**
 * The decisions or conventions as a commit has them, in a record kept in the repository at `folder`. Nothing if it has no record
 * there. Only the files that differ from the working tree's are parsed; the index answers for the rest.
 */
export async function documentsAt<Item extends { path: string }>(
  git: Git,
  commit: string,
  folder: string,
  kind: Kind<Item>,
  current: Collection<Item>,
): Promise<(Pick<Collection<Item>, "find"> & { problems: Problem[] }) | undefined> {
  const listed = git.fields(["ls-tree", "-r", "-z", commit, "--", `:(literal)${folder}`]);
  if (listed.length === 0) return undefined;
  const blobs = new Map<string, string>();
  for (const entry of listed) {
    const [, id = "", file = ""] = /^100\d+ blob (\w+)\t(.*)/s.exec(entry) ?? [];
    const path = file.slice(folder.length + 1);
    if (path.startsWith(`${kind.folder}/`) && isDocumentName(path.slice(path.lastIndexOf("/") + 1)))
      blobs.set(path, id);
  }
  const compare = ["diff", ...PLAIN_DIFF, "--no-renames", "--no-relative", "--name-only", "-z"];
  const differing = new Set(
    git.fields([...compare, commit, "--", `:(literal)${folder}`]).map((file) => file.slice(folder.length + 1)),
  );
  const isSame = ({ path }: { path: string }): boolean => blobs.has(path) && !differing.has(path);

  const toParse = [...blobs].filter(([path]) => differing.has(path));
  const texts = git.blobs(toParse.map(([, id]) => id));
  const read = toParse.length > 0 ? await kind.loadReader() : undefined;
  const problems = current.problems().filter(isSame);
  const byLabel = new Map<string, Item[]>();
  toParse.forEach(([path], at) => {
    try {
      const { item, labels = [] } = read?.(path, texts[at]?.toString() ?? "") ?? {};
      for (const label of new Set(labels)) if (item && !byLabel.get(label)?.push(item)) byLabel.set(label, [item]);
    } catch (error) {
      if (!hasCode(error, "unreadable")) throw error;
      problems.push({ path, reason: `In the base: ${messageOf(error)}` });
    }
  });
  return { problems, find: (label) => [...current.find(label).filter(isSame), ...(byLabel.get(label) ?? [])] };
}

/** The decisions as the base of a diff has them. Nothing where they are not kept in git, or it has none yet. */
export async function decisionsAtBase(
  context: ToolContext,
  { git, root }: { git: Git; root: string },
  commit: string,
  prefix: string,
): Promise<Pick<Decisions, "find"> | undefined> {
  const current = await context.collection(DECISIONS);
  const base = { git: prefix ? git.at(root) : git, root, id: commit };
  const inBase = logsAt(base.git, commit);
  // The branch that starts to follow a log is held to that log as the base has it.
  const logs = inBase.length > 0 ? inBase : (context.call.overlay as FollowedLogs | undefined)?.place.logs;
  if (!logs && !context.call.isInRepo) return undefined;
  const atBase = logs
    ? await (await import("../logs/follow/at-commit.ts")).followedDecisionsAt(context, base, logs)
    : await documentsAt(git, commit, prefix + RECORD_IN_REPO, DECISIONS, current);
  if (!atBase) context.warn("The base has no record yet, so this branch's decisions were used.");
  for (const problem of atBase?.problems ?? []) context.problems.set(problem.path, problem);
  return atBase;
}

/** Those that the commit's own pointer names, so that a branch cannot escape them by unfollowing. */
function logsAt(git: Git, commit: string): FollowedLog[] {
  const pointer = git.attempt(["cat-file", "blob", `${commit}:./${POINTER}`]);
  const name = `${POINTER} in the base`;
  return pointer?.includes('"logs"') ? logsIn(parseJsonObject(pointer, name), name) : [];
}
