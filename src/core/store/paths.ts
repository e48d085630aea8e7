import { PrecedentError } from "../../lib/errors.ts";

/** The store's own folder inside a record. It holds no documents. */
export const HISTORY_FOLDER = "history";
export const STAGING_FOLDER = `${HISTORY_FOLDER}/staged`;
export const SETTINGS_PATH = "settings.json";

const MAX_PATH_LENGTH = 1024;

export function folderOf(path: string): string {
  const slash = path.indexOf("/");
  return slash < 0 ? "" : path.slice(0, slash);
}

/** Editors' swap files, lock files and the like are not part of the record. */
export function isDocumentName(name: string): boolean {
  return name[0] !== "." && (name.endsWith(".md") || /\.(md|markdown)$/i.test(name) || name === SETTINGS_PATH);
}

/** Refuses any path that could name something outside the record's documents. */
export function checkPath(path: string): void {
  const segments = path.split("/");
  const escapes =
    path.length > MAX_PATH_LENGTH ||
    /[\\\0]|^[a-z]:/i.test(path) ||
    segments.some((segment) => segment === "" || segment.startsWith(".")) ||
    folderOf(path).toLowerCase() === HISTORY_FOLDER;
  if (escapes) {
    throw new PrecedentError("invalid_path", `${JSON.stringify(path.slice(0, 200))} is not a path inside the record.`, {
      guidance: "Give a relative path with forward slashes, such as decisions/001-use-postgresql.md.",
    });
  }
}
