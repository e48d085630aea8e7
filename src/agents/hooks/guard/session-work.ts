import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Git } from "../../../lib/git.ts";
import { lstatIfThere } from "../../../lib/stat.ts";
import { normalized, readJsonFile } from "../../../lib/text-file.ts";
import { isSearchable, searchedText } from "../../../record/review/file-kinds.ts";
import { digestOf } from "./digest.ts";

/** A file that the session may have changed. What any `earlier` text has too is not the session's doing. */
export interface ChangedFile {
  /** From the top of the git working tree. */
  path: string;
  now: string;
  earlier: string[];
  /** Whether a line of `now`, counted from 1, was there uncommitted when the session started. */
  wasDirty(line: number): boolean;
}

/** The working tree as the session found it. */
interface Baseline {
  root: string;
  /** In seconds, as the reflog has it. */
  time: number;
  head?: string;
  /** Each file that was not as committed, as digests of its lines, since it may hold a secret. Null if there was no room. */
  dirty: Record<string, string[] | null>;
}

/** The host is waiting, and no timer can interrupt git. */
const GIT_TIMEOUT_MS = 2000;
const MAX_BASELINE_LENGTH = 8_000_000;
const MAX_FILES = 2000;
const MAX_REFLOG = 500;
/** The reflog's words for a commit that was made here, and not fetched. */
const MADE_HERE = /^commit\b|^[^:]*\((?:pick|squash|fixup|reword|edit|continue)\):|: Merge made by/;

const baselineFile = (folder: string): string => join(folder, "baseline.json");

/** A line stays the same when it is indented or gains a comma. */
const lineDigest = (line: string): string => digestOf(line.replace(/[\s,]+/g, ""));

/** Notes in `folder` what is there before the agent starts. */
export function takeBaseline(folder: string, root: string): void {
  // If git fails, an earlier baseline would put the work of others down to this session.
  rmSync(baselineFile(folder), { force: true });
  const time = Math.floor(Date.now() / 1000);
  const { head, paths } = statusOf(new Git(root, {}, GIT_TIMEOUT_MS));
  let room = MAX_BASELINE_LENGTH;
  const dirty = paths.filter(isSearchable).map((path, count) => {
    const text = room > 0 && count < MAX_FILES ? normalized(searchedText(join(root, path))) : undefined;
    room -= text?.length ?? 0;
    return [path, text === undefined ? null : [...new Set(text.split("\n").map(lineDigest))]];
  });
  const baseline: Baseline = { root, time, head, dirty: Object.fromEntries(dirty) };
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(baselineFile(folder), JSON.stringify(baseline));
}

/** The files that were written after `sinceMs` and are uncommitted, or in a commit that the session made. */
export function sessionChanges(folder: string, root: string, sinceMs: number): ChangedFile[] {
  const baseline = readJsonFile(baselineFile(folder)) as Baseline | undefined;
  if (baseline?.root !== root) return [];
  const git = new Git(root, {}, GIT_TIMEOUT_MS);
  const { head, paths: uncommitted, renames } = statusOf(git);
  const { own, foreign } = head === baseline.head ? { own: [], foreign: [] } : commitsSince(git, head, baseline);
  const committed = own.length === 0 ? [] : changedBy(git, own, renames);
  const isNew = (path: string): boolean => {
    // One that is gone shows where the text of another came from.
    return (lstatIfThere(join(root, path))?.ctimeMs ?? sinceMs) >= sinceMs;
  };
  const paths = [...new Set([...uncommitted, ...committed])]
    .filter((path) => isSearchable(path) && !path.includes("\n") && baseline.dirty[path] !== null && isNew(path))
    .slice(0, MAX_FILES);
  if (paths.length === 0) return [];

  // A merge that stopped at a conflict leaves the other side's work uncommitted.
  const commits = [...new Set([baseline.head ?? [], foreign, "MERGE_HEAD"].flat())];
  const namesOf = (path: string): string[] => [path, renames.get(path) ?? []].flat();
  const texts = textsAt(
    git,
    paths.flatMap(namesOf).flatMap((path) => commits.map((commit) => `${commit}:${path}`)),
  );
  const dirty = new Map(Object.entries(baseline.dirty));
  // An untracked file may have been moved, and git would not know where to.
  const gone = new Set([...dirty].flatMap(([path, lines]) => (lstatIfThere(join(root, path)) ? [] : (lines ?? []))));
  return paths.map((path) => {
    const now = normalized(searchedText(join(root, path)));
    const earlier = namesOf(path).flatMap((name) => commits.flatMap((commit) => texts.get(`${commit}:${name}`) ?? []));
    const wasDirty = (line: number): boolean => {
      const digest = lineDigest(now.split("\n")[line - 1] ?? "");
      return gone.has(digest) || Boolean(dirty.get(path)?.includes(digest));
    };
    return { path, now, earlier: [...new Set(earlier)], wasDirty };
  });
}

