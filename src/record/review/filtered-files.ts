import { join } from "node:path";
import { type Git, PLAIN_DIFF } from "../../lib/git.ts";
import { lstatIfThere } from "../../lib/stat.ts";

/**
 * The repository's own filters are not run, so a file under one, such as git-crypt's, differs from what git stores as
 * soon as it is touched. Gives those among the paths, each with whether it is known to have changed: it was staged or
 * committed, or its size is not the one that the index remembers.
 */
export function filteredFiles(git: Git, root: string, start: string, paths: string[]): Map<string, boolean> {
  const filters = git.filtersOff();
  if (filters.size === 0 || paths.length === 0) return new Map();
  const attributes = git.bytes(["check-attr", "-z", "--stdin", "filter"], paths.join("\0")).toString().split("\0");
  const filtered = paths.filter((_, at) => filters.has(attributes[at * 3 + 2] ?? ""));
  if (filtered.length === 0) return new Map();
  const staged = new Set(git.fields(["diff-index", ...PLAIN_DIFF, "--cached", "--name-only", "-z", start, "--"]));
  const entries = git.text(["ls-files", "-z", "--debug"]).matchAll(/([^\0]*)\0(?:.*\n){4} +size: (\d+).*\n/g);
  const sizes = new Map(Array.from(entries, ([, path, size]) => [path, Number(size)]));
  return new Map(
    filtered.map((path) => [path, staged.has(path) || sizes.get(path) !== lstatIfThere(join(root, path))?.size]),
  );
}
