import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { syncFolder, writeAllDurably } from "../../lib/durable.ts";
import type { LoggedChange, LoggedEntry } from "./history-log.ts";

/**
 * Holds a commit's files from before its line is in the history log until they are in place. After a crash, what is
 * here either belongs to the log's last entry and is put in place, or belongs to no entry and is dropped.
 */
export class Staging {
  readonly #root: string;
  readonly #folder: string;

  constructor(root: string, folder: string) {
    this.#root = root;
    this.#folder = folder;
  }

  /** Everything that can fail for lack of space or permission fails here, before the commit has happened. */
  async stage({ version, changes }: LoggedEntry, writes: Map<string, string | undefined>): Promise<void> {
    mkdirSync(this.#folder, { recursive: true });
    const files = changes.map(({ path }, index) => ({
      file: this.#fileOf(version, index),
      target: join(this.#root, path),
      // A removal is staged as an empty file, which marks it as not yet done.
      text: writes.get(path) ?? "",
    }));
    for (const folder of new Set(files.map(({ target }) => dirname(target)))) {
      mkdirSync(folder, { recursive: true });
      accessSync(folder, constants.W_OK);
    }
    await writeAllDurably(files);
    for (const { file, target } of files) {
      const mode = statSync(target, { throwIfNoEntry: false })?.mode;
      if (mode) chmodSync(file, mode);
    }
  }

  /** Puts the entry's files that are still staged in place, where `allow` agrees. */
  apply({ version, changes }: LoggedEntry, allow: (change: LoggedChange) => boolean): void {
    const touched = new Set<string>();
    changes.forEach((change, index) => {
      const [staged, target] = [this.#fileOf(version, index), join(this.#root, change.path)];
      if (!existsSync(staged) || !allow(change)) return;
      if (change.hash) renameSync(staged, target);
      else for (const file of [target, staged]) rmSync(file, { force: true });
      touched.add(dirname(target));
    });
    for (const folder of touched) syncFolder(folder);
  }

  clear(): void {
    if (!existsSync(this.#folder)) return;
    for (const name of readdirSync(this.#folder)) rmSync(join(this.#folder, name));
  }

  #fileOf(version: number, index: number): string {
    return join(this.#folder, `${version}-${index}`);
  }
}
