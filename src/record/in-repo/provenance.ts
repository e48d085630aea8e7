import { RECORD_IN_REPO } from "../../core/projects/pointer.ts";
import { type Git, PLAIN_DIFF } from "../../lib/git.ts";
import { DECISIONS_FOLDER, decisionNumberOf } from "../decisions/decision.ts";
import { withoutOwnNumber } from "../merge/renumber.ts";

/** A commit, or, without an id, work that is not committed yet. Times are in seconds. */
export interface GitChange {
  id: string | undefined;
  writtenAt: number;
  /** Later than `writtenAt` if it was rebased. */
  committedAt: number;
  isMerge?: boolean;
}

/** A decision's file or, with `text`, one entry in a file. */
export interface Addition {
  path: string;
  text?: string;
}

/** The lines that one commit added to one document. */
interface Edit {
  change: GitChange;
  path: string;
  lines: Set<string>;
  /** False on another branch, or for a commit that only the reflog still knows. */
  isInHead: boolean;
}

const UNCOMMITTED: GitChange = {
  id: undefined,
  writtenAt: Number.MAX_SAFE_INTEGER,
  committedAt: Number.MAX_SAFE_INTEGER,
};
const TRUNKS = ["origin/HEAD", "origin/main", "origin/master", "main", "master", "HEAD"];

/** What git knows of who wrote what in a record, having seen what. `git` runs in the record's folder. */
export class Provenance {
  readonly #git: Git;
  readonly #trunk: string | undefined;
  /** Newest first, by a document's path without its number. */
  readonly #edits = new Map<string, Edit[]>();
  readonly #answers = new Map<string, string | undefined>();

  constructor(git: Git) {
    this.#git = git;
    for (const ref of TRUNKS) this.#trunk ??= git.commitOf(ref);
    for (const edit of editsIn(git)) {
      const edits = this.#edits.get(nameOf(edit.path)) ?? [];
      this.#edits.set(nameOf(edit.path), edits);
      edits.push(edit);
    }
  }

  originOf({ path, text }: Addition): GitChange {
    const adds = (edit: Edit): boolean => text === undefined || [...edit.lines].some((line) => line.includes(text));
    return (
      this.#editsOf(path).findLast((edit) => edit.isInHead && edit.path === path && adds(edit))?.change ?? UNCOMMITTED
    );
  }

  /** How many commits the main branch had when this reached it. Everyone who asks gets the same answer. */
  arrivalOf({ path, text }: Addition): number {
    const search = text === undefined ? "--diff-filter=A" : `-S${text}`;
    const log = ["log", ...PLAIN_DIFF, "--no-renames", "--no-patch", "--first-parent", "--format=%H", search];
    const id =
      this.#trunk &&
      this.#git
        .text([...log, this.#trunk, "--", `:(literal)${path}`])
        .trim()
        .split("\n")
        .at(-1);
    return id ? Number(this.#git.text(["rev-list", "--count", "--first-parent", id])) : Number.MAX_SAFE_INTEGER;
  }

  /**
   * The changes that wrote a line of a document, which has had these numbers. A rebase, a squash or a cherry-pick
   * copies a line into a tree that its author never saw, so the commits that it was copied from come first.
   */
  writersOf(path: string, numbers: number[], line: string): GitChange[] {
    const wanted = withoutOwnNumber(line);
    const adding = this.#editsOf(path).filter(
      (edit) =>
        (edit.path === path || numbers.includes(decisionNumberOf(edit.path) ?? -1)) &&
        (edit.lines.has(line) || (wanted !== line && [...edit.lines].some((one) => withoutOwnNumber(one) === wanted))),
    );
    const here = adding.filter(({ isInHead }) => isInHead).map(({ change }) => change);
    const writer = here.find(({ isMerge }) => !isMerge) ?? here[0] ?? UNCOMMITTED;
    const earlier = adding
      .map(({ change }) => change)
      .filter((one) => one !== writer && one.committedAt <= writer.committedAt);
    // A line that was typed a second time is no copy of what came before the first.
    const since = earlier.find((one) => here.includes(one) && this.includes(writer, one))?.committedAt ?? -1;
    return [...earlier.filter(({ committedAt }) => committedAt > since).reverse(), writer];
  }

  /** Each text that a path has had on any branch, newest first. */
  versionsOf(path: string): string[] {
    return this.#editsOf(path).flatMap((edit) => (edit.path === path && this.textAt(edit.change, path)) || []);
  }

  textAt({ id }: GitChange, path: string): string | undefined {
    return id && this.#ask(["cat-file", "blob", `${id}:./${path}`]);
  }

  decisionPathsAt({ id }: GitChange): string[] {
    return (id && this.#ask(["ls-tree", "-z", "--name-only", id, `${DECISIONS_FOLDER}/`])?.split("\0")) || [];
  }

  /** Whether the tree that `change` left held what `earlier` added. */
  includes(change: GitChange, earlier: GitChange): boolean {
    if (change.id === undefined || change.id === earlier.id) return true;
    return earlier.id !== undefined && this.#ask(["merge-base", "--is-ancestor", earlier.id, change.id]) !== undefined;
  }

  #editsOf(path: string): Edit[] {
    return this.#edits.get(nameOf(path)) ?? [];
  }

  #ask(args: string[]): string | undefined {
    const key = args.join(" ");
    if (!this.#answers.has(key)) this.#answers.set(key, this.#git.attempt(args));
    return this.#answers.get(key);
  }
}

function nameOf(path: string): string {
  return decisionNumberOf(path) === undefined ? path : path.replace(/\d+/, "");
}

/** The record's whole history, on every branch and in the reflog, from one run of git. */
function* editsIn(git: Git): Generator<Edit> {
  const heads = ["HEAD", "MERGE_HEAD"].flatMap((ref) => git.commitOf(ref) ?? []);
  if (heads.length === 0) return;
  const inHead = new Set(git.text(["rev-list", ...heads]).split("\n"));
  const commits = ["--all", "--reflog", ...heads, "--full-history", "--date-order", "--format=%x00%H %at %ct %P"];
  const patches = [...PLAIN_DIFF, "--root", "-c", "--patch", "--unified=0", "--find-renames", "--no-relative"];
  for (const commit of git
    .text(["log", ...commits, ...patches, "--", "."])
    .split("\0")
    .slice(1)) {
    const [header = "", ...files] = commit.split(/\ndiff --(?:git|combined) /);
    const [id = "", writtenAt, committedAt, ...parents] = header.split("\n", 1)[0]?.split(" ") ?? [];
    const change = { id, writtenAt: Number(writtenAt), committedAt: Number(committedAt), isMerge: parents.length > 1 };
    // A merge's patch has a column for each parent, and its own lines are new in all of them.
    const added = "+".repeat(Math.max(1, parents.length));
    for (const file of files) {
      const [head = "", ...hunks] = file.split("\n@@");
      const [, path] = /^(?:\+\+\+|rename to) ([^\t\n]*)/m.exec(head)?.[1]?.split(`${RECORD_IN_REPO}/`) ?? [];
      const lines = hunks.flatMap((hunk) => hunk.split(/\r?\n|\r$/).slice(1)).filter((line) => line.startsWith(added));
      const texts = new Set(lines.map((line) => line.slice(added.length).replace(/^\uFEFF/, "")));
      if (path) yield { change, path, lines: texts, isInHead: inHead.has(id) };
    }
  }
}
