import type { Collection, Kind, Problem } from "../../core/search/collection.ts";
import { isDocumentName } from "../../core/store/paths.ts";
import { hasCode, messageOf } from "../../lib/errors.ts";
import { type Git, PLAIN_DIFF } from "../../lib/git.ts";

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
