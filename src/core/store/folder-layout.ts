import { lstatSync, statSync } from "node:fs";
import { PrecedentError } from "../../lib/errors.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { checkPath, HISTORY_FOLDER, STAGING_FOLDER } from "./paths.ts";

/** Where the parts of a record lie in its folder. */
export class FolderLayout {
  readonly root: string;
  readonly logFile: string;
  readonly stagingFolder: string;

  /** The log may lie anywhere. Staged files are renamed into place, so they stay on the record's file system. */
  constructor(root: string, logFile = `${root}/${HISTORY_FOLDER}/log.jsonl`) {
    this.root = root;
    this.logFile = logFile;
    this.stagingFolder = `${root}/${STAGING_FOLDER}`;
  }

  read(path: string): string | undefined {
    checkPath(path);
    for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1)) {
      const directory = path.slice(0, slash);
      const stats = lstatSync(`${this.root}/${directory}`, { throwIfNoEntry: false });
      if (stats?.isSymbolicLink()) {
        throw new PrecedentError("unreadable", `${path} cannot be read: ${directory} is a symbolic link.`);
      }
      if (!stats?.isDirectory()) return undefined;
    }
    return readTextFile(`${this.root}/${path}`, path);
  }

  logStamp(): string {
    const stats = statSync(this.logFile, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : "none";
  }
}
