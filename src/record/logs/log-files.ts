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
};

export function markupOf(path: string): Markup | undefined {
  return MARKUPS[posix.extname(path).toLowerCase()];
}

/** Whether `readLog` needs this file's text. */
export function isLogFile(path: string): boolean {
  return markupOf(path) !== undefined;
}
