import { join } from "node:path";
import { type FollowedLog, linkOnTheWay } from "../../../core/projects/pointer.ts";
import { isDocumentName } from "../../../core/store/paths.ts";
import { type Sweep, sweep } from "../../../core/store/sweep.ts";
import { Watcher } from "../../../core/store/watcher.ts";
import { STAMP_MODULUS, stampOf } from "../../../lib/file-stamp.ts";
import { lstatIfThere } from "../../../lib/stat.ts";
import { DECISIONS_FOLDER } from "../../decisions/decision.ts";
import { isLogFile } from "../log-files.ts";
import { isTriggersName, type Source, TRIGGERS_FOLDER } from "./sources.ts";

export interface FollowedPlace {
  /** The checkout's folder that holds the pointer. */
  root: string;
  logs: FollowedLog[];
  /** The folder of the project's own record. */
  record: string;
}

export interface Stamped extends Source {
  stamp: number;
}

interface Folder {
  kind: Source["kind"];
  root: string;
  path: string;
  watcher?: Watcher;
  last?: Sweep;
}

const NAMES: Record<Source["kind"], (name: string) => boolean> = {
  adr: (name) => name[0] !== "." && isLogFile(name),
  triggers: isTriggersName,
  own: isDocumentName,
};

// Its digest tells a missing folder from an empty one.
const NOTHING: Sweep = { paths: [], stamps: [], digest: 1 };

export function isSourceName(kind: Source["kind"], name: string): boolean {
  return NAMES[kind](name);
}

/** Tells, without opening any, whether the files from which a checkout's decisions come have changed. */
export class SourceFiles {
  readonly #folders: Folder[];

  constructor({ root, logs, record }: FollowedPlace, watch = false) {
    const folders: Folder[] = [
      ...logs.map(({ path }) => ({ kind: "adr" as const, root, path })),
      { kind: "triggers", root, path: TRIGGERS_FOLDER },
      { kind: "own", root: record, path: DECISIONS_FOLDER },
    ];
    for (const folder of watch ? folders : []) {
      if (lstatIfThere(folder.root) && Watcher.isReliableAt(folder.root))
        folder.watcher = new Watcher(folder.root, NAMES[folder.kind]);
    }
    this.#folders = folders;
  }

  /** One number for all of them as they are now. */
  async digest(): Promise<number> {
    await this.#folders.find(({ watcher }) => watcher)?.watcher?.drain();
    let digest = 0;
    for (const folder of this.#folders) {
      if (!folder.last || folder.watcher?.take(folder.path)?.length !== 0) folder.last = swept(folder);
      digest = (digest + folder.last.digest) % STAMP_MODULUS;
    }
    return digest;
  }

  /** As `digest` last saw them. */
  list(): Stamped[] {
    return this.#folders.flatMap(({ kind, last = NOTHING }) =>
      last.paths.map((path, at) => ({ kind, path: path.replace(/^\.\//, ""), stamp: last.stamps[at] ?? 0 })),
    );
  }

  close(): void {
    for (const { watcher } of this.#folders) watcher?.forget();
  }
}

function swept({ kind, root, path, watcher }: Folder): Sweep {
  watcher?.forget();
  // A cloned repository must not lead out of itself by a link.
  const stats = kind !== "own" && linkOnTheWay(root, path) ? undefined : lstatIfThere(join(root, path));
  if (!stats) return NOTHING;
  if (stats.isFile()) return { paths: [path], stamps: [stampOf(stats)], digest: stampOf(stats) };
  return sweep(root, path, watcher?.restart(path), NAMES[kind]);
}
