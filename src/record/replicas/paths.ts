import { checkPath, folderOf, isDocumentName } from "../../core/store/paths.ts";

const MAX_DEPTH = 16;
const MAX_NAME_BYTES = 255;
const REFUSED_BY_WINDOWS = /[<>:"|?*\p{Cc}]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|^[^.]{1,6}~\d(?:\.|$)/iu;

/** Whether a path names a document inside the record, and the same one on every teammate's file system. */
export function isPortable(path: string): boolean {
  try {
    checkPath(path);
  } catch {
    return false;
  }
  const segments = path.split("/");
  const fits = (name: string, index: number): boolean =>
    isDocumentName(name) === (index === segments.length - 1) &&
    Buffer.byteLength(name) <= MAX_NAME_BYTES &&
    !REFUSED_BY_WINDOWS.test(name);
  // Where case does not count, `Decisions/` would land among the decisions without having been checked as one.
  const folder = folderOf(path);
  const isPlain = folder === folder.toUpperCase().toLowerCase();
  return isPlain && path.isWellFormed() && segments.length <= MAX_DEPTH && segments.every(fits);
}
