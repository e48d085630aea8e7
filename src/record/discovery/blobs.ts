import type { Git } from "../../lib/git.ts";

/** Larger files are generated, and say nothing of what anyone chose. */
const MAX_BYTES = 1024 * 1024;

/** Reads files out of history. What a partial clone lacks is never fetched. */
export class Blobs {
  readonly #git: Git;
  readonly #isPartial: boolean;
  #present: Set<string> | undefined;

  constructor(git: Git, isPartial: boolean) {
    this.#git = git;
    this.#isPartial = isPartial;
  }

  /** By id, without those that cannot be had. A file that does not exist, which has no id, is empty. */
  texts(ids: (string | undefined)[]): Map<string | undefined, string> {
    const here = [...new Set(ids)].filter((id) => id !== undefined && this.#has(id));
    const sizes =
      here.length > 0 ? this.#git.bytes(["cat-file", "--batch-check"], `${here.join("\n")}\n`).toString() : "";
    const small = [...sizes.matchAll(/^(\w+) blob (\d+)$/gm)].flatMap(([, id = "", size]) =>
      Number(size) > MAX_BYTES ? [] : id,
    );
    const texts = this.#git
      .blobs(small)
      .map((bytes, place): [string | undefined, string] => [small[place], bytes.toString()]);
    return new Map([[undefined, ""], ...texts]);
  }

  #has(id: string): boolean {
    if (!this.#isPartial) return true;
    const listAll = ["cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objecttype) %(objectname)"];
    this.#present ??= new Set(this.#git.text(listAll).match(/(?<=^blob )\w+/gm));
    return this.#present.has(id);
  }
}

/** The trimmed lines that only one of two texts has. */
export function changedLines(before: string, after: string): { removed: string[]; added: string[] } {
  const [old, now] = [before.split("\n"), after.split("\n")];
  let [start, end] = [0, 0];
  const shorter = Math.min(old.length, now.length);
  while (start < shorter && old[start] === now[start]) start++;
  while (end < shorter - start && old[old.length - 1 - end] === now[now.length - 1 - end]) end++;
  const [was, is] = [old, now].map(
    (lines) => new Set(lines.slice(start, lines.length - end).map((line) => line.trim())),
  );
  const only = (one = new Set<string>(), other = new Set<string>()): string[] =>
    [...one].filter((line) => !other.has(line));
  return { removed: only(was, is), added: only(is, was) };
}
