import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { hasCode, messageOf, PrecedentError } from "../../lib/errors.ts";
import { Git, PLAIN_DIFF } from "../../lib/git.ts";
import { lstatIfThere } from "../../lib/stat.ts";
import { someOf } from "../../lib/text.ts";
import { addedFile, type FileChange, movedInto, parseDiff } from "./diff.ts";
import { isSearchable, MAX_SEARCHED_BYTES } from "./file-kinds.ts";
import { filteredFiles } from "./filtered-files.ts";
import { type LineCounts, readNumstat } from "./numstat.ts";

export interface Comparison {
  /** A commit's id. The work is compared with where it branched from that. */
  base?: string;
  /** Only what is staged, instead of the working tree with its untracked files. */
  staged?: boolean;
}

/** The work in a git working tree, under `prefix`. Searchable files come whole, so that no comment is seen in part. */
export function changesIn(
  git: Git,
  root: string,
  prefix: string,
  { base, staged }: Comparison,
  warn: (warning: string) => void,
): FileChange[] {
  const compare = ["diff-index", ...PLAIN_DIFF, "-M", ...(staged ? ["--cached"] : [])];
  const start = startOf(git, base);
  const within = `:(literal)${prefix || "."}`;
  // Unlike a list of names, the counts leave out a file that was only touched.
  const differing = countsSince(git, start, [...compare, "--numstat", "-z", start, "--", within]);
  const filtered = filteredFiles(
    git,
    root,
    start,
    differing.map(({ path }) => path),
  );
  const tracked = differing.filter(({ path }) => filtered.get(path) !== false);
  const passedOver = differing.flatMap(({ path }) => (filtered.get(path) === false ? JSON.stringify(path) : []));
  if (passedOver.length > 0)
    warn(
      `Taken as unchanged, by size alone, since the repository's own filters are not run: ${someOf(passedOver, 3)}.`,
    );
  const added = new Set(
    tracked.length > 0 ? git.fields([...compare, "--name-only", "--diff-filter=AR", "-z", start, "--", within]) : [],
  );
  const untracked = staged ? [] : git.fields(["ls-files", "-z", "--others", "--exclude-standard", "--", within]);

  const isRead = (path: string): boolean => {
    if (filtered.has(path) || !isSearchable(path.slice(prefix.length))) return false;
    const size = lstatIfThere(join(root, path))?.size ?? 0;
    if (size > MAX_SEARCHED_BYTES)
      warn(`The lines of ${JSON.stringify(path)} were not checked: it is larger than ${MAX_SEARCHED_BYTES >> 20} MB.`);
    return size <= MAX_SEARCHED_BYTES;
  };
  const wanted = tracked
    .filter(({ path }) => isRead(path))
    .flatMap(({ path, renamedFrom }) => [path, renamedFrom ?? path]);
  // With --text, an attribute that calls source code binary cannot hide it.
  const patch =
    wanted.length > 0
      ? git.text([...compare, "--patch", "--text", "--unified=1000000", start, "--", ...pathspecs(wanted)])
      : "";
  const hunks = new Map(parseDiff(patch).map((change) => [change.path, change.hunks]));
  const read = new Set(wanted);
  return [
    ...tracked.map(({ path, renamedFrom }) => ({
      path,
      renamedFrom,
      isNew: added.has(path),
      hunks: (read.has(path) && hunks.get(path)) || [],
    })),
    ...untracked.map((path) => {
      const isFile = lstatIfThere(join(root, path))?.isFile();
      return isFile && isRead(path)
        ? addedFile(path, readFileSync(join(root, path), "utf8"))
        : { path, isNew: true, hunks: [] };
    }),
    ...submodulesIn(git, root, prefix).flatMap((folder) => {
      const inner = new Git(join(root, folder));
      const [from, to] = [`${start}:${folder}`, staged ? `:0:${folder}` : undefined].map(
        (entry) => entry && git.attempt(["rev-parse", "--verify", "--quiet", entry]),
      );
      // Its commits may be a stranger's, so only their paths count. What is not committed yet is the user's own work.
      const listing = ["diff-tree", "-r", "--name-only", "-z", from ?? "HEAD", to ?? "HEAD", "--"];
      const committed = (inner.attempt(listing)?.split("\0").slice(0, -1) ?? []).map((path) => ({ path, hunks: [] }));
      const work = staged ? [] : changesIn(inner, join(root, folder), "", {}, warn);
      const byPath = new Map([...committed, ...work].map((change) => [change.path, change]));
      return [...byPath.values()].map((change) => movedInto(folder, change));
    }),
  ];
}

function countsSince(git: Git, start: string, command: string[]): LineCounts[] {
  try {
    return readNumstat(git.text(command));
  } catch (error) {
    if (!hasCode(error, "partial_clone")) throw error;
    throw new PrecedentError("partial_clone", messageOf(error), {
      guidance: `Run \`git diff --stat ${start.slice(0, 12)}\` first, which fetches them.`,
    });
  }
}

/** Those that are checked out. */
function submodulesIn(git: Git, root: string, prefix: string): string[] {
  if (!lstatIfThere(join(root, ".gitmodules"))) return [];
  const entries = git.text(["ls-files", "-z", "--stage", "--", `:(literal)${prefix || "."}`]);
  return Array.from(entries.matchAll(/(?:^|\0)160000 \w+ 0\t([^\0]+)/g), ([, folder = ""]) => folder).filter(
    (folder) => lstatIfThere(join(root, folder))?.isDirectory() && lstatIfThere(join(root, folder, ".git")),
  );
}

export function requireCommit(git: Git, ref: string): string {
  const commit = git.commitOf(ref);
  if (commit) return commit;
  // Git gives the same answer when it will not read the repository at all. This fails with the reason.
  git.text(["rev-parse", "--git-dir"]);
  throw new PrecedentError("unknown_ref", `${JSON.stringify(ref)} is not a branch, tag or commit of this repository.`, {
    guidance: "In CI, fetch the base branch first and name it as origin/<branch>.",
  });
}

function startOf(git: Git, base: string | undefined): string {
  if (base === undefined)
    return git.commitOf("HEAD") ?? git.bytes(["hash-object", "-t", "tree", "--stdin"], "").toString().trim();
  const fork = git.attempt(["merge-base", base, "HEAD"]);
  if (fork) return fork;
  throw new PrecedentError("no_merge_base", "HEAD and the base have no commit in common.", {
    guidance: "If this clone is shallow, run `git fetch --unshallow`.",
  });
}

/** The paths themselves or, if they would not fit on a command line, their endings. */
function pathspecs(paths: string[]): string[] {
  if (paths.join("").length < 16_000) return [...new Set(paths)].map((path) => `:(literal)${path}`);
  const endingOf = (path: string): string =>
    (/\.(?:json|txt|xml)$/.test(path) ? "" : posix.extname(path)) || posix.basename(path);
  return [...new Set(paths.map((path) => `*${endingOf(path).replace(/[*?[\\]/g, "\\$&")}`))];
}
