import { posix } from "node:path";

export type Markup = "markdown" | "restructuredtext" | "asciidoc";

/** A file of a log, from a checkout or from a commit. */
export interface LogFile {
  /** Relative to the log's folder, with forward slashes. */
  path: string;
  text: string;
}

/** A stretch of a file's text, counted after `normalized`, which is what `editKeepingStyle` hands to an edit. */
export interface Span {
  file: string;
  start: number;
  end: number;
}

const MARKUPS: Record<string, Markup> = {
  ".md": "markdown",
  ".mdx": "markdown",
  ".markdown": "markdown",
  ".rst": "restructuredtext",
  ".adoc": "asciidoc",
  ".asciidoc": "asciidoc",
};
const FOLDER_SIDECARS = ["kep", "adr", "rfc", "decision", "proposal", "metadata", "meta", "status"];
const SIDECAR = new RegExp(`(?:^|/)(?:${FOLDER_SIDECARS.join("|")}|(?:[a-z]+[-_]?)?\\d[^/]*)\\.ya?ml$`, "i");

export function markupOf(path: string): Markup | undefined {
  return MARKUPS[posix.extname(path).toLowerCase()];
}

/** Whether `readLog` needs this file's text. */
export function isLogFile(path: string): boolean {
  return markupOf(path) !== undefined || SIDECAR.test(path);
}

/** Whether it stands for its folder, as `0007-queues/README.md` does. */
export function isFolderText(path: string): boolean {
  return /\/(?:readme|_?index)\.\w+$/i.test(path);
}

/** The YAML file that holds a text's fields: one of the same name, or, beside a folder's README, one such as `kep.yaml`. */
export function sidecarOf<File>(path: string, files: Map<string, File>): File | undefined {
  const { dir, name } = posix.parse(path);
  return [name, ...(isFolderText(path) ? FOLDER_SIDECARS : [])]
    .flatMap((one) => [".yaml", ".yml"].map((extension) => files.get(posix.join(dir, one + extension))))
    .find(Boolean);
}
