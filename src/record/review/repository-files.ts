import { join } from "node:path";
import { Git } from "../../lib/git.ts";
import { isSearchable, searchedText } from "./file-kinds.ts";

/** The rest of the repository. Paths start from the project's folder. */
export interface RepositoryFiles {
  /** The wanted files that hold any of these words in any letter case; with no words, all. Each is read when asked for. */
  holding(words: string[], isWanted: (path: string) => boolean): Iterable<{ path: string; text: string }>;
}

/** The files that are there and that git does not ignore. */
export function workingFiles(root: string): RepositoryFiles {
  let paths: string[] | undefined;
  return {
    *holding(words, isWanted) {
      paths ??=
        new Git(root).attempt(["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?.split("\0") ?? [];
      const pattern = new RegExp(words.map((word) => word.replace(/\W/g, "\\$&")).join("|"), "i");
      for (const path of paths) {
        const text = isWanted(path) && isSearchable(path) ? searchedText(join(root, path)) : "";
        if (text && pattern.test(text)) yield { path, text };
      }
    },
  };
}
