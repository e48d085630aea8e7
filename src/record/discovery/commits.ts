import type { Git } from "../../lib/git.ts";

export interface Commit {
  id: string;
  /** Seconds since 1970. */
  time: number;
  subject: string;
  body: string;
  files: ChangedFile[];
}

/** A blob is missing on the side where the file does not exist. */
export interface ChangedFile {
  path: string;
  before?: string;
  after?: string;
}

const MAX_MESSAGE = 20_000;
const RAW = ["--raw", "--no-abbrev", "--no-renames", "-z", "--ignore-submodules"];
const PULL_REQUEST =
  /\(#(\d+)\)$|^Merge pull request #(\d+)|\(pull request #(\d+)\)|^Merged PR (\d+)|^See merge request \S*!(\d+)/m;

/** The commits of a range but for merges, oldest first, as they come from git. */
export async function* commitsIn(git: Git, range: string[]): AsyncGenerator<Commit> {
  const order = ["--topo-order", "--reverse", "--no-merges", "--root", "--encoding=UTF-8"];
  let commit: Commit | undefined;
  let header: string | undefined;
  for await (const fields of git.stream(["log", ...order, ...RAW, "--format=%H %at%n%s%n%b", ...range, "--"])) {
    for (const field of fields) {
      if (header !== undefined) {
        commit?.files.push(changedFile(header, field));
        header = undefined;
      } else if (/^\n?:/.test(field)) header = field;
      else {
        if (commit) yield commit;
        const [first = "", subject = "", ...body] = field.slice(0, MAX_MESSAGE).split(/\r?\n/);
        const [id = "", time] = first.split(" ");
        commit = { id, time: Number(time), subject, body: body.join("\n"), files: [] };
      }
    }
  }
  if (commit) yield commit;
}

/** What differs between two commits. With no `from`, every file is new. */
export async function filesBetween(git: Git, from: string | undefined, to: string): Promise<ChangedFile[]> {
  const fields: string[] = [];
  for await (const some of git.stream(
    from ? ["diff-tree", "-r", ...RAW, from, to] : ["ls-tree", "-r", "-z", "--full-tree", to],
  ))
    fields.push(...some);
  if (from)
    return fields.flatMap((field, place) => (place % 2 === 0 ? changedFile(field, fields[place + 1] ?? "") : []));
  return fields.flatMap((field) => {
    const [, after, path = ""] = /^\d+ blob (\w+)\t(.*)/s.exec(field) ?? [];
    return after ? { path, after } : [];
  });
}

/**
 * The pull request that brought in each of these commits: the one that its subject names, or else that of the merge
 * which joined its branch. Only the tips of the branches under way are held, however long the history.
 */
export async function pullRequestsOf(git: Git, range: string[], wanted: Set<string>): Promise<Map<string, number>> {
  const found = new Map<string, number>();
  const branches = new Map<string, { depth: number; number?: number }>();
  for await (const fields of git.stream(["log", "--topo-order", "-z", "--format=%H %P%n%B", ...range, "--"])) {
    for (const field of fields) {
      const [ids = "", subject = "", ...body] = field.split("\n");
      const [id = "", ...parents] = ids.split(" ").filter(Boolean);
      const branch = branches.get(id) ?? { depth: 0 };
      branches.delete(id);
      const own = pullRequestIn(parents.length > 1 ? [subject, ...body].join("\n") : subject);
      const number = own ?? branch.number;
      if (number && wanted.has(id)) found.set(id, number);
      parents.forEach((parent, place) => {
        const inherited = place === 0 ? branch : { depth: branch.depth + 1, number };
        if (inherited.depth <= (branches.get(parent)?.depth ?? inherited.depth)) branches.set(parent, inherited);
      });
    }
  }
  return found;
}

function pullRequestIn(message: string): number | undefined {
  return Number(PULL_REQUEST.exec(message)?.slice(1).find(Boolean)) || undefined;
}

function changedFile(header: string, path: string): ChangedFile {
  const [before, after] = header
    .split(" ")
    .slice(2, 4)
    .map((id) => (/^0+$/.test(id) ? undefined : id));
  return { path, before, after };
}
