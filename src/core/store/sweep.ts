import { type Dirent, lstatSync, readdirSync } from "node:fs";
import { hasCode } from "../../lib/errors.ts";
import { isUnsettled, STAMP_MODULUS, stampOf } from "../../lib/file-stamp.ts";
import { lstatIfThere } from "../../lib/stat.ts";
import { HISTORY_FOLDER, isDocumentName } from "./paths.ts";
/** Stands for a file's stamp when the file has to be read again whatever its stamp is. */
export const UNSETTLED = 1;

const MAX_DEPTH = 16;

export interface Sweep {
  paths: string[];
  stamps: number[];
  digest: number;
}

/** Stamps every document of one folder. `entering` hears of each directory before it is listed. */
export function sweep(
  root: string,
  folder: string,
  entering?: (directory: string) => void,
  isDocument = isDocumentName,
): Sweep {
  const found: Sweep = { paths: [], stamps: [], digest: 0 };
  const visit = (prefix: string, depth: number): void => {
    entering?.(prefix);
    const seed = seedOf(prefix);
    for (const entry of entriesOf(`${root}/${prefix}`)) {
      const path = prefix + entry.name;
      if (entry.isDirectory()) {
        if (folder && depth < MAX_DEPTH && isSearched(entry.name)) visit(`${path}/`, depth + 1);
      } else if (isDocument(entry.name)) {
        const stats = lstatSync(`${root}/${path}`, NO_THROW);
        if (!stats) continue;
        const stamp = stampOf(stats, seed);
        found.paths.push(path);
        found.stamps.push(stamp);
        found.digest = (found.digest + stamp) % STAMP_MODULUS;
      }
    }
  };
  visit(folder && `${folder}/`, 0);
  return found;
}

export function isSearched(directory: string): boolean {
  return directory[0] !== "." && directory !== "node_modules";
}

export function foldersOf(root: string): string[] {
  const names = entriesOf(root)
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);
  return ["", ...names.filter((name) => name[0] !== "." && name !== HISTORY_FOLDER)];
}

/** The stamp to remember for a file that is about to be read, or `undefined` if it is gone. */
export function stampToKeep(root: string, path: string): number | undefined {
  const stats = lstatIfThere(`${root}/${path}`);
  if (!stats || stats.isDirectory()) return undefined;
  if (isUnsettled(stats)) return UNSETTLED;
  return stampOf(stats, seedOf(path.slice(0, path.lastIndexOf("/") + 1)));
}

export const NO_THROW = { throwIfNoEntry: false } as const;

/** Renaming a directory touches none of its files, so its name goes into their stamps. */
function seedOf(directory: string): number {
  let seed = 0;
  for (let index = 0; index < directory.length; index++) seed = (seed * 31 + directory.charCodeAt(index)) >>> 0;
  return seed;
}

function entriesOf(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return [];
    throw error;
  }
}
