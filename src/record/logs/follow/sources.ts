import { posix } from "node:path";
import type { FollowedLog } from "../../../core/projects/pointer.ts";

/** Beside the pointer, in folders like those of the ADRs. One file for each, so that two branches seldom meet in one. */
export const TRIGGERS_FOLDER = ".precedent/triggers";

const YAML = /\.ya?ml$/i;

/** A file from which a checkout's decisions come. */
export interface Source {
  /** `own` is a decision of the project's own record. */
  kind: "adr" | "triggers" | "own";
  /** From the checkout's root or, for `own`, from the record's. */
  path: string;
}

export function keyOf({ kind, path }: Source): string {
  return `${kind} ${path}`;
}

export function isTriggersName(name: string): boolean {
  return name[0] !== "." && YAML.test(name);
}

export function triggersFileOf(adrPath: string): string {
  return `${TRIGGERS_FOLDER}/${adrPath.replace(/#.*/s, (id) => id.replace(/[^\p{L}\p{N}.-]/gu, "-"))}.yaml`;
}

/** The name that we would give a file of triggers which someone saved as `.yml`. */
export function usualNameOf(triggersFile: string): string {
  return triggersFile.replace(YAML, ".yaml");
}

export function isWithin(folder: string, path: string): boolean {
  return folder === "." || path === folder || path.startsWith(`${folder}/`);
}

/** The log that holds a file. No log lies within another. */
export function logHolding(logs: FollowedLog[], file: string): FollowedLog | undefined {
  return logs.find(({ path }) => isWithin(path, file));
}

/** The folder from which a log's reader counts paths: its own or, for a log in one file, that file's. */
export function folderOfLog(log: FollowedLog, file: string): string {
  return log.path === file ? posix.dirname(file) : log.path;
}

/** An ADR's path as its log's reader counts it. */
export function nameInLog(log: FollowedLog, path: string): string {
  const folder = folderOfLog(log, path.startsWith(`${log.path}#`) ? log.path : path);
  return folder === "." ? path : path.slice(folder.length + 1);
}
