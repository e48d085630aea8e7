import type { Checkout } from "../../core/projects/checkout.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { Git } from "../../lib/git.ts";
import type { Commit } from "../../lib/git-commits.ts";
import { foldPath, matcherOf, parseFilePattern } from "../../record/decisions/file-pattern.ts";
import { FilePatterns } from "../../record/decisions/governing.ts";
import type { Triggers } from "../../record/triggers/triggers.ts";

export const REPLAYED_COMMITS = 200;
/** A path that more of the commits touch, as a changelog or a source tree is, says little of what the work is about. */
export const MAX_PATH_SHARE = 0.2;
/** The first commits of a project all touch the same few files, and say little of the work to come. */
const MIN_HISTORY = 50;

/** For each trigger that holds paths, the files of a commit that it is matched against. */
const TOUCHED = { files_affected: "changed", files_added: "added" } as const;
const FIELDS = ["files_affected", "files_added"] as const;

export interface PathTrigger {
  field: (typeof FIELDS)[number];
  value: string;
}

/** A path that is not worth keeping. */
export interface BadPath extends PathTrigger {
  reason: string;
}

type Paths = Pick<Triggers, PathTrigger["field"]>;

/** Tries paths and globs, saved or not, on a repository's files and recent commits. */
export class PathTrial {
  readonly #commits: Commit[];
  readonly #patterns: FilePatterns;
  /** Those that git tracks or would. */
  readonly #files: string[];
  readonly #touched: Record<PathTrigger["field"], Set<string>>;

  constructor(checkout: Checkout, commits: Commit[]) {
    const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
    this.#commits = commits;
    this.#patterns = new FilePatterns(checkout);
    this.#files = new Git(checkout.root).fields(listing).map(foldPath);
    this.#touched = {
      files_affected: new Set(commits.flatMap(({ changed }) => changed)),
      files_added: new Set(commits.flatMap(({ added }) => added)),
    };
  }

  /** Each path, with the commits that it would have fired on. */
  async firings(paths: Paths): Promise<(PathTrigger & { on: Commit[] })[]> {
    const firings = [];
    for (const field of FIELDS) {
      const entries = paths[field] ?? [];
      const exclusions = entries.filter((entry) => parseFilePattern(entry).excludes);
      for (const value of entries.filter((entry) => !exclusions.includes(entry))) {
        const governed = await this.#patterns.governed([value, ...exclusions], this.#touched[field]);
        const files = new Set(governed.map(({ path }) => path));
        const on = this.#commits.filter((commit) => commit[TOUCHED[field]].some((path) => files.has(path)));
        firings.push({ field, value, on });
      }
    }
    return firings;
  }

  async unmatched(paths: Paths): Promise<PathTrigger[]> {
    const unmatched = [];
    for (const field of FIELDS) {
      for (const value of this.#patterns.own(paths[field] ?? [])) {
        const pattern = parseFilePattern(value);
        const matches = await matcherOf(pattern);
        if (!this.#files.some((file) => file.startsWith(pattern.anchor) && matches(file)))
          unmatched.push({ field, value });
      }
    }
    return unmatched;
  }

  /** Those that would fire on too much of the work, or never. A glob for new files may rightly match none yet. */
  async bad(paths: Paths): Promise<BadPath[]> {
    const total = this.#commits.length;
    const firings = total < MIN_HISTORY ? [] : await this.firings(paths);
    return [
      ...firings
        .filter(({ on }) => on.length > total * MAX_PATH_SHARE)
        .map(({ on, ...path }) => ({ ...path, reason: `fires on ${on.length} of the last ${total} commits` })),
      ...(await this.unmatched(paths))
        .filter(({ field }) => field === "files_affected")
        .map((path) => ({ ...path, reason: "matches no file" })),
    ];
  }
}

export function badPathText({ field, value, reason }: BadPath): string {
  return `${field} ${quoteLine(value, 200)} ${reason}`;
}
