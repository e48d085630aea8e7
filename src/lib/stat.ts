import { lstatSync, type Stats, statSync } from "node:fs";
import { hasCode } from "./errors.ts";

export function statIfThere(path: string): Stats | undefined {
  return ifThere(statSync, path);
}

export function lstatIfThere(path: string): Stats | undefined {
  return ifThere(lstatSync, path);
}

/** Node's `throwIfNoEntry` still throws where a file stands in the place of one of the path's folders. */
function ifThere(stat: typeof statSync, path: string): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch (error) {
    if (hasCode(error, "ENOTDIR")) return undefined;
    throw error;
  }
}
