import { join } from "node:path";
import { Git } from "../../lib/git.ts";
import { searchedText } from "./file-kinds.ts";

/** The rest of the repository. Paths start from the project's folder. */
export interface RepositoryFiles {
  /** The files that hold any of these texts, in any letter case. `globs` keeps the search to some. */
  holding(texts: string[], globs?: string[]): string[];
  read(path: string): string;
}

export function workingFiles(root: string): RepositoryFiles {
  const git = new Git(root);
  return {
    holding(texts, globs = []) {
      const search = [
        "grep",
        "--untracked",
        "--no-full-name",
        "--no-recurse-submodules",
        "-lzIiF",
        ...texts.flatMap((text) => ["-e", text]),
      ];
      return (
        git
          .attempt([...search, "--", ...globs])
          ?.split("\0")
          .slice(0, -1) ?? []
      );
    },
    read: (path) => searchedText(join(root, path)),
  };
}
