import { lstatSync, type Stats } from "node:fs";
import { join, relative } from "node:path";
import { NO_THROW, UNSETTLED } from "../../core/store/sweep.ts";
import { Watcher } from "../../core/store/watcher.ts";
import { hasCode } from "../../lib/errors.ts";
import { isUnsettled, stampOf } from "../../lib/file-stamp.ts";
import { ancestorsOf, findGitCheckout } from "../../lib/git-checkout.ts";

/** Each takes one of the user's inotify watches, of which some systems allow only 8,192. */
const MAX_WATCHED_FOLDERS = 4000;

/** In a shape, the entry for the names of the files that git tracks. No path from the root starts with a slash. */
const TRACKED = "/tracked";

/** Stamps by path from the root. */
export type Stamps = Map<string, number>;

/** What an index has seen of a tree. */
export interface Known {
  files(): Stamps;
  hasFile(path: string): boolean;
  /** The folders, ignore files and what git tracks. While none of them changes, the same files are there to be served. */
  shape(): Stamps;
}

export interface Differences {
  /** New, or to be read again. */
  changed: string[];
  gone: string[];
  /** Set when it is not the known one. */
  shape?: Stamps;
}

/** Tells what changed in a checkout at the least cost: by its watcher, else by stamps, else by listing it again. */
export class Tree {
  readonly #root: string;
  readonly #spareRepository: string;
  readonly #gitIndex: string | undefined;
  #watcher: Watcher | undefined;
  /** What decides which files are ignored, and lies where no watcher of ours would hear of it. */
  #outerRules: string[] | undefined;
  #ignored = new Set<string>();
  #shape: Stamps = new Map();

  constructor(root: string, spareRepository: string, watch: boolean) {
    this.#root = root;
    this.#spareRepository = spareRepository;
    const git = findGitCheckout(root);
    this.#gitIndex = git && relative(root, join(git.gitFolder, "index"));
    this.#watcher = watch && Watcher.isReliableAt(root) ? new Watcher(root, () => true) : undefined;
  }

  async differences(known: Known): Promise<Differences> {
    if (!this.#watcher) {
      const shape = known.shape();
      const isSame = shape.size > 0 && this.#holds(shape, [...shape.keys()]);
      if (!isSame) return this.#list(known, shape);
      const indexStamp = this.#gitIndex && shape.get(this.#gitIndex);
      if (await this.#updateTracked(shape)) return this.#list(known, shape);
      const isRestamped = this.#gitIndex && shape.get(this.#gitIndex) !== indexStamp;
      return { changed: this.#differing(known.files()), gone: [], shape: isRestamped ? shape : undefined };
    }
    await this.#watcher.drain();
    const touched = this.#watcher.take("");
    if (!touched || touched.some((path) => this.#reshapes(path, known))) return this.#list(known);
    if (!this.#holds(this.#shape, this.#outerRules ?? [])) return this.#list(known);
    if (await this.#updateTracked(this.#shape)) return this.#list(known);
    return { changed: touched.filter((path) => known.hasFile(path)), gone: [] };
  }

  /** The stamp to remember for what is about to be read. */
  stampToKeep(path: string): number {
    const stats = this.#statsOf(path);
    return stats && isUnsettled(stats) ? UNSETTLED : stampOrNone(stats);
  }

  /** Drops what the watcher knows, so that the next look is a full one. */
  forget(): void {
    this.#watcher?.forget();
  }

  /** An edit does not, and nor does an editor's temporary file that has come and gone. */
  #reshapes(path: string, known: Known): boolean {
    if (path.endsWith(".gitignore") || this.#shape.has(`${path}/`)) return true;
    if (this.#ignored.has(path) || this.#ignored.has(`${path}/`) || path === ".git") return false;
    const stats = this.#statsOf(path);
    return known.hasFile(path) ? !stats?.isFile() : stats !== undefined;
  }

  /** Whether these folders and ignore files are as the shape has them. */
  #holds(shape: Stamps, paths: string[]): boolean {
    return paths.every(
      (path) => path === TRACKED || path === this.#gitIndex || stampOrNone(this.#statsOf(path)) === shape.get(path),
    );
  }

  /**
   * Notes in the shape which files git tracks, and says whether they are others than before. Any `git status` may
   * rewrite git's index, so a new stamp on that is only a reason to ask.
   */
  async #updateTracked(shape: Stamps): Promise<boolean> {
    const index = this.#gitIndex;
    if (!index || stampOrNone(this.#statsOf(index)) === shape.get(index)) return false;
    const { digestOfTracked } = await import("./listing.ts");
    const [stamp, before] = [this.stampToKeep(index), shape.get(TRACKED)];
    shape.set(TRACKED, digestOfTracked(this.#root)).set(index, stamp);
    return shape.get(TRACKED) !== before;
  }

  async #list(known: Known, last = this.#shape): Promise<Differences> {
    const { globalIgnoreFile, ignoredUnder, listFiles } = await import("./listing.ts");
    const shape: Stamps = new Map([...last].filter(([path]) => path === TRACKED || path === this.#gitIndex));
    const note = (path: string): unknown => shape.set(path, this.stampToKeep(path));
    this.forget();
    this.#outerRules ??= [relative(this.#root, globalIgnoreFile(this.#root)), ...this.#repositoryRules()];
    this.#outerRules.forEach(note);
    await this.#updateTracked(shape);
    this.#ignored = ignoredUnder(this.#root, this.#spareRepository);
    const watch = this.#watcher?.restart("");
    const files = listFiles(this.#root, this.#ignored, (folder) => {
      if (shape.size < MAX_WATCHED_FOLDERS) watch?.(folder);
      note(folder);
    });
    if (shape.size >= MAX_WATCHED_FOLDERS) {
      this.forget();
      this.#watcher = undefined;
    }
    // An ignore file may ignore itself.
    [...files, ...this.#ignored].filter((path) => path.endsWith(".gitignore")).forEach(note);
    this.#shape = shape;

    const stamps = known.files();
    const listed = new Map(files.map((path) => [path, stamps.get(path) ?? UNSETTLED]));
    return { changed: this.#differing(listed), gone: [...stamps.keys()].filter((path) => !listed.has(path)), shape };
  }

  #repositoryRules(): string[] {
    const git = findGitCheckout(this.#root);
    if (!git) return [];
    const above = [...ancestorsOf(this.#root)].slice(1).filter((folder) => folder.length >= git.root.length);
    const files = [join(git.commonFolder, "info", "exclude"), ...above.map((folder) => join(folder, ".gitignore"))];
    return files.map((file) => relative(this.#root, file));
  }

  #differing(stamps: Stamps): string[] {
    const paths: string[] = [];
    stamps.forEach((stamp, path) => {
      if (stampOrNone(this.#statsOf(path)) !== stamp) paths.push(path);
    });
    return paths;
  }

  #statsOf(path: string): Stats | undefined {
    try {
      return lstatSync(`${this.#root}/${path}`, NO_THROW);
    } catch (error) {
      if (hasCode(error, "ENOTDIR", "EACCES", "EPERM", "ELOOP")) return undefined;
      throw error;
    }
  }
}

function stampOrNone(stats: Stats | undefined): number {
  return stats ? stampOf(stats) : 0;
}
