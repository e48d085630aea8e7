import { type FSWatcher, statfsSync, statSync, watch } from "node:fs";
import { basename } from "node:path";
import { hasCode } from "../../lib/errors.ts";
import { isDocumentName } from "./paths.ts";

// ext4, XFS, Btrfs, tmpfs, overlayfs, ZFS and F2FS queue an event before the write returns. Network and
// virtual-machine mounts do not, and neither do macOS and Windows.
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x794c7630, 0x2fc12fc1, 0xf2f52010];

// The kernel drops events silently when its one queue per process is full, so a burst voids every watch.
const MAX_BURST = 1000;
let burst = 0;
let voided = 0;

function countEvent(): void {
  if (burst++ === 0) setImmediate(() => (burst = 0));
  if (burst === MAX_BURST) voided++;
}

interface Watched {
  identity: string;
  handles: FSWatcher[];
  /** Documents touched since the last look; `undefined` when only a sweep can tell. */
  touched: Set<string> | undefined;
}

/** Spares a long-running process the sweep, wherever it can be sure that it has heard of every change. */
export class Watcher {
  readonly #root: string;
  readonly #isDocument: (name: string) => boolean;
  readonly #folders = new Map<string, Watched>();

  static isReliableAt(root: string): boolean {
    return process.platform === "linux" && LOCAL_FILE_SYSTEMS.includes(statfsSync(root).type);
  }

  constructor(root: string, isDocument = isDocumentName) {
    this.#root = root;
    this.#isDocument = isDocument;
  }

  /** Resolves once every change made before the call has been heard of. */
  drain(): Promise<void> {
    // The event loop polls once between two immediates.
    return new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
  }

  /** Hands over the documents touched since the last call, or `undefined` if the folder needs a sweep. */
  take(folder: string): string[] | undefined {
    const watched = this.#folders.get(folder);
    if (!watched?.touched || watched.identity !== this.#identityOf(folder)) return undefined;
    const touched = [...watched.touched];
    watched.touched.clear();
    return touched;
  }

  /** Starts afresh on a folder. Call the result with each directory before listing it. */
  restart(folder: string): (directory: string) => void {
    this.forget(folder);
    const watched: Watched = { identity: this.#identityOf(folder), handles: [], touched: new Set() };
    this.#folders.set(folder, watched);
    const distrust = (): void => {
      watched.touched = undefined;
    };
    return (directory) => {
      const heard = (_event: string, name: string | null): void => {
        countEvent();
        if (name && this.#isDocument(name)) watched.touched?.add(directory + name);
        else if (folder || !name || name === basename(this.#root)) distrust();
      };
      try {
        watched.handles.push(watch(`${this.#root}/${directory}`, { persistent: false }, heard).on("error", distrust));
      } catch (error) {
        // A folder that does not exist yet will get another identity when it does. Otherwise a directory has just
        // gone or the user's watches are used up, and sweeping is always right.
        if (directory !== `${folder}/` || !hasCode(error, "ENOENT") || !watched.identity.startsWith("undefined"))
          distrust();
      }
    };
  }

  forget(folder?: string): void {
    for (const [name, { handles }] of this.#folders) {
      if (folder !== undefined && name !== folder) continue;
      for (const handle of handles) handle.close();
      this.#folders.delete(name);
    }
  }

  /** Changes when the folder, or one above it, is swapped for a restored copy. */
  #identityOf(folder: string): string {
    const stats = statSync(`${this.#root}/${folder}`, { throwIfNoEntry: false });
    return `${stats?.ino} ${stats?.birthtimeMs} ${voided}`;
  }
}
