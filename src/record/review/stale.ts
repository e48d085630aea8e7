import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Checkout } from "../../core/projects/checkout.ts";
import type { Progress } from "../../core/search/collection.ts";
import { Git, PLAIN_DIFF } from "../../lib/git.ts";
import { lstatIfThere } from "../../lib/stat.ts";
import { MAX_FILE_BYTES } from "../../lib/text-file.ts";
import type { DecisionSummary } from "../decisions/decisions.ts";
import { foldPath, parseFilePattern, selfAndFolders } from "../decisions/file-pattern.ts";
import { FilePatterns } from "../decisions/governing.ts";
import { type DepartedTool, departedTools } from "./departed-tools.ts";
import { type LineCounts, readNumstat } from "./numstat.ts";

export interface Stale {
  decision: DecisionSummary;
  /** Entries of `files_affected` that match no file. */
  gone: string[];
  /** Of the lines that its files had at its `base_commit`, how many there were and how many are no longer there. */
  rewritten?: { lines: number; replaced: number };
  departed?: DepartedTool;
}

// New lines do not count: most are written to carry the decision out.
const MUCH_CHANGED = 0.5;
const MIN_REPLACED_LINES = 10;

/** The decisions whose files or tool are gone from this checkout, or whose files are much changed, and how many have a base that it lacks. */
export async function findStale(
  decisions: DecisionSummary[],
  checkout: Checkout,
  progress?: Progress,
): Promise<{ stale: Stale[]; withUnknownBase: number }> {
  const git = new Git(checkout.root);
  const tree = new WorkingTree(git, checkout.root);
  const patterns = new FilePatterns(checkout);
  const changesSince = new Map<string, LineCounts[] | undefined>();
  const stale: Stale[] = [];
  const isOurs = ({ files }: DecisionSummary): boolean => files.length === 0 || patterns.own(files).length > 0;
  const tools = await departedTools(decisions.filter(isOurs), checkout.root);
  let withUnknownBase = 0;
  for (const [done, decision] of decisions.entries()) {
    progress?.("Reviewing", done + 1, decisions.length);
    const entries = patterns.own(decision.files).filter((entry) => !parseFilePattern(entry).excludes);
    const gone: string[] = [];
    for (const entry of entries)
      if ((await patterns.governed([entry], tree.near(entry))).length === 0) gone.push(entry);

    let rewritten: Stale["rewritten"];
    if (decision.baseCommit && gone.length < entries.length) {
      const anchors = entries.map((entry) => `:(literal,icase)${parseFilePattern(entry).anchor || "."}`);
      const key = [decision.baseCommit, ...anchors].join("\0");
      if (!changesSince.has(key)) changesSince.set(key, countChanges(git, decision.baseCommit, anchors));
      const changes = changesSince.get(key);
      if (changes) {
        const governed = async (paths: string[]): Promise<Set<string>> =>
          new Set((await patterns.governed(decision.files, paths)).map(({ path }) => path));
        const touched = await governed(changes.map(({ path }) => path));
        const counts = changes.filter(({ path }) => touched.has(path));
        const replaced = sum(counts.map(({ removed }) => removed));
        const present =
          replaced < MIN_REPLACED_LINES ? [] : await governed(entries.flatMap((entry) => tree.near(entry)));
        const lines =
          sum([...present].map((path) => tree.trackedLines(path))) - sum(counts.map(({ added }) => added)) + replaced;
        if (replaced >= MIN_REPLACED_LINES && replaced >= lines * MUCH_CHANGED) rewritten = { lines, replaced };
      } else withUnknownBase++;
    }
    const departed = tools.get(decision);
    if (gone.length > 0 || rewritten || departed) stale.push({ decision, gone, rewritten, departed });
  }
  return { stale, withUnknownBase };
}

/** Nothing if this clone does not have the commit. */
function countChanges(git: Git, commit: string, pathspecs: string[]): LineCounts[] | undefined {
  if (!/^[0-9a-f]{7,64}$/i.test(commit)) return undefined;
  const output = git.attempt([
    "diff-index",
    ...PLAIN_DIFF,
    "-M",
    "--relative",
    "--numstat",
    "-z",
    commit,
    "--",
    ...pathspecs,
  ]);
  return output === undefined ? undefined : readNumstat(output);
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The files that are there and that git does not ignore. */
class WorkingTree {
  readonly #root: string;
  readonly #tracked: Set<string>;
  readonly #byAnchor = new Map<string, string[]>();
  readonly #lines = new Map<string, number>();

  constructor(git: Git, root: string) {
    this.#root = root;
    const list = (...flags: string[]): string[] => git.fields(["ls-files", "-z", ...flags]);
    this.#tracked = new Set(list());
    for (const path of list("--deleted")) this.#tracked.delete(path);
    for (const path of [...this.#tracked, ...list("--others", "--exclude-standard")]) {
      for (const anchor of selfAndFolders(foldPath(path)))
        if (!this.#byAnchor.get(anchor)?.push(path)) this.#byAnchor.set(anchor, [path]);
    }
  }

  /** All that an entry of `files_affected` could match. */
  near(entry: string): string[] {
    return this.#byAnchor.get(parseFilePattern(entry).anchor) ?? [];
  }

  /** As git counts them: none in a binary or untracked file. */
  trackedLines(path: string): number {
    if (!this.#lines.has(path)) {
      const file = join(this.#root, path);
      const stats = this.#tracked.has(path) ? lstatIfThere(file) : undefined;
      const text = stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(file, "latin1") : "";
      this.#lines.set(path, text === "" || text.includes("\0") ? 0 : text.replace(/\n$/, "").split("\n").length);
    }
    return this.#lines.get(path) ?? 0;
  }
}