/** `renames` gives a file's former path. */
function statusOf(git: Git): { head?: string; paths: string[]; renames: Map<string, string> } {
  const flags = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--untracked-files=all", "--renames"];
  const fields = git.fields(["status", ...flags, "--ignore-submodules=all"]);
  const fieldsBeforePath: Record<string, number> = { 1: 8, 2: 9, u: 10, "?": 1 };
  const [paths, renames] = [[] as string[], new Map<string, string>()];
  for (let at = 0; at < fields.length; at++) {
    const words = (fields[at] as string).split(" ");
    const kind = words[0] as string;
    if (kind === "#") continue;
    const path = words.slice(fieldsBeforePath[kind]).join(" ");
    paths.push(path);
    if (kind === "2") renames.set(path, fields[++at] as string);
  }
  return { head: /^# branch\.oid ([0-9a-f]+)$/.exec(fields[0] ?? "")?.[1], paths, renames };
}

/** The commits that the session made on the way to HEAD, and those of others that they stand on. */
function commitsSince(git: Git, head: string | undefined, { time, head: start }: Baseline) {
  const format = "--format=%gd%x09%H%x09%P%x09%gs";
  const reflog = git.attempt([
    "log",
    "--walk-reflogs",
    `--max-count=${MAX_REFLOG}`,
    "--date=unix",
    format,
    "HEAD",
    "--",
  ]);
  const parentsOf = new Map<string, string[]>();
  for (const line of reflog?.split("\n") ?? []) {
    const [when = "", commit = "", parents = "", action = ""] = line.split("\t");
    if (Number(/\d+/.exec(when)) >= time && commit !== start && MADE_HERE.test(action))
      parentsOf.set(commit, parents.split(" ").filter(Boolean));
  }
  const reached = new Set(head ? [head] : []);
  for (const commit of reached) for (const parent of parentsOf.get(commit) ?? []) reached.add(parent);
  return {
    own: [...reached].filter((commit) => parentsOf.has(commit)),
    foreign: [...reached].filter((commit) => !parentsOf.has(commit)),
  };
}

/** The paths that the commits changed, merges aside. What they renamed is added to `renames`. */
function changedBy(git: Git, commits: string[], renames: Map<string, string>): string[] {
  const args = ["diff-tree", "--stdin", "--no-commit-id", "--root", "-r", "-M", "--name-status", "-z"];
  const fields = git
    .bytes(args, `${commits.join("\n")}\n`)
    .toString()
    .split("\0");
  const paths: string[] = [];
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const former = fields[at]?.startsWith("R") ? fields[++at] : undefined;
    const path = fields[at + 1] as string;
    paths.push(path);
    if (former) renames.set(path, former);
  }
  return paths;
}

/** By `commit:path`, for those that exist. */
function textsAt(git: Git, names: string[]): Map<string, string> {
  const answers = git
    .bytes(["cat-file", "--batch-check"], `${names.join("\n")}\n`)
    .toString()
    .split("\n");
  const found = names.flatMap((name, at) => {
    const id = /^([0-9a-f]+) blob \d+$/.exec(answers[at] ?? "")?.[1];
    return id ? { name, id } : [];
  });
  const blobs = git.blobs(found.map(({ id }) => id));
  return new Map(found.map(({ name }, at) => [name, normalized(String(blobs[at]))]));
}
