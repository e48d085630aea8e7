import { type FollowedLog, RECORD_IN_REPO } from "../../../core/projects/pointer.ts";
import { EVERY_ITEM, type Problem } from "../../../core/search/collection.ts";
import { isSearched } from "../../../core/store/sweep.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { type Git, PLAIN_DIFF } from "../../../lib/git.ts";
import { DECISIONS_FOLDER } from "../../decisions/decision.ts";
import type { DecisionSummary, Decisions } from "../../decisions/decisions.ts";
import { arrivalOrderIn } from "./arrival-order.ts";
import { storedReadings } from "./catch-up.ts";
import { entriesOf } from "./entries.ts";
import { indexEntry } from "./entry.ts";
import type { FollowedLogs } from "./followed-logs.ts";
import { jobsFor, type Reading, readSource } from "./readings.ts";
import { isSourceName } from "./source-files.ts";
import { isWithin, keyOf, type Source, TRIGGERS_FOLDER } from "./sources.ts";

interface Commit {
  /** Runs in the project's folder. */
  git: Git;
  root: string;
  id: string;
}

interface Blob extends Source {
  id: string;
  /** From the checkout's root. */
  file: string;
}

/** The decisions of a checkout that follows these logs, as a commit has them. Only files that differ are parsed. */
export async function followedDecisionsAt(
  context: ToolContext,
  commit: Commit,
  logs: FollowedLog[],
): Promise<Pick<Decisions, "find"> & { problems: Problem[] }> {
  const followed = context.call.overlay as FollowedLogs | undefined;
  const stored = new Map((followed ? storedReadings(await followed.table()) : []).map((one) => [keyOf(one), one]));
  const jobs = jobsFor(comparedBlobs(commit, logs, context.call.isInRepo ?? false), logs);
  const known = ({ source, sidecar, setting }: (typeof jobs)[number]): Reading | undefined => {
    const reading = source.isChanged || sidecar?.isChanged ? undefined : stored.get(keyOf(source));
    return reading?.setting === setting ? reading : undefined;
  };
  const unread = jobs.flatMap((job) => (known(job) ? [] : [job.source, job.sidecar ?? []].flat()));
  const contents = commit.git.blobs(unread.map(({ id }) => id));
  const texts = new Map(unread.map((blob, at) => [keyOf(blob), contents[at]?.toString()]));
  const readings = jobs.map((job) => known(job) ?? readSource(job, (source) => texts.get(keyOf(source))));
  if (!context.call.isInRepo) readings.push(...(await ownReadings(context, stored)));

  const problems: Problem[] = [];
  const byLabel = new Map<string, DecisionSummary[]>();
  const folders = logs.map(({ path }) => path);
  for (const entry of entriesOf(readings, logs, arrivalOrderIn(commit.root, folders, commit.id))) {
    if ("problem" in entry) {
      problems.push({ path: entry.path, reason: `In the base: ${entry.problem}` });
      continue;
    }
    const { item, labels } = indexEntry(entry);
    for (const label of new Set([EVERY_ITEM, ...labels]))
      if (!byLabel.get(label)?.push(item)) byLabel.set(label, [item]);
  }
  return { problems, find: (label) => byLabel.get(label) ?? [] };
}

/** The plain files that a commit has in these folders, which are counted from where `git` runs. */
export function filesAt(git: Git, commit: string, folders: string[]): { id: string; file: string }[] {
  return git.fields(["ls-tree", "-r", "-z", commit, ...pathspecsOf(folders)]).flatMap((listed) => {
    const [, id, file] = /^100\d+ blob (\w+)\t(.*)/s.exec(listed) ?? [];
    return id && file ? { id, file } : [];
  });
}

/** The files from which a commit's decisions come. */
export function blobsAt(git: Git, commit: string, logs: FollowedLog[], hasRecord: boolean): Blob[] {
  const folders = foldersOf(logs, hasRecord);
  return filesAt(
    git,
    commit,
    folders.map(({ path }) => path),
  ).flatMap(({ id, file }) => {
    const folder = folders.find(({ path }) => isWithin(path, file));
    if (!folder) return [];
    const { kind } = folder;
    const between = (folder.path === "." ? file : file.slice(folder.path.length + 1)).split("/").slice(0, -1);
    if (!between.every(isSearched) || !isSourceName(kind, file.slice(file.lastIndexOf("/") + 1))) return [];
    return { kind, path: kind === "own" ? file.slice(RECORD_IN_REPO.length + 1) : file, file, id };
  });
}

function comparedBlobs(
  { git, id }: Commit,
  logs: FollowedLog[],
  hasRecord: boolean,
): (Blob & { isChanged: boolean })[] {
  const compare = ["diff", ...PLAIN_DIFF, "--no-renames", "--relative", "--name-only", "-z", id];
  const changed = new Set(git.fields([...compare, ...pathspecsOf(foldersOf(logs, hasRecord).map(({ path }) => path))]));
  return blobsAt(git, id, logs, hasRecord).map((blob) => ({ ...blob, isChanged: changed.has(blob.file) }));
}

function foldersOf(logs: FollowedLog[], hasRecord: boolean): Source[] {
  return [
    { kind: "triggers", path: TRIGGERS_FOLDER },
    ...(hasRecord ? [{ kind: "own" as const, path: `${RECORD_IN_REPO}/${DECISIONS_FOLDER}` }] : []),
    ...logs.map(({ path }) => ({ kind: "adr" as const, path })),
  ];
}

function pathspecsOf(folders: string[]): string[] {
  return ["--", ...folders.map((path) => (path === "." ? path : `:(literal)${path}`))];
}

/** A record outside the repository is the same for every commit. */
async function ownReadings({ store }: ToolContext, stored: Map<string, Reading>): Promise<Reading[]> {
  if (stored.size > 0) return [...stored.values()].filter(({ kind }) => kind === "own");
  await store.refresh([DECISIONS_FOLDER]);
  const readings: Reading[] = [];
  for (const path of await store.list(DECISIONS_FOLDER)) {
    // The call has already named each file that cannot be read.
    const text = await store.read(path).catch(() => undefined);
    if (text !== undefined) readings.push(readSource({ source: { kind: "own", path }, setting: "" }, () => text));
  }
  return readings;
}
